package proctor

import (
	"fmt"
	"maps"
	"math/big"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/salvo-notebook/salvo/battleship"
	"github.com/salvo-notebook/salvo/internal/engine/machine"
	"github.com/salvo-notebook/salvo/internal/grade/proctor/provenance"
	"github.com/salvo-notebook/salvo/internal/verdict"
)

// What is kept of one run of a cell.
const (
	maxDraws = 300_000
	maxCalls = 10_000
)

// A recorder notes the random numbers that a cell draws, the hits that it marks
// and the games that it plays, so that checks can tell results from inventions.
type recorder struct {
	mu            sync.Mutex
	history       verdict.History
	closed        bool
	lastSet       battleship.Board // as the latest call of Set left it
	drawn, budget int64            // with no limit if that is 0
	// budgetNow gives the budget of the code that is running, if that can change.
	budgetNow func() int64
}

// newRecorder gives a run its budget of random numbers. In a cell that holds several
// answers, each statement has that of the last answer whose names it reaches.
func (p *core) newRecorder(r Request, run *provenance.Run) *recorder {
	rules := p.card.Rules
	if !r.Mixed || len(rules.Draws) == 0 {
		return &recorder{budget: rules.Draws[r.ID]}
	}
	return &recorder{budget: slices.Min(slices.Collect(maps.Values(rules.Draws))), budgetNow: func() int64 {
		line := p.lineStoppedAt(run.Cell.Name, p.session().Explain(&machine.Interrupted{Trace: machine.Trace()}))
		for _, id := range slices.Backward(rules.Answers) {
			if slices.ContainsFunc(rules.Defines[id], func(name string) bool { return p.tracker.Reaches(run, line, p.resolve(name)) }) {
				return rules.Draws[id]
			}
		}
		return 0
	}}
}

type tooManyDraws int64

func (n tooManyDraws) Error() string {
	return fmt.Sprintf("the answer used up its random numbers: the limit is %s", withCommas(int64(n)))
}

func (r *recorder) close() verdict.History {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.closed = true
	return r.history
}

func (r *recorder) draw(n int64, value float64) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.drawn++; r.budget > 0 && r.drawn > r.budget && r.budgetNow != nil {
		r.budget = r.budgetNow()
	}
	if r.budget > 0 && r.drawn > r.budget {
		panic(tooManyDraws(r.budget))
	}
	if !r.closed && len(r.history.Draws) < maxDraws && n == int64(int32(n)) {
		if n := len(r.history.Draws); n == cap(r.history.Draws) {
			r.history.Draws = slices.Grow(r.history.Draws, min(3*n, maxDraws-n)) // append would copy them a dozen times
		}
		r.history.Draws = append(r.history.Draws, verdict.Draw{N: int32(n), Value: value})
	}
}

func (r *recorder) call(target string, c machine.Call) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.history.Calls == nil {
		r.history.Calls = map[string][]verdict.Call{}
	}
	if !r.closed && len(r.history.Calls[target]) < maxCalls {
		args := slices.Concat([]reflect.Value{reflect.Indirect(c.Args[0])}, c.Args[1:])
		r.history.Calls[target] = append(r.history.Calls[target], verdict.Call{Args: copies(args), Results: copies(c.Results)})
	}
}

func copies(values []reflect.Value) []reflect.Value {
	list := make([]reflect.Value, len(values))
	for i, v := range values {
		list[i] = reflect.New(v.Type()).Elem()
		list[i].Set(v)
	}
	return list
}

// set records a call of Board.Set if it marks a new hit, so that it makes no
// difference whether a script marks its misses, or a hit again.
func (r *recorder) set(c machine.Call) {
	board, _ := reflect.TypeAssert[battleship.Board](reflect.Indirect(c.Args[0]))
	r.mu.Lock()
	isNew := board != r.lastSet
	r.lastSet = board
	isHit := c.Args[3].Int() == battleship.Hit
	if !isHit && !r.closed {
		r.history.OtherSets++
	}
	r.mu.Unlock()
	if isNew && isHit {
		r.call(verdict.BoardSet, c)
	}
}

func (r *recorder) observers() map[string]func(machine.Call) {
	observers := map[string]func(machine.Call){}
	observe(observers, verdict.BoardSet, r.set)
	for _, target := range []string{verdict.Play, verdict.NewGame} {
		observe(observers, target, func(c machine.Call) { r.call(target, c) })
	}
	observe(observers, "battleship.Randi", func(c machine.Call) { r.draw(c.Args[0].Int(), float64(c.Results[0].Int()-1)) })
	observe(observers, "battleship.RandomCoord", func(c machine.Call) {
		at, _ := reflect.TypeAssert[battleship.Coord](c.Results[0])
		r.draw(10, float64(at.X-1))
		r.draw(10, float64(at.Y-1))
	})
	observe(observers, "crypto/rand.Int", func(c machine.Call) {
		if drawn := c.Results[0].Interface().(*big.Int); drawn != nil {
			r.draw(c.Args[1].Interface().(*big.Int).Int64(), float64(drawn.Int64()))
		}
	})
	inRand := func(names string, f func(machine.Call)) {
		for name := range strings.FieldsSeq(names) {
			for _, prefix := range []string{"math/rand.", "math/rand.Rand.", "math/rand/v2.", "math/rand/v2.Rand."} {
				observe(observers, prefix+name, f)
			}
		}
	}
	inRand("Intn Int31n Int63n IntN Int32N Int64N UintN Uint32N Uint64N N", func(c machine.Call) {
		r.draw(int64(whole(c.Args[len(c.Args)-1])), float64(whole(c.Results[0])))
	})
	inRand("Int Int31 Int63 Int32 Int64 Uint Uint32 Uint64", func(c machine.Call) {
		r.draw(verdict.Unbounded, float64(whole(c.Results[0])%verdict.UnboundedModulus))
	})
	inRand("Float32 Float64", func(c machine.Call) { r.draw(0, c.Results[0].Float()) })
	return observers
}

func whole(v reflect.Value) uint64 {
	if v.CanInt() {
		return uint64(v.Int())
	}
	return v.Uint()
}
