package child_test

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/salvo-notebook/salvo/internal/diag"
	"github.com/salvo-notebook/salvo/internal/worker/child"
	"github.com/salvo-notebook/salvo/internal/worker/link"
)

const asWorker = "be a worker"

func TestMain(m *testing.M) {
	if slices.Contains(os.Args, asWorker) {
		panic(child.Main(func(w *child.Worker) {
			child.Handle(w, "broken", func(context.Context, struct{}) (int, error) { panic("a slip") })
		}))
	}
	os.Exit(m.Run())
}

// A client drives this test's own binary as a worker.
type client struct {
	*testing.T
	link      *link.Parent
	events    chan link.Event
	snapshots []json.RawMessage // that would restore the worker
	sent      int               // bytes of snapshots
}

func start(t *testing.T, settings link.Settings) *client {
	settings.MemoryLimit, settings.TextOnly = 1<<30, true
	cmd := exec.Command(os.Args[0], asWorker)
	parent, err := link.Start(cmd, settings)
	if err != nil {
		t.Fatal(err)
	}
	c := &client{T: t, link: parent, events: make(chan link.Event)}
	go func() {
		defer close(c.events)
		parent.Receive(func(e link.Event) { c.events <- e })
	}()
	t.Cleanup(func() {
		parent.Close()
		for range c.events {
		}
		_ = cmd.Wait() // it ends because its client has gone
	})
	return c
}

// call returns the reply, and a line for each stretch of output. Printing "stop" interrupts the call.
func (c *client) call(name string, args any) (reply link.Event, shown []string) {
	c.Helper()
	encoded, _ := json.Marshal(args)
	if err := c.link.Send(link.Request{Call: name, Args: encoded}); err != nil {
		c.Fatal(err)
	}
	for e := range c.events {
		switch e.Kind {
		case link.Reply:
			return e, shown
		case link.Snapshot:
			c.snapshots = nil
			fallthrough
		case link.Changes:
			c.snapshots, c.sent = append(c.snapshots, e.Message), c.sent+len(e.Message)
		case link.Stdout, link.Stderr, link.Display, link.Result:
			shown = append(shown, string(e.Kind)+" "+strings.TrimSpace(e.Text+e.Bundle.Text()))
		}
		if e.Text == "stop" {
			_ = c.link.Send(link.Request{Interrupt: true})
		}
	}
	c.Fatal("the worker ended")
	return
}

func (c *client) run(code string, want ...string) {
	c.Helper()
	reply, shown := c.call(link.Execute, link.Source{Name: "cell", Code: code})
	var failure *diag.Error
	if err := json.Unmarshal(reply.Message, &failure); err != nil {
		c.Fatalf("%s: %s", code, reply.Text)
	} else if failure != nil {
		shown = append(shown, string(failure.Kind))
	}
	if diff := cmp.Diff(want, shown); diff != "" {
		c.Errorf("%s (-want +got):\n%s", code, diff)
	}
}

func TestOutputKeepsItsOrder(t *testing.T) {
	c := start(t, link.Settings{})
	c.run(`import "log"
		log.SetFlags(0)
		fmt.Print(1); log.Print(2); fmt.Print(3); json.NewEncoder(os.Stderr).Encode(4); display.Show(5); print(6); 7`,
		"stdout 1", "stderr 2", "stdout 3", "stderr 4", "display 5", "stderr 6", "result 7")
	c.run(`os.Stdout.Close(); os.Stderr.Close();`)
	c.run(`fmt.Print(1); print(2)`, "stdout 1", "stderr 2")
}

func TestFiguresKeepTheirOrder(t *testing.T) {
	_, shown := start(t, link.Settings{}).call(link.Execute, link.Source{Name: "cell", Code: "plot.Bar([]int{1}).Title(`first`)\nplot.Bar([]int{1}).Title(`second`)"})
	if len(shown) != 2 || !strings.HasPrefix(shown[0], "display first") || !strings.HasPrefix(shown[1], "result second") {
		t.Errorf("it showed %q", shown)
	}
}

func TestALibrarysGoroutineUsesTheWorkersEnvironment(t *testing.T) {
	c := start(t, link.Settings{})
	c.run(`next, _ := iter.Pull(func(func(int) bool) { display.Show("inside") }); next();`, "display inside")
}

func TestTheSeedReachesCells(t *testing.T) {
	c := start(t, link.Settings{Seed: new(uint64(7))})
	c.run(`first := battleship.Randi(1e9); battleship.Seed(7); first == battleship.Randi(1e9)`, "result true")
}

func TestAnInterruptKeepsVariablesAndDropsFigures(t *testing.T) {
	c := start(t, link.Settings{})
	c.run(`x := 1; plot.Line([]int{1}); fmt.Print("stop"); for {}`, "stdout stop", string(diag.Interrupted))
	c.run(`x`, "result 1")
}

func TestAStrategysCrashIsTheFaultOfOneGame(t *testing.T) {
	c := start(t, link.Settings{})
	c.run(`r, _ := battleship.Compare(battleship.Options{Games: 2, Seed: 1},
			battleship.Named("a", func(*battleship.Game) { os.Exit(3) }),
			battleship.Named("b", func(*battleship.Game) { panic("oh") }), battleship.Hunt())
		fmt.Print(r.Rows[0].Fault.Message, "; ", r.Rows[1].Fault.Where, "; ", r.Rows[2].Games)`,
		"stderr note: a failed, so its row has no results: any zeros there stand for nothing", "stderr note: b failed, so its row has no results: any zeros there stand for nothing",
		"stdout exit: status 3; cell, line 3; 2")
}

func TestBadCallsAreAnswered(t *testing.T) {
	c := start(t, link.Settings{})
	for name, want := range map[string]string{"broken": "a fault in salvo", "unknown": "knows no call"} {
		if reply, _ := c.call(name, struct{}{}); !strings.Contains(reply.Text, want) {
			t.Errorf("%s: got %q, want %q", name, reply.Text, want)
		}
	}
	c.run("1", "result 1")
}

func TestSnapshotsAddUpAndStaySmall(t *testing.T) {
	const cells = 100
	c := start(t, link.Settings{})
	c.run("func forgotten() {}")
	c.run("%reset")
	c.run("x := 1; func f0() int { return 0 }")
	for i := range cells {
		c.run(fmt.Sprintf("func f%d() int { return f%d() + 1 }", i+1, i))
	}
	c.run("func f0() int { return 1000 }")
	c.run("") // a snapshot follows its cell's reply
	if c.sent > 1000*cells {
		t.Errorf("%d cells sent %d bytes of snapshots", cells, c.sent)
	}
	successor := start(t, link.Settings{})
	reply, _ := successor.call(link.Restore, c.snapshots)
	var restored link.Restored
	if err := json.Unmarshal(reply.Message, &restored); err != nil || len(restored.Kept) != cells+1 || !slices.Equal(restored.Lost, []string{"x"}) {
		t.Errorf("got %+v, %v %s", restored, err, reply.Text)
	}
	successor.run("f100()", "result 1100")
}
