package battleship

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/salvo-notebook/salvo/battleship/internal/aim"
	"github.com/salvo-notebook/salvo/battleship/internal/minimax"
	"github.com/salvo-notebook/salvo/battleship/internal/tiny"
)

// Balance is an equilibrium of the game in which a placer wants many shots and a shooter few.
type Balance struct {
	Rules Rules `json:"rules"`
	// Exact says that every layout and every way of shooting was allowed. Otherwise the
	// equilibrium is over the shooters and placers offered, and their means are estimates.
	Exact  bool    `json:"exact"`
	Value  float64 `json:"value"` // the minimax mean number of shots
	SE     float64 `json:"se,omitempty"`
	Rounds int     `json:"rounds"` // of the double oracle

	// When not exact: the games behind each mean, the two mixtures, and the mean shots by shooter and then by placer.
	Games    int         `json:"games,omitempty"`
	Seed     uint64      `json:"seed,omitempty"`
	Shooters []Share     `json:"shooters,omitempty"`
	Placers  []Share     `json:"placers,omitempty"`
	Table    [][]float64 `json:"table,omitempty"`

	// When exact: the placer's mixture, and the least mean that any shooter has on uniform boards.
	Layouts      []BoardShare `json:"layouts,omitempty"`
	UniformValue float64      `json:"uniform_value,omitempty"`

	// Player plays the two mixtures.
	Player Player `json:"-"`
}

// Share is one shooter's or placer's part in a [Balance].
type Share struct {
	Name   string  `json:"name"`
	Weight float64 `json:"weight"` // from 0 to 1
	Mean   float64 `json:"mean"`   // shots, against the other side's mixture
}

// BoardShare is one layout's part in an exact [Balance].
type BoardShare struct {
	Board  Board   `json:"board"`
	Weight float64 `json:"weight"`
}

// String gives the value, what kind of equilibrium it is, and the mixtures.
func (b Balance) String() string {
	if b.Value == 0 {
		return empty("Balance")
	}
	if b.Exact {
		return fmt.Sprintf("exact equilibrium (%s): %.6g shots, with the placer mixing %d layouts; %.6g on uniform boards",
			b.Rules, b.Value, len(b.Layouts), b.UniformValue)
	}
	table := func(side string, shares []Share) string {
		rows := []string{side + "\tweight\tmean shots"}
		for _, s := range shares {
			rows = append(rows, fmt.Sprintf("%s\t%.1f%%\t%.2f", s.Name, 100*s.Weight, s.Mean))
		}
		return aligned(rows)
	}
	return strings.Join([]string{
		fmt.Sprintf("equilibrium over the players offered (%s): %.2f ± %.2f shots, from %d games a pair, seed %d", b.Rules, b.Value, z95*b.SE, b.Games, b.Seed),
		table("shooter", b.Shooters), table("placer", b.Placers),
	}, "\n")
}

// Equilibrium finds, by double oracle, the mixture of shooters whose worst mean is least, and
// the mixture of placers that holds every shooter to it. o.Boards is not used.
//
// With no shooters and no placers it is exact on a tiny board: at most 25 cells, 256 layouts and
// 100,000 states of the shooter's knowledge. Otherwise it plays o.Games games of each shooter on
// each placer. No placers stands for the built-in ones, and no shooters for the built-in ones
// but [Recommended], together with one that expects each placer but [Uniform].
// A user's [*Fault] is returned as the error.
func Equilibrium(o Options, shooters []Shooter, placers []Placer) (Balance, error) {
	r, err := o.begin(defaultGames)
	if err != nil {
		return Balance{}, err
	}
	if len(shooters)+len(placers) == 0 {
		b, err := r.exactBalance()
		if !errors.Is(err, tiny.ErrTooLarge) && !errors.Is(err, minimax.ErrUnsettled) {
			return b, err
		}
	}
	if shooters, placers, err = r.orBuiltIn(shooters, placers); err != nil {
		return Balance{}, err
	}
	return r.offeredBalance(distinctlyNamed(shooters), placers)
}

// orBuiltIn fills empty lists with everything that is built in.
func (r *run) orBuiltIn(shooters []Shooter, placers []Placer) ([]Shooter, []Placer, error) {
	if len(placers) == 0 {
		placers = Placers()
	}
	if len(shooters) > 0 {
		return shooters, placers, nil
	}
	shooters = Shooters()
	for _, p := range placers {
		if p.orUniform().kind == uniformPlacer.kind {
			continue // density expects it already
		}
		const studiedBoards = 20_000
		study := r.with(p, r.otherSeed(-1), studiedBoards).Options
		s, err := DensityExpecting(study)
		if err != nil {
			return nil, nil, err
		}
		shooters = append(shooters, s)
	}
	return shooters, placers, nil
}

