package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/salvo-notebook/salvo/internal/diag"
	"github.com/salvo-notebook/salvo/internal/notebook"
	"github.com/salvo-notebook/salvo/internal/notebook/page"
	"github.com/salvo-notebook/salvo/internal/script"
	"github.com/salvo-notebook/salvo/internal/show/output"
	"github.com/salvo-notebook/salvo/internal/textfile"
	"github.com/salvo-notebook/salvo/internal/worker"
	"github.com/salvo-notebook/salvo/internal/worker/jupyter"
	"github.com/salvo-notebook/salvo/internal/worker/link"
	"github.com/salvo-notebook/salvo/internal/worker/runner"
)

type runFlags struct {
	out, memory string
	seed        *uint64
	json, csv   bool
}

func newRunCommand() *cobra.Command {
	var flags runFlags
	var seed uint64
	cmd := &cobra.Command{
		Use:   "run FILE | DIR | FILE.go... [-- ARGUMENT...]",
		Short: "Run a notebook, a Go script or a comparison script, without Jupyter",
		Long: `Run a notebook (.ipynb), a Go script (.go) or a comparison script (.salvo).
Neither Jupyter nor Go need be installed.

A Go script is a whole "package main" program, which gets the arguments after --,
or cells separated by "// %%" lines. The run stops at the first cell that fails.
A folder, or several .go files, is one program, as under "go run".`,
		Example: `  salvo run homework.ipynb -o homework.html
  salvo run solver.go --seed 1
  salvo run ./cmd/report -- data.csv
  salvo run ladder.salvo --json`,
		ValidArgsFunction: cobra.FixedCompletions([]string{"ipynb", "go", "salvo"}, cobra.ShellCompDirectiveFilterFileExt),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return withHelpHint(cmd, errors.New("run needs a file: a notebook, a .go file or a .salvo file, or a program's folder"))
			}
			if cmd.Flags().Changed("seed") {
				flags.seed = &seed
			}
			paths, args := splitSources(args, cmd.ArgsLenAtDash())
			if flags.out != "" && textfile.Extension(paths[0]) != ".ipynb" && textfile.Same(flags.out, paths[0]) {
				return fmt.Errorf("%s: the output would replace the script", flags.out)
			}
			switch kind := textfile.Extension(paths[0]); {
			case kind == ".ipynb" || kind == ".go" || isFolder(paths[0]):
				return runCells(cmd, paths, args, flags)
			case kind == ".salvo":
				return runScriptFile(cmd, paths[0], args, flags)
			}
			if _, err := os.Stat(paths[0]); errors.Is(err, fs.ErrNotExist) {
				return fmt.Errorf("%s: no such file or folder", paths[0])
			}
			return fmt.Errorf("%s: salvo runs files that end in .ipynb, .go or .salvo, and folders of .go files", paths[0])
		},
	}
	cmd.Flags().StringVarP(&flags.out, "output", "o", "", "write the results to this .ipynb or .html file (from a .salvo file: .html, .json or .csv)")
	cmd.Flags().Uint64Var(&seed, "seed", 0, "make the run repeatable")
	cmd.Flags().BoolVar(&flags.json, "json", false, "print each result as a line of JSON")
	cmd.Flags().BoolVar(&flags.csv, "csv", false, "print a comparison script's results as CSV")
	cmd.Flags().StringVar(&flags.memory, "memory", "", memoryUsage)
	cmd.MarkFlagsMutuallyExclusive("json", "csv")
	return cmd
}

