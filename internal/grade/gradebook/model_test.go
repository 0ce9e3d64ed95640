package gradebook

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/salvo-notebook/salvo/internal/grade/batch"
	"github.com/salvo-notebook/salvo/internal/notebook"
)

// A person's names: in the sheet, and as a zip spells them.
var people = [][4]string{
	{"Ann", "Bell", "Ann", "Bell"}, {"Ann", "Bell", "Ann", "Bell"}, {"Wei", "Li", "Wei", "Li"}, {"Jörg", "Müller", "Joerg", "Mueller"},
	{"Zoë", "O'Neil", "Zoe\u0308", "ONeil"}, {"Иван", "Щукин", "Ivan", "Shchukin"}, {"伟", "李", "伟", "李"}, {"Bo", "Cruz", "Bo", "Cruz"},
	{"=Dan", "<Eng>", "Dan", "Eng"}, {"Ann", "Bellamy", "Ann", "Bellamy"},
}

var groupNames = []string{"Group 1", "Group 2", "team_1", "team_2", "Galileo", "3", "Group 11"}

// A model is a random class, with the grade that each person must get.
type model struct {
	*rand.Rand
	site      batch.Site
	grouped   bool
	perMember bool // Moodle gives each member a folder with the group's files
	regraded  bool // an earlier download was graded into the same folder
	policy    Policy
	perDay    float64

	files, earlier map[string]string
	sheet, groups  [][]string
	marks          [][]string
	uploads        int

	// By id in the sheet:
	want     map[string]string // empty for no grade
	other    map[string]string // a file that is not graded
	outdated map[string]bool   // the work changed after it was marked
}

// modelMarks is a row of marks.csv. NaN is an empty cell.
type modelMarks struct{ why, ta, override, adjust, days float64 }

var noMarks = modelMarks{math.NaN(), math.NaN(), math.NaN(), math.NaN(), math.NaN()}

func (m *model) sometimes(oneIn int, values ...float64) float64 {
	if m.IntN(oneIn) > 0 {
		return math.NaN()
	}
	return values[m.IntN(len(values))]
}

func given(values ...float64) float64 {
	return values[max(slices.IndexFunc(values, func(x float64) bool { return !math.IsNaN(x) }), 0)]
}

// mark adds a row anywhere below the header, so that a member's may come before the group's.
func (m *model) mark(name, id string, r modelMarks) {
	row := []string{name, id}
	for _, x := range []float64{r.why, r.ta, r.override, r.adjust, r.days} {
		row = append(row, strings.TrimPrefix(fmt.Sprint(x), "NaN"))
	}
	m.marks = slices.Insert(m.marks, 1+m.IntN(len(m.marks)), row)
}

// A modelWork is one way to count a student's files.
type modelWork struct {
	ta, tb    float64
	spared    bool // it came on time, and another file did not
	lateProse bool // the written answer is in that file only
}

// grade counts the best of some works, given oldest first.
func (m *model) grade(works []modelWork, days float64, r modelMarks) string {
	total, best := math.NaN(), math.Inf(-1)
	for _, w := range works {
		penalty := given(r.days, days) * m.perDay
		if w.lateProse {
			penalty = min(penalty, given(r.why, 0))
		} else if w.spared {
			penalty = 0
		}
		if worth := given(r.ta, w.ta) + w.tb - penalty; worth >= best {
			total, best = max(given(r.ta, w.ta)+w.tb+given(r.why, 0)-penalty, 0), worth
		}
	}
	if total = given(r.override, total); math.IsNaN(total) {
		return ""
	}
	total = max(total+given(r.adjust, 0), 0) * cmp.Or(m.policy.Scale, fullMarks) / fullMarks
	return fmt.Sprint(math.Round(min(total, cmp.Or(m.policy.Cap, 1000))*100+1e-9) / 100)
}

type upload struct{ name, text string }

const otherFile = "why.pdf"

