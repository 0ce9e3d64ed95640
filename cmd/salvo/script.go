package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/salvo-notebook/salvo/internal/diag"
	"github.com/salvo-notebook/salvo/internal/script"
	"github.com/salvo-notebook/salvo/internal/script/publish"
	"github.com/salvo-notebook/salvo/internal/script/syntax"
	"github.com/salvo-notebook/salvo/internal/worker"
	"github.com/salvo-notebook/salvo/internal/worker/link"
)

// scriptOutput says where a script's results go.
type scriptOutput struct {
	json, csv bool   // on standard output, in place of tables
	path      string // a file to write too
}

// runScript runs a comparison script for "salvo run" or "salvo compare".
func runScript(cmd *cobra.Command, job script.Job, out scriptOutput) error {
	form, printed := publish.Text, cmd.OutOrStdout() // printed is for what a strategy prints
	if out.json {
		form, printed = publish.JSON, os.Stderr
	} else if out.csv {
		form, printed = publish.CSV, os.Stderr
	}
	results, err := publish.New(cmd.OutOrStdout(), os.Stderr, form, out.path)
	if err != nil {
		return err
	}
	config := worker.Config{TextOnly: !results.NeedsPictures(), Stdin: os.Stdin}
	memory, _ := cmd.Flags().GetString("memory") // both commands have the flag
	if config.MemoryLimit, err = memoryLimit(memory); err != nil {
		return err
	}
	if config.ImportDir, err = filepath.Abs(job.Dir); err != nil {
		return err
	}
	job.Records = results.NeedsRecords()
	ctx, stop := interruptible(cmd.Context())
	defer stop()
	client := worker.New(config)
	err = client.RunScript(ctx, job, func(e link.Event) { worker.Deliver(e, results, printed, os.Stderr) })
	client.Close()

	failure, failed := errors.AsType[*diag.Error](err)
	switch {
	case err != nil && !failed:
		return err
	case failed && job.Name == "" && isWrongCall(failure):
		return errors.New(failure.Text())
	}
	text := ""
	if failed {
		text = failure.Text()
	}
	saved, err := results.Close(filepath.Base(cmp.Or(job.Name, cmd.CommandPath())), job.Code, text)
	if failed && cmd.Context().Err() == nil { // else standard output failed, which execute reports
		cmd.PrintErrln(text)
	}
	if saved {
		cmd.PrintErrln("wrote", out.path)
	}
	switch {
	case err != nil || !failed:
		return err
	case failure.Kind == script.Unreadable:
		return exitStatus(statusBadInput)
	}
	return exitStatus(statusFailed)
}

// isWrongCall tells a mistake in a script made from arguments from one in a Go file, which has a place.
func isWrongCall(e *diag.Error) bool {
	return e.Kind == script.Unreadable || e.Kind == diag.Compile && len(e.Diagnostics) > 0 && e.Diagnostics[0].Cell == ""
}

// scriptOnlyCommands answer "salvo duel" and its like, which "salvo compare" leads people to try.
func scriptOnlyCommands() (commands []*cobra.Command) {
	for _, keyword := range syntax.Results {
		if form, _ := syntax.Lookup(keyword); keyword != "compare" {
			commands = append(commands, &cobra.Command{
				Use: keyword, Hidden: true, DisableFlagParsing: true,
				RunE: func(*cobra.Command, []string) error {
					return fmt.Errorf(`%s is a statement of scripts, not a command: put a line such as %q in a file, and run it with "salvo run FILE.salvo"`, keyword, form.Example)
				},
			})
		}
	}
	return commands
}
