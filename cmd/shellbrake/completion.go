package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// addCompletion adds the command that prints the shells' scripts, and tells cobra what each value may be.
func addCompletion(root *cobra.Command) {
	for _, cmd := range root.Commands() {
		if cmd.ValidArgs == nil {
			cmd.ValidArgsFunction = completePlaceholder(cmd.Use)
		}
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			placeholder, _ := pflag.UnquoteUsage(flag)
			complete := completePlaceholder(placeholder)
			if choices, ok := flag.Value.(interface{ Names() []string }); ok {
				complete = cobra.FixedCompletions(choices.Names(), cobra.ShellCompDirectiveNoFileComp)
			}
			_ = cmd.RegisterFlagCompletionFunc(flag.Name, complete) // fails only for a flag that is not there
		})
	}

	root.InitDefaultCompletionCmd()
	// Left alone, it would answer an unknown shell with its help, which the shell would then run.
	completion, _, _ := root.Find([]string{"completion"})
	completion.Args = cobra.ArbitraryArgs
	completion.RunE = func(*cobra.Command, []string) error {
		return errors.New("name the shell: `shellbrake completion bash`, zsh, fish or powershell")
	}
	bash, _, _ := completion.Find([]string{"bash"})
	bash.Long = "Print the completion script for bash. To use it, add this to ~/.bashrc:\n\n" +
		`    eval "$(shellbrake completion bash)"`
	bash.PostRun = func(*cobra.Command, []string) { fmt.Print(bashWithoutPackage) }
}

// bashWithoutPackage replaces the one function of cobra's script that needs the package bash-completion.
const bashWithoutPackage = `
__shellbrake_init_completion() {
    local line=${COMP_LINE:0:COMP_POINT}
    read -ra words <<<"$line"
    [[ $line == *[[:space:]] ]] && words+=("")
    cword=$((${#words[@]} - 1))
    cur=${words[cword]} prev=${words[cword-1]} COMPREPLY=()
}
`

// completePlaceholder offers the names of files where the help text asks for them.
func completePlaceholder(usage string) cobra.CompletionFunc {
	if strings.Contains(usage, "FILE") || strings.Contains(usage, "DIR") || strings.Contains(usage, "PATH") {
		return cobra.FixedCompletions(nil, cobra.ShellCompDirectiveDefault)
	}
	return cobra.NoFileCompletions
}