// handIn draws a student's files, and the ways to count them. If lastLate, only the last file is late.
func (m *model) handIn(c *course, lastLate bool) ([]upload, []modelWork) {
	draw := func() (w modelWork, a, b string) {
		ta, tb := m.IntN(2), m.IntN(2)
		return modelWork{ta: float64(4 * ta), tb: float64(6 * tb)}, fmt.Sprintf("func A() int { return %d }", ta), fmt.Sprintf("func B() int { return %d }", tb)
	}
	asNotebook := func(name string, sources ...string) upload {
		nb := notebook.New()
		for _, source := range sources {
			nb.Cells = append(nb.Cells, notebook.NewCell(map[bool]string{true: notebook.Markdown, false: notebook.Code}[source[0] == '<'], source))
		}
		data, err := nb.Marshal()
		must(c.t, err)
		return upload{name, string(data)}
	}
	const prose = "<!-- salvo:written why 2 -->\nBecause."
	w, a, b := draw()
	whole, onTime := asNotebook("hw.ipynb", a, b), modelWork{w.ta, w.tb, lastLate, false}
	kind := m.IntN(12)
	if lastLate {
		kind = m.IntN(8)
	}
	switch {
	case kind == 0 && lastLate:
		return []upload{{"a.go", a}, {"b.go", b}}, []modelWork{{ta: w.ta, spared: true}, w}
	case kind == 0:
		return []upload{{"a.go", a}, {"b.go", b}}, []modelWork{w}
	case kind <= 2:
		again, a2, b2 := draw()
		return []upload{whole, asNotebook("hw-1.ipynb", a2, b2)}, []modelWork{onTime, again}
	case kind == 3:
		again, a2, b2 := draw()
		onTime.lateProse = lastLate
		return []upload{whole, asNotebook("hw-1.ipynb", a2, b2, prose)}, []modelWork{onTime, again}
	case kind == 4 && m.site != "":
		return []upload{whole, {"scratch.go", "x := 1"}}, []modelWork{onTime, w}
	case kind == 5 && m.site != "":
		onTime.lateProse = lastLate
		return []upload{whole, asNotebook("why.ipynb", prose)}, []modelWork{onTime, w}
	case kind == 6 && m.site != "":
		return []upload{whole, {"hw-1.ipynb", "{"}}, []modelWork{onTime}
	case kind == 8:
		return []upload{{"hw.ipynb", "{"}}, nil
	case kind == 9:
		c.download("own.zip", map[string]string{"work/a.go": a, "work/b.go": b})
		return []upload{{"all.zip", read(c.t, c.dir, "own.zip")}}, []modelWork{w}
	case kind == 10 && m.site != "":
		return []upload{{"2026_hw.ipynb", whole.text}}, []modelWork{w}
	}
	onTime.lateProse = lastLate
	return []upload{whole, {otherFile, ""}}, []modelWork{onTime}
}

func newModel(c *course, seed uint64) *model {
	m := &model{
		Rand: rand.New(rand.NewPCG(seed, 0)), uploads: 5000, files: map[string]string{}, earlier: map[string]string{},
		want: map[string]string{}, other: map[string]string{}, outdated: map[string]bool{},
	}
	m.site, m.grouped = []batch.Site{batch.Canvas, batch.Moodle, batch.Canvas, batch.Moodle, ""}[seed%5], seed%5 == 2 || seed%5 == 3
	m.regraded, m.perMember = seed%2 == 0, m.grouped && m.site == batch.Moodle && seed%3 == 0
	m.policy.Scale, m.policy.Cap = given(m.sometimes(2, 100, 7), 0), given(m.sometimes(3, 10, 90), 0)
	if penalty := m.IntN(3); penalty > 0 {
		must(c.t, m.policy.Late.Set([]string{"", "1.5", "25%"}[penalty]))
		m.perDay = []float64{0, 1.5, 3}[penalty]
	}
	m.marks, m.groups = [][]string{{"student", "id", "why", "ta", "override", "adjust", "days_late"}}, [][]string{{"name", "canvas_user_id", "group_name"}}
	m.sheet = map[batch.Site][][]string{
		batch.Canvas: {{"Student", "ID", "Section", "Grade (7)"}, {"Points Possible", "", "", "100"}},
		batch.Moodle: {{"Identifier", "Full name", "Status", map[bool]string{true: "Group", false: "Email address"}[m.grouped], "Grade"}},
		"":           {{"name", "login", "quiz", "Grade"}},
	}[m.site]
	// People and groups are numbered from 1, so that their numbers coincide.
	order, ids, groups := m.Perm(len(people)), m.Perm(len(people)), m.Perm(len(groupNames))
	for n := 0; len(order) > 0; n++ {
		size := 1
		if m.grouped {
			size = min(2+m.IntN(2), len(order))
		}
		u := &unit{group: groupNames[groups[n%len(groups)]], groupID: fmt.Sprint(n + 1), absent: n > 0 && m.IntN(5) == 0}
		for _, i := range order[:size] {
			u.members = append(u.members, member{names: people[i], id: fmt.Sprint(ids[i] + 1)})
		}
		m.addUnit(c, u)
		order = order[size:]
	}
	return m
}

// A unit is a person, or a group of them.
type unit struct {
	members        []member
	group, groupID string
	absent         bool
}

type member struct {
	names [4]string
	id    string
}

// owner returns the name and id that one of a unit's files bears. Any member may hand it in.
func (m *model) owner(u *unit) (name, id string) {
	p := u.members[m.IntN(len(u.members))]
	switch {
	case m.site == batch.Canvas && m.grouped:
		return strings.ToLower(strings.ReplaceAll(u.group, " ", "")), p.id
	case m.site == batch.Canvas:
		return strings.ToLower(p.names[3] + p.names[2]), p.id
	case m.grouped:
		return strings.ReplaceAll(u.group, "_", " "), u.groupID
	case m.site == "":
		return "u" + p.id, ""
	}
	return p.names[2] + " " + p.names[3], p.id
}