func (r *run) exactBalance() (Balance, error) {
	graph, err := tiny.NewGraph(r.Rules.layout(), r.Rules.Feedback.level())
	if err != nil {
		return Balance{}, err
	}
	s, err := graph.Search(r.Context.Err)
	if err != nil {
		return Balance{}, err
	}
	b := Balance{Rules: r.Rules, Exact: true, Value: tidy(s.Value), Rounds: s.Rounds, UniformValue: graph.UniformValue()}
	var shooters []Shooter
	for _, policy := range s.Rows.Parts {
		shooters = append(shooters, builtIn("policy", func(rules Rules) aim.Aimer {
			if rules.String() != b.Rules.String() {
				return tiny.Policy{} // it knows nothing of other games, and so fires at random
			}
			return policy
		}))
	}
	var placers []Placer
	for i, l := range s.Columns.Parts {
		board := r.Rules.boardWith(graph.Layouts[l])
		b.Layouts, placers = append(b.Layouts, BoardShare{board, tidy(s.Columns.Weights[i])}), append(placers, FromBoards("equilibrium", board))
	}
	slices.SortStableFunc(b.Layouts, func(a, b BoardShare) int { return cmp.Compare(b.Weight, a.Weight) })
	b.Player = MixShooters(s.Rows.Weights, shooters...).As("equilibrium").On(MixPlacers(s.Columns.Weights, placers...).As("equilibrium"))
	return b, nil
}

// tidy rounds away the simplex method's noise.
func tidy(v float64) float64 { return math.Round(v*1e11) / 1e11 }

func (r *run) offeredBalance(shooters []Shooter, placers []Placer) (Balance, error) {
	defer r.measure("playing every pair", r.Games*len(shooters)*len(placers))()
	b := Balance{Rules: r.Rules, Games: r.Games, Seed: r.Seed, Table: make([][]float64, len(shooters))}
	defer r.watchAcrossPlacers(placers, shooters...)()
	errs := make([][]float64, len(shooters))
	for j, p := range placers {
		rows, err := r.with(p, r.otherSeed(j), r.Games).contest(shooters, nil)
		if err != nil {
			return Balance{}, err
		}
		for i, row := range rows {
			if row.Fault != nil {
				return Balance{}, row.Fault
			}
			b.Table[i], errs[i] = append(b.Table[i], row.Mean), append(errs[i], row.SE)
		}
	}
	s, err := minimax.OfTable(b.Table)
	if err != nil {
		return Balance{}, err
	}
	b.Value, b.Rounds = s.Value, s.Rounds
	shooterWeights, placerWeights := make([]float64, len(shooters)), make([]float64, len(placers))
	for k, i := range s.Rows.Parts {
		shooterWeights[i] += s.Rows.Weights[k]
	}
	for k, j := range s.Columns.Parts {
		// Shooters share a placer's boards, so their errors are added as if they went together.
		placerWeights[j] += s.Columns.Weights[k]
		b.SE = math.Hypot(b.SE, s.Columns.Weights[k]*s.Rows.Mean(func(i int) float64 { return errs[i][j] }))
	}
	for i, shooter := range shooters {
		b.Shooters = append(b.Shooters, Share{shooter.name, shooterWeights[i], s.Columns.Mean(func(j int) float64 { return b.Table[i][j] })})
	}
	for j, placer := range placers {
		b.Placers = append(b.Placers, Share{placer.Name(), placerWeights[j], s.Rows.Mean(func(i int) float64 { return b.Table[i][j] })})
	}
	b.Player = MixShooters(shooterWeights, shooters...).As("equilibrium").On(MixPlacers(placerWeights, placers...).As("equilibrium"))
	return b, nil
}

// RaceValue returns the first player's exact chance of winning when both place and shoot
// perfectly, and neither watches the other's shots. Only the tiniest games are in reach,
// such as one ship on 3×3. Of o it uses Rules and Context.
func RaceValue(o Options) (float64, error) {
	r, err := o.begin(1)
	if err != nil {
		return 0, err
	}
	graph, err := tiny.NewGraph(r.Rules.layout(), r.Rules.Feedback.level())
	value := 0.0
	if err == nil {
		value, err = graph.Race(r.Context.Err)
	}
	if err != nil {
		return 0, r.Rules.explain(err)
	}
	return tidy(value), nil
}
