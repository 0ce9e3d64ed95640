package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/salvo-notebook/salvo/internal/dev/salvotest"
)

func TestExitStatus(t *testing.T) {
	for _, tc := range []struct {
		args   string
		err    error
		status int
		stderr string
	}{
		{"try", nil, statusDone, ""},
		{"try", fmt.Errorf("wrapped: %w", exitStatus(statusFailed)), 1, ""},
		{"try", errors.New("a.ipynb: not JSON"), 2, "salvo: a.ipynb: not JSON\n"},
		{"try --nope", nil, 2, "salvo: unknown flag: --nope (see \"salvo try --help\")\n"},
		{"duel hunt density --games 5", nil, 2, "salvo: duel is a statement of scripts, not a command: put a line such as \"duel density on edges vs best on uniform\" in a file, and run it with \"salvo run FILE.salvo\"\n"},
		{"xyzzy", nil, 2, "salvo: unknown command \"xyzzy\" for \"salvo\"\n"},
	} {
		root := newRootCommand()
		root.AddCommand(&cobra.Command{Use: "try", RunE: func(*cobra.Command, []string) error { return tc.err }})
		var stderr strings.Builder
		root.SetErr(&stderr)
		root.SetArgs(strings.Fields(tc.args))
		if status := execute(root); status != tc.status || stderr.String() != tc.stderr {
			t.Errorf("salvo %s with %v: got %d, %q; want %d, %q", tc.args, tc.err, status, stderr.String(), tc.status, tc.stderr)
		}
	}
}

func TestLostOutputIsAFailure(t *testing.T) {
	full, err := os.OpenFile("/dev/full", os.O_WRONLY, 0)
	if err != nil {
		t.Skip("there is no full device")
	}
	defer full.Close()
	dir := t.TempDir()
	for name, code := range map[string]string{"endless.go": "for { fmt.Println(1) }", "value.go": "1", "a.salvo": "games 2\ncompare hunt"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(code), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for _, args := range []string{
		"run endless.go", "run value.go", "run value.go --json", "run a.salvo", "run a.salvo --csv", "compare hunt --games 2 --json",
		"--version", "help", "completion bash",
	} {
		cmd := exec.CommandContext(t.Context(), salvotest.Binary(t), strings.Fields(args)...)
		var stderr strings.Builder
		cmd.Dir, cmd.Stdout, cmd.Stderr = dir, full, &stderr
		_ = cmd.Run() // its status is checked
		const want = "salvo: cannot write to standard output: no space left on device\n"
		if status := cmd.ProcessState.ExitCode(); status != statusBadInput || !strings.HasSuffix(stderr.String(), want) || strings.Contains(stderr.String(), "interrupted") {
			t.Errorf("salvo %s: status %d, %q", args, status, &stderr)
		}
	}
}