// put adds a file to a download, and returns its path for each member.
func (m *model) put(download map[string]string, u *unit, file upload, late bool) (paths []string) {
	name, id := m.owner(u)
	m.uploads++
	for _, p := range u.members {
		path := "class/" + name + "/" + file.name
		switch {
		case m.site == batch.Canvas:
			path = fmt.Sprintf("%s%s_%s_%d_%s", name, wordIf(late, "_LATE"), id, m.uploads, file.name)
		case m.perMember:
			path = fmt.Sprintf("%s-%s %s_%s_assignsubmission_file_/%s", name, p.names[0], p.names[1], p.id, file.name)
		case m.site == batch.Moodle:
			path = fmt.Sprintf("%s_%s_assignsubmission_file/%s", name, id, file.name)
		}
		download[path], paths = file.text, append(paths, path)
	}
	return paths
}

// markUnit draws a unit's row of marks, which names a group as its files or its site do.
func (m *model) markUnit(u *unit) modelMarks {
	name, id := m.owner(u)
	if m.grouped && m.IntN(3) == 0 {
		name, id = u.group, ""
	}
	r := modelMarks{m.sometimes(2, 0, 1.5, 2), m.sometimes(4, 0, 3), m.sometimes(5, 0, 9.25), m.sometimes(4, -20, -1, 0.5), m.sometimes(4, 0, 2)}
	switch {
	case u.absent && m.grouped && m.IntN(2) == 0: // the group handed in on paper
		r = noMarks
		r.override = 7
	case u.absent, m.IntN(6) == 0:
		return noMarks
	}
	m.mark(name, id, r)
	return r
}

func (m *model) addUnit(c *course, u *unit) {
	late := m.site != "" && !u.absent && m.IntN(2) == 0
	days := make([]float64, len(u.members))
	var works []modelWork
	if !u.absent {
		m.put(m.earlier, u, upload{"hw.ipynb", handedIn(c.t, "7", "7", "Earlier.")}, false)
		lastLate := late && m.site == batch.Canvas && m.IntN(3) > 0
		var files []upload
		files, works = m.handIn(c, lastLate)
		for n, file := range files {
			for i, path := range m.put(m.files, u, file, late && (!lastLate || n == len(files)-1)) {
				if file.name == otherFile && m.perMember { // in the folder of any member
					m.other[u.members[i].id] = otherFile
				} else if file.name == otherFile {
					m.other[u.members[i].id] = path
				}
			}
		}
	}
	for i := range days {
		if late && m.site == batch.Moodle {
			days[i] = float64(m.IntN(4)) // 0 is an extension
		} else if late {
			days[i] = 1
		}
	}
	r, rowEach := noMarks, m.perMember && !u.absent && m.IntN(2) == 0
	if !rowEach {
		r = m.markUnit(u)
	}
	for i, p := range u.members {
		name, id := m.enrol(u, p, days[i])
		own := r
		switch {
		case rowEach: // as marks.csv has them if the folders were once graded one by one
			own = modelMarks{m.sometimes(2, 1, 2), m.sometimes(5, 1), m.sometimes(5, 5), m.sometimes(4, -1), m.sometimes(4, 0, 7)}
			m.mark(strings.ReplaceAll(u.group, "_", " ")+"-"+name, id, own)
		case u.absent && m.IntN(2) == 0: // handed in on paper
			own = noMarks
			own.override = 8
			m.mark(name, id, own)
		case !u.absent && m.grouped && m.IntN(3) == 0:
			apart := modelMarks{m.sometimes(2, 1), m.sometimes(5, 1), m.sometimes(5, 5), -2, m.sometimes(2, 0, 0, 7)}
			m.mark(name, id, apart)
			own = modelMarks{given(apart.why, r.why), given(apart.ta, r.ta), given(apart.override, r.override), given(r.adjust, 0) - 2, given(apart.days, r.days)}
		case !u.absent:
			if works != nil || !math.IsNaN(r.override) {
				m.outdated[p.id] = m.regraded && !math.IsNaN(given(r.why, r.ta, r.override, r.adjust, r.days))
			}
		}
		m.want[p.id] = m.grade(works, slices.Min(days), own)
	}
}

// enrol adds a person to the sheet, and returns the name and id by which marks.csv knows them.
func (m *model) enrol(u *unit, p member, days float64) (name, id string) {
	name = p.names[0] + " " + p.names[1]
	switch m.site {
	case batch.Canvas:
		name = p.names[1] + ", " + p.names[0]
		m.sheet, m.groups = append(m.sheet, []string{name, p.id, "A", ""}), append(m.groups, []string{name, p.id, u.group})
	case batch.Moodle:
		status := "Submitted for grading" + []string{"", " - 5 mins 2 secs late", " - 1 day late", " - 2 days 1 hour late"}[int(days)]
		m.sheet = append(m.sheet, []string{"Participant " + p.id, name, status, map[bool]string{true: u.group, false: "p" + p.id + "@example.edu"}[m.grouped], ""})
	default:
		m.sheet = append(m.sheet, []string{name, "u" + p.id, fmt.Sprint(m.IntN(10)), ""})
		return "u" + p.id, ""
	}
	return name, p.id
}
