package batch

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/salvo-notebook/salvo/internal/grade/assignment"
	"github.com/salvo-notebook/salvo/internal/notebook"
	"github.com/salvo-notebook/salvo/internal/textfile"
	"github.com/salvo-notebook/salvo/internal/verdict"
)

// GradeAll grades the sources of a [Collection] and keeps each record under dir as soon
// as it is done, so that a run which is killed, or repeated, does only what is left.
// A student who resubmitted has several submissions, oldest first, under one name.
// done, unless nil, is told of each submission, by one goroutine at a time.
func (g *Grader) GradeAll(ctx context.Context, sources []*Source, dir string, done func(s *Submission, reused bool)) (*Results, error) {
	records, err := g.openRecords(dir)
	if err != nil {
		return nil, err
	}
	students := byStudent(sources)
	graded := make([][]*Submission, len(students))
	var mu sync.Mutex
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(g.Options.Jobs)
	for i, own := range students {
		group.Go(func() error {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			history := uploads(own)
			for _, v := range g.versions(own, history) {
				s, reused, err := g.grade(ctx, v, records)
				if err != nil {
					return fmt.Errorf("%s: %w", s.File, err)
				}
				s.Uploads = history
				mu.Lock()
				if graded[i] = append(graded[i], s); done != nil {
					done(s, reused)
				}
				mu.Unlock()
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return &Results{
		Format: Format, Assignment: g.Assignment.Name, Seed: g.Options.Seed, Confinement: g.Confinement, Submissions: slices.Concat(graded...),
	}, nil
}

// byStudent groups sorted sources. Files too many to be one submission are graded one by one.
func byStudent(sources []*Source) (students [][]*Source) {
	for len(sources) > 0 {
		n := slices.IndexFunc(sources, func(s *Source) bool { return s.Key() != sources[0].Key() })
		if n < 0 {
			n = len(sources)
		}
		if n > maxStudentFiles {
			students = slices.AppendSeq(students, slices.Chunk(sources[:n], 1))
		} else {
			students = append(students, sources[:n])
		}
		sources = sources[n:]
	}
	return students
}

// A version is one of a student's submissions: some files, or one that cannot be read.
type version struct {
	sources []*Source
	files   []assignment.File
	err     error
}

// versions lists what can count of a student's files. Those that came on time, or may have,
// can do so without the late ones, which may add less than they cost.
func (g *Grader) versions(sources []*Source, history []Upload) (versions []version) {
	var readable version
	for _, source := range sources {
		if file, err := g.read(source); err != nil {
			versions = append(versions, version{sources: []*Source{source}, err: err})
		} else {
			readable.add(source, file)
		}
	}
	all := g.combine(readable)
	addWithout := func(isLate func(*Source) bool) {
		var onTime version
		for i, source := range readable.sources {
			if !isLate(source) {
				onTime.add(source, readable.files[i])
			}
		}
		if len(onTime.files) == len(readable.files) {
			return
		}
		for _, v := range g.combine(onTime) {
			if !slices.ContainsFunc(slices.Concat(versions, all), func(other version) bool { return slices.Equal(v.sources, other.sources) }) {
				versions = append(versions, v)
			}
		}
	}
	for _, u := range history {
		addWithout(func(s *Source) bool { return !slices.Contains(u.Files, s.shown) })
	}
	addWithout(func(s *Source) bool { return s.Late })
	return append(versions, all...)
}

func (v *version) add(source *Source, file assignment.File) {
	v.sources, v.files = append(v.sources, source), append(v.files, file)
}

// combine sorts readable files into submissions.
func (g *Grader) combine(from version) (versions []version) {
	for _, indexes := range g.Assignment.Versions(from.files, &g.rules) {
		var v version
		for _, i := range indexes {
			v.add(from.sources[i], from.files[i])
		}
		versions = append(versions, v)
	}
	return versions
}

func (g *Grader) grade(ctx context.Context, v version, records *recordStore) (s *Submission, reused bool, err error) {
	s = &Submission{Owner: v.sources[0].Owner, File: v.sources[0].shown, Status: Unreadable, Notes: []string{}, Checks: []verdict.Check{}}
	s.MaxScore, s.ManualPoints = g.Assignment.Points()
	for _, other := range v.sources[0].others {
		if s.OtherFiles = append(s.OtherFiles, other.shown); other.Late {
			s.LateFiles = append(s.LateFiles, other.shown)
		}
	}
	if v.err != nil {
		s.Notes = append(s.Notes, clip(v.err.Error(), maxCellText))
		s.Review = []string{"it is unreadable"}
		return s, false, nil
	}
	if len(v.sources) > 1 {
		for _, source := range v.sources {
			s.Files, s.Late = append(s.Files, source.shown), s.Late || source.Late
		}
	}
	plan := g.Assignment.MatchFiles(v.files, &g.rules)
	record, file, reused, err := records.get(ctx, plan)
	if err != nil {
		return s, false, err
	}
	score, _ := verdict.Total(record.Checks)
	s.Status, s.Score, s.Record, s.Written = Graded, &score, file, plan.Written
	s.Notes, s.Review = append(append(s.Notes, plan.Notes...), record.Notes...), slices.Concat(plan.Review, record.Review)
	for _, c := range record.Cells {
		plan.ShowOutputs(c.Code, c.Outputs)
	}
	if score < s.MaxScore {
		for _, unrun := range plan.Unrun {
			s.Notes, s.Review = append(s.Notes, capital(unrun)+"."), append(s.Review, unrun)
		}
	}
	if plan.Found == 0 {
		if score == 0 {
			s.Review = slices.Clone(record.Review) // what is odd about its cells only follows from this
		}
		s.Review = append(s.Review, "no answer was found in it: it may be another assignment")
	}
	s.Elsewhere = plan.Elsewhere
	clipWritten(s.Written)
	clipWritten(s.Elsewhere)
	for _, c := range plan.Cells {
		if c.IsStudents() {
			c.Code = strings.Clone(c.Code) // or it would keep the whole file in memory
			s.Code = append(s.Code, c)
		}
	}
	for _, c := range record.Checks {
		c.Pictures = nil
		s.Checks = append(s.Checks, c)
	}
	return s, reused, nil
}

// clipWritten bounds the written answers, which stay in memory for the whole class.
func clipWritten(written map[string][]*notebook.Cell) {
	const maxPictureBytes = 2 << 20 // in one answer, as base64
	for _, cells := range written {
		room := maxPictureBytes
		for _, c := range cells {
			c.Source = strings.Clone(clip(c.Source, maxCode))
			for _, picture := range c.Attachments {
				room -= sizeOf(picture)
			}
			if room < 0 && len(c.Attachments) > 0 {
				c.Attachments, c.Source = nil, c.Source+"\n\n*(The pictures are too large for this page: open the notebook.)*"
			}
		}
	}
}

// The most code that a file may hold.
const (
	maxCodeBytes = 2 << 20
	maxCodeCells = 1000
)

func (g *Grader) read(source *Source) (file assignment.File, err error) {
	data, err := source.Read()
	if err != nil {
		return file, err
	}
	name := path.Base(source.File)
	if textfile.Extension(name) == ".go" {
		name = stem(name) + ".go"
	}
	nb, err := notebook.Parse(name, data)
	if err != nil {
		return file, err
	}
	size, cells := 0, 0
	for _, c := range nb.Cells {
		if c.Outputs = nil; c.Type == notebook.Code && strings.TrimSpace(c.Source) != "" {
			size, cells = size+len(c.Source), cells+1
		}
	}
	language := nb.Language()
	switch {
	case size > maxCodeBytes || cells > maxCodeCells:
		return file, fmt.Errorf("%s: it has %d bytes of code in %d cells, and the limits are %d MiB and %d", name, size, cells, maxCodeBytes>>20, maxCodeCells)
	case language != "" && language != "go" && g.Assignment.Match(nb, &g.rules).Found == 0:
		return file, fmt.Errorf("%s: it is a %s notebook, with no answer to this assignment", name, language)
	case cells == 0 && g.Assignment.Match(nb, &g.rules).Found == 0:
		return file, fmt.Errorf("%s: it holds no code", name)
	}
	return assignment.File{Name: name, Notebook: nb}, nil
}
