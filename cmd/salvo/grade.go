package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/salvo-notebook/salvo/battleship"
	"github.com/salvo-notebook/salvo/internal/grade/assignment"
	"github.com/salvo-notebook/salvo/internal/grade/batch"
	"github.com/salvo-notebook/salvo/internal/grade/gradebook"
	"github.com/salvo-notebook/salvo/internal/grade/gradescope"
	"github.com/salvo-notebook/salvo/internal/textfile"
	"github.com/salvo-notebook/salvo/internal/verdict"
	"github.com/salvo-notebook/salvo/internal/worker"
)

type gradeFlags struct {
	batch.Options
	book                   gradebook.Options
	dir, memory            string
	gradescope, visibility string
}

func newGradeCommand() *cobra.Command {
	var flags gradeFlags
	cmd := &cobra.Command{
		Use:   "grade SOURCE.ipynb SUBMISSION... -o DIR [--sheet FILE]",
		Short: "Grade submissions against an assignment",
		Long: `Grade runs the answers in each submission against the tests in SOURCE.ipynb, and writes
results.json, grades.csv, a class page and a feedback page for each student to DIR. A SUBMISSION is
a notebook, a Go script, or a folder or zip of them, such as a download from Canvas or Moodle.
Run again, it redoes only what has changed, and counts the marks that you put in DIR/marks.csv.`,
		Example: "  salvo grade source.ipynb submissions.zip -o graded --sheet gradebook.csv --cap 100",
		Args:    cobra.MinimumNArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx, stop := interruptible(cmd.Context())
			defer stop()
			err := flags.grade(ctx, cmd, args[0], args[1:])
			if err != nil && ctx.Err() != nil {
				return errors.New("interrupted; run the same command again to go on from here")
			}
			return reportInvalid(cmd, args[0], err)
		},
	}
	cmd.Flags().StringVarP(&flags.dir, "output", "o", "", "the folder to write to")
	cmd.Flags().Uint64Var(&flags.Seed, "seed", verdict.DefaultSeed, "the seed of every check; students' notebooks use the default")
	cmd.Flags().IntVarP(&flags.Jobs, "jobs", "j", 0, "how many submissions to grade at once (default: one more than the cores)")
	cmd.Flags().DurationVar(&flags.Timeout, "timeout", batch.DefaultTimeout, "the time that one cell or check may take, as a backstop to its budget of steps")
	cmd.Flags().StringVar(&flags.memory, "memory", "256M", "the most live data that one submission may hold")
	cmd.Flags().StringVar(&flags.book.Sheet, "sheet", "", "a Canvas or Moodle grade sheet, to fill in and write to DIR")
	cmd.Flags().StringVar(&flags.book.Column, "column", "", "the sheet's column for this assignment, if it has several")
	cmd.Flags().StringVar(&flags.book.Groups, "groups", "", "Canvas's CSV of a group set, so that every member gets the group's grade")
	cmd.Flags().Var(&flags.book.Late, "late-penalty", "points, or a share of full marks such as 10%, to take for each day late")
	cmd.Flags().Float64Var(&flags.book.Scale, "scale", 0, "scale grades so that full marks are this")
	cmd.Flags().Float64Var(&flags.book.Cap, "cap", 0, "the highest grade to give")
	// The autograder's own script passes these two.
	cmd.Flags().StringVar(&flags.gradescope, "gradescope", "", "write one student's result to this file, in Gradescope's format")
	cmd.Flags().StringVar(&flags.visibility, "visibility", gradescope.Visibilities[0], "from when Gradescope shows hidden tests")
	_ = cmd.Flags().MarkHidden("gradescope")
	_ = cmd.Flags().MarkHidden("visibility")
	_ = cmd.MarkFlagRequired("output") // the flag exists
	return cmd
}

func (f *gradeFlags) check() (err error) {
	if f.Memory, err = worker.ParseMemoryLimit(f.memory); err != nil {
		return fmt.Errorf("--memory: %w", err)
	}
	if f.Jobs < 0 || f.Timeout <= 0 || f.Seed == 0 || !(f.book.Scale >= 0 && f.book.Cap >= 0) || math.IsInf(f.book.Scale+f.book.Cap, 0) {
		return errors.New("--jobs, --timeout, --seed, --scale and --cap take numbers above 0")
	}
	if f.book.Column+f.book.Groups != "" && f.book.Sheet == "" {
		return errors.New("--column and --groups need --sheet")
	}
	return checkVisibility(f.visibility)
}

