// Salvo is a Jupyter kernel for Go, with a Battleship library, an autograder
// and a small language for comparing strategies. Run "salvo help" for its
// commands.
package main

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/salvo-notebook/salvo/internal/engine/machine"
	"github.com/salvo-notebook/salvo/internal/version"
)

func main() {
	os.Exit(execute(newRootCommand()))
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "salvo",
		Short: "Go notebooks for the Battleship homework: a Jupyter kernel, an autograder and a strategy lab",
		Long: `salvo runs Go in Jupyter, with a Battleship library preloaded. Start with "salvo lab".

Exit status: 0 done, 1 your code or an expect failed, 2 wrong call, unreadable input or unwritable output.`,
		Version:       version.String(),
		SilenceErrors: true,
		SilenceUsage:  true,
		PersistentPreRunE: func(*cobra.Command, []string) error {
			_, err := machine.DefaultTier()
			return err
		},
	}
	root.SetFlagErrorFunc(withHelpHint)
	for _, newCommand := range []func() *cobra.Command{
		// One line a command; help lists them in alphabetical order.
		newAssignCommand,
		newGradeCommand,
		newLabCommand,
		newInstallCommand,
		newExportCommand,
		newUninstallCommand,
		newDoctorCommand,
		newKernelCommand,
		newRunCommand,
		newCompareCommand,
		newWorkerCommand,
	} {
		root.AddCommand(newCommand())
	}
	root.AddCommand(scriptOnlyCommands()...)
	return root
}
