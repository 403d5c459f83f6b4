package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/shellbrake/shellbrake/internal/app/display"
	"github.com/shellbrake/shellbrake/internal/app/guard"
	"github.com/shellbrake/shellbrake/parse"
)

func checkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check [flags] [COMMAND]",
		Short: "Give the verdict on a shell command, without running it",
	}
	flags := cmd.Flags()
	explain := flags.Bool("explain", false, "show each command found, what starts it, and rules that matched in part")
	asJSON := flags.Bool("json", false, "print the verdict as JSON")
	file := flags.String("file", "", "read the command from this `FILE`")
	options := policyFlags(flags)
	flags.StringVar(&options.Dir, "cwd", "", "check it as if run in this `DIR`")
	flags.SetInterspersed(false) // in `check git reset --hard`, the option is git's
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if len(args) > 1 && isOwnFlag(flags, args[1]) {
			if err := flags.Parse(args[1:]); err != nil {
				return usageError(cmd, err)
			}
			args = append(args[:1:1], flags.Args()...)
		}
		line, err := commandText(args, *file)
		if err != nil {
			return err
		}
		g, err := newGuard(*options)
		if err != nil {
			return err
		}
		isBroken := reportProblems(g)
		result := g.Foresee(guard.Shell(line))
		report := newCheckReport(result, *explain)
		if *asJSON {
			err = display.JSON(os.Stdout, report)
		} else {
			report.print(os.Stdout)
		}
		switch {
		case err != nil:
			return err
		case isBroken: // a script must not take the verdict for that of the file
			return errors.New("the configuration has an error, so the verdict may not be the intended one")
		case report.Verdict == "stop":
			return errNegative
		}
		return nil
	}
	return cmd
}

// isOwnFlag lets flags follow a command in quotes. In `check git --help`, the option is still git's.
func isOwnFlag(flags *pflag.FlagSet, arg string) bool {
	name, _, _ := strings.Cut(arg, "=")
	return strings.HasPrefix(name, "--") && name != "--help" && flags.Lookup(name[2:]) != nil
}

// commandText takes the command from the arguments, a file or standard input.
func commandText(args []string, file string) (text string, err error) {
	var data []byte
	switch {
	case len(args) > 0 && file != "":
		return "", errors.New("give either a command or --file, not both")
	case len(args) == 1:
		text = args[0]
	case len(args) > 1:
		var typed parse.Command
		for _, arg := range args {
			typed.Words = append(typed.Words, parse.Word{Text: arg})
		}
		text = typed.String()
	case file != "" && file != "-":
		data, err = os.ReadFile(file)
	default:
		if isTerminal(os.Stdin) {
			fmt.Fprintln(os.Stderr, "Type the command, then press Ctrl-D.")
		}
		data, err = io.ReadAll(os.Stdin)
	}
	text += strings.ReplaceAll(strings.TrimPrefix(string(data), "\uFEFF"), "\r\n", "\n")
	switch {
	case err != nil:
	case strings.HasPrefix(text, "\xFF\xFE") || strings.HasPrefix(text, "\xFE\xFF"):
		err = errors.New("the command is in UTF-16; save it as UTF-8")
	case strings.TrimSpace(text) == "":
		err = errors.New("there is no command to check")
	}
	return text, err
}