func (f *gradeFlags) grade(ctx context.Context, cmd *cobra.Command, source string, paths []string) error {
	started := time.Now()
	if err := f.check(); err != nil {
		return err
	}
	a, err := assignment.Read(source)
	if err != nil {
		return err
	}
	for _, problem := range slices.Concat(a.MistypedMarkers(), a.WrongTotals()) {
		cmd.PrintErrf("%s: %s\n", source, printable(problem))
	}
	book, err := gradebook.Open(f.dir, f.book)
	if err != nil {
		return err
	}
	class, err := batch.Collect(paths, source, f.dir, a.Data.Names()...)
	if err != nil {
		return err
	}
	defer class.Close()
	book.Identify(class)
	for _, file := range class.Skipped {
		cmd.PrintErrf("skipped %s: it is neither a notebook nor a Go script\n", printable(file))
	}
	if len(class.Sources) == 0 && f.gradescope == "" {
		return fmt.Errorf("%s: found no notebook or Go script", strings.Join(paths, ", "))
	}
	g, err := batch.New(ctx, a, f.Options)
	if err == nil {
		err = book.Check(g)
	}
	if err != nil {
		return err
	}
	if f.gradescope != "" {
		class.OneStudent("submission")
	} else {
		g.JoinFolders(class)
	}
	results, err := g.GradeAll(ctx, class.Sources, f.dir, gradingProgress(cmd, len(class.Sources), f.dir))
	if err != nil {
		return err
	}
	if f.gradescope != "" {
		data, log, err := gradescope.Results(results.Submissions, f.visibility, time.Since(started))
		if err != nil {
			return err
		}
		return errors.Join(textfile.Write(f.gradescope, data), printLines(cmd, log))
	}
	filled, err := book.Write(ctx, g, results)
	if err != nil {
		return err
	}
	lines := slices.Concat(results.Notices, summariseGrades(results), []string{
		fmt.Sprintf("Wrote results.json, %s, class.html and feedback in %s", book.Table, f.dir),
	})
	if f.book.Sheet != "" {
		lines = append(lines, fmt.Sprintf("Filled in %d of the grades in %s", filled, book.Sheet))
	}
	return printLines(cmd, lines)
}

func printLines(cmd *cobra.Command, lines []string) error {
	for _, line := range lines {
		if _, err := fmt.Fprintln(cmd.OutOrStdout(), printable(line)); err != nil {
			return err
		}
	}
	return nil
}

func gradingProgress(cmd *cobra.Command, total int, dir string) func(*batch.Submission, bool) {
	// Students with the same code share a record, so one may also be reused within a run.
	stored, _ := os.ReadDir(filepath.Join(dir, "records")) // before the first run there are none
	done, width := map[string]bool{}, len(strconv.Itoa(total))
	return func(s *batch.Submission, reused bool) {
		outcome := string(s.Status)
		for _, file := range append([]string{s.File}, s.Files...) {
			done[s.Student+"/"+file] = true
		}
		if s.Score != nil {
			outcome = verdict.Points(*s.Score) + " of " + verdict.Points(s.MaxScore)
		}
		if reused && slices.ContainsFunc(stored, func(e os.DirEntry) bool { return e.Name() == filepath.Base(s.Record) }) {
			outcome += ", reusing an earlier run"
		}
		cmd.PrintErrf("[%*d/%d] %s: %s\n", width, len(done), total, printable(s.Student), outcome)
	}
}

func summariseGrades(results *batch.Results) []string {
	grades, people := results.Grades()
	summary := fmt.Sprintf("Graded %d of %d", len(grades), people)
	if len(grades) > 0 {
		summary += fmt.Sprintf(", with a mean grade of %.1f of %s", battleship.Stats(grades).Mean, verdict.Points(results.OutOf))
	}
	return []string{summary + ".", "Confinement: " + results.Confinement.String()}
}

// printable keeps a student's text from steering the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if strconv.IsGraphic(r) {
			return r
		}
		return '?'
	}, text)
}