// splitSources takes, as "go run" does, all the .go files that come first, up to any "--".
func splitSources(args []string, dash int) (sources, rest []string) {
	n := 1
	for n < len(args) && n != dash && textfile.Extension(args[0]) == ".go" && textfile.Extension(args[n]) == ".go" {
		n++
	}
	return args[:n], args[n:]
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func errNoArguments(args []string) error {
	return fmt.Errorf("%s: run takes one file, and only a whole Go program takes arguments", args[0])
}

func runScriptFile(cmd *cobra.Command, path string, args []string, flags runFlags) error {
	if len(args) > 0 {
		return errNoArguments(args)
	}
	text, err := textfile.Read(path, 1<<20)
	if err != nil {
		return err
	}
	return runScript(cmd, script.Job{Name: path, Code: text, Dir: filepath.Dir(path), Seed: flags.seed},
		scriptOutput{json: flags.json, csv: flags.csv, path: flags.out})
}

func runCells(cmd *cobra.Command, paths, args []string, flags runFlags) error {
	path := paths[0]
	job, err := newJob(paths, args, flags)
	if err != nil {
		return err
	}
	if len(job.Notebook.Cells) == 0 {
		cmd.PrintErrln("salvo:", path, "is empty")
	}
	stdout := cmd.OutOrStdout() // a failed write ends the command, and execute reports it
	switch {
	case flags.json:
		job.Ran = func(c *notebook.Cell, failure *diag.Error) { _ = runner.WriteJSON(stdout, c, failure) }
	case flags.out == "":
		terminal := output.NewTerminal(stdout, os.Stderr)
		job.Listen = func(e link.Event) { worker.Deliver(e, terminal, stdout, os.Stderr) }
		job.Ran = func(c *notebook.Cell, failure *diag.Error) {
			if failure != nil && c.MayFail() && failure.Kind != diag.Interrupted { // the run goes on
				cmd.PrintErrln(failure.Text())
			}
		}
	}
	ctx, stop := interruptible(cmd.Context())
	defer stop()
	err = runner.Run(ctx, job)
	failure, failed := errors.AsType[*diag.Error](err)
	switch {
	case err != nil && !failed:
		return err
	case cmd.Context().Err() != nil: // not the code's failure
	case failed && failure.Kind == diag.Exit && job.IsProgram():
		cmd.PrintErrln("exit status", failure.ExitCode)
	case failed:
		cmd.PrintErrln(failure.Text())
	}
	if flags.out != "" {
		if err := save(job.Notebook, path, flags.out); err != nil {
			return err
		}
		cmd.PrintErrln("wrote", flags.out)
	}
	if failed {
		return exitStatus(statusFailed)
	}
	return nil
}

// newJob refuses all that it can before anything runs.
func newJob(paths, args []string, flags runFlags) (job runner.Job, err error) {
	if flags.csv {
		return job, errors.New("--csv is for comparison scripts (.salvo)")
	}
	path, dir := paths[0], filepath.Dir(paths[0])
	job = runner.Job{Name: path, Args: args, Worker: worker.Config{Seed: flags.seed, TextOnly: flags.out == "", Stdin: os.Stdin}}
	if job.Worker.MemoryLimit, err = memoryLimit(flags.memory); err != nil {
		return job, err
	}
	switch {
	case isFolder(path):
		dir, err = path, job.ReadFolder(path)
	case len(paths) > 1:
		err = job.ReadFiles(paths)
	default:
		job.Notebook, err = notebook.Read(path)
	}
	if err != nil {
		return job, err
	}
	if language := job.Notebook.Language(); language != "" && language != "go" {
		return job, fmt.Errorf("%s: this is a %s notebook, and salvo runs Go", path, language)
	}
	if len(args) > 0 && !job.IsProgram() {
		return job, errNoArguments(args)
	}
	if job.Worker.ImportDir, err = filepath.Abs(dir); err != nil {
		return job, err
	}
	if textfile.Extension(path) == ".ipynb" && job.Files == nil { // as in Jupyter; a script runs where it is called
		job.Worker.Dir = job.Worker.ImportDir
	}
	return job, checkOutput(flags.out)
}

func checkOutput(path string) error {
	if path == "" {
		return nil
	}
	if kind := textfile.Extension(path); kind != ".ipynb" && kind != ".html" {
		return fmt.Errorf("%s: the output must end in .ipynb or .html", path)
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return fmt.Errorf("%s: is a folder", path)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

func save(nb *notebook.Notebook, source, path string) error {
	if textfile.Extension(path) == ".html" {
		return textfile.Write(path, page.Notebook(filepath.Base(source), nb))
	}
	nb.Metadata["language_info"] = jupyter.Info().Language
	return nb.Write(path)
}
