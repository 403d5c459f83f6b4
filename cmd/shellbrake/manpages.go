//go:build manpages

package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/cobra/doc"
	"github.com/spf13/pflag"
)

// The packaging builds with this tag and runs `shellbrake manpages DIR`. The tag keeps the generator, with its
// Markdown parser, out of the program that users get.
func init() { subcommands = append(subcommands, manpagesCommand) }

func manpagesCommand() *cobra.Command {
	return &cobra.Command{
		Use: "manpages DIR", Hidden: true, Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return writeManPages(cmd.Root(), args[0]) },
	}
}

// flagEntry matches a flag as cobra writes it: on the line of its description, and with "[=false]" if it is a switch.
var flagEntry = regexp.MustCompile(`(?m)^(?:\.PP\n)?(\\fB-.*?)(?:\[=false\])?\n\t`)

// writeManPages writes one for a command, and for each command below it.
func writeManPages(cmd *cobra.Command, dir string) error {
	cmd.DisableAutoGenTag = true
	cmd.Flags().VisitAll(showPlaceholder)
	var page strings.Builder
	header := &doc.GenManHeader{Section: "1", Source: "shellbrake", Manual: "shellbrake manual"}
	if err := doc.GenMan(cmd, header, &page); err != nil {
		return err
	}
	text := flagEntry.ReplaceAllString(page.String(), ".TP\n$1\n")
	name := strings.ReplaceAll(cmd.CommandPath(), " ", "-") + ".1"
	if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
		return err
	}
	for _, below := range cmd.Commands() {
		if !below.IsAvailableCommand() {
			continue
		}
		if err := writeManPages(below, dir); err != nil {
			return err
		}
	}
	return nil
}

// showPlaceholder makes a page say --config="FILE", where cobra would give the default, as in --config="".
func showPlaceholder(flag *pflag.Flag) {
	if flag.Value.Type() == "bool" {
		return
	}
	if !slices.Contains([]string{"", "0"}, flag.DefValue) {
		flag.Usage += " (default " + flag.DefValue + ")"
	}
	flag.DefValue, _ = pflag.UnquoteUsage(flag)
}
