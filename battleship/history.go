package battleship

import (
	"fmt"
	"slices"

	"github.com/salvo-notebook/salvo/internal/host"
)

// historyKey names a shooter's games in this run.
func (r *run) historyKey(shooter string) string {
	return fmt.Sprintf("%q %q %d %s", shooter, r.Boards.name, r.Seed, r.Rules)
}

// remember notes the next game of a user's strategy.
func (e *entrant) remember(shots int, digest uint64) {
	if e.remembers && len(e.past) < host.MaxHistoryGames {
		e.past = append(e.past, host.PastGame{Shots: int32(shots), Digest: uint32(digest)})
	}
}

// replayCaveat is called before a user's strategy replays a game. Afterwards, its result says
// why that may not be the game that a comparison played, or returns "".
func (r *run) replayCaveat(s Shooter, game int) func(*referee) string {
	if past := host.Current().History.Game(r.historyKey(s.name), game); past != nil {
		return func(ref *referee) string {
			if slices.Contains(past, host.PastGame{Shots: int32(ref.fired), Digest: uint32(ref.digest)}) {
				return ""
			}
			return fmt.Sprintf("When the games were played in order, %s played this one otherwise, in %d shots. "+
				"A strategy that learns from game to game, or that has changed since, cannot be replayed.", s.name, past[len(past)-1].Shots)
		}
	}
	changed := r.watch(s)
	return func(*referee) string {
		if game == 1 || !changed() {
			return ""
		}
		return fmt.Sprintf("%s changes variables outside itself, and the games before this one were not played. "+
			"If it learns from them, game %d of a comparison goes otherwise.", s.name, game)
	}
}

// watchAcrossPlacers is called before shooters play on several placers in turn. Afterwards,
// its result tells of each that may have taken something from one placer to the next.
func (r *run) watchAcrossPlacers(placers []Placer, shooters ...Shooter) (note func()) {
	var changed []func() bool
	if len(placers) > 1 {
		for _, s := range shooters {
			changed = append(changed, r.watch(s))
		}
	}
	return func() {
		for i, hasChanged := range changed {
			if hasChanged() {
				host.Current().Note(shooters[i].name + " changes variables outside itself. If it learns from game to game, it takes that from one placer to the next, so their order matters")
			}
		}
	}
}

// watch returns a function that reports whether s has since changed variables outside itself, where that can be seen.
func (r *run) watch(s Shooter) (changed func() bool) {
	if s.kind == nil || s.kind.strategy == nil || r.host.Watch == nil {
		return func() bool { return false }
	}
	return r.host.Watch(s.kind.strategy)
}
