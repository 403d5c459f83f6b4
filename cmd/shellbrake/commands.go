package main

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
)

// subcommands are in the order of the help text.
var subcommands = []func() *cobra.Command{
	installCommand,
	uninstallCommand,
	doctorCommand,
	undoCommand,
	rewindCommand,
	historyCommand,
	checkCommand,
	rulesCommand,
	logCommand,
	replayCommand,
	allowCommand,
	initCommand,
	trustCommand,
	modeCommand,
	judgeCommand,
	hookCommand,
	tidyCommand,
}

// rootCommand has all the subcommands.
func rootCommand() *cobra.Command {
	root := rootWith(subcommands...)
	addCompletion(root)
	return root
}

// commandFor leaves out the others for the hook, which an agent waits for twice in each call.
func commandFor(args []string) *cobra.Command {
	if args[0] == "hook" {
		return rootWith(hookCommand)
	}
	return rootCommand()
}

func rootWith(subcommands ...func() *cobra.Command) *cobra.Command {
	root := &cobra.Command{
		Use:   "shellbrake",
		Short: "Stop a coding agent's tool call before it destroys work",
		Long: "shellbrake stops a coding agent's tool call before it destroys work.\n" +
			"With no command and a payload on standard input, it is the hook.",
		SilenceErrors: true, // main prints them
		SilenceUsage:  true,
	}
	showsVersion := root.Flags().Bool("version", false, "print the version")
	root.RunE = func(*cobra.Command, []string) error {
		if !*showsVersion {
			return root.Help()
		}
		fmt.Println("shellbrake", currentVersion())
		return nil
	}
	root.SetFlagErrorFunc(usageError)
	root.SetHelpFunc(printHelp)

	cobra.EnableCommandSorting = false
	for _, newCommand := range subcommands {
		root.AddCommand(newCommand())
	}
	return root
}

// printHelp is cobra's own help, without the value that pflag shows after each switch. A template could do that too,
// but it would keep the linker from dropping unused methods.
func printHelp(cmd *cobra.Command, _ []string) {
	const value = "[=true|false]"
	usage := strings.ReplaceAll(cmd.UsageString(), value, strings.Repeat(" ", len(value)))
	fmt.Printf("%s\n\n%s", strings.TrimSpace(cmp.Or(cmd.Long, cmd.Short)), usage)
}

func usageError(cmd *cobra.Command, err error) error {
	return fmt.Errorf("%w; see `%s --help`", err, cmd.CommandPath())
}

// atMost is cobra.MaximumNArgs with an error that names the first argument too many.
func atMost(n int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) > n {
			return usageError(cmd, fmt.Errorf("unexpected argument %q", args[n]))
		}
		return nil
	}
}
