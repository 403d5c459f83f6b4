package catalog_test

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/glob"
	"github.com/shellbrake/shellbrake/internal/engine/match"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
	"github.com/shellbrake/shellbrake/internal/testkit/verdict"
	"github.com/shellbrake/shellbrake/parse"
)

// These tests are generated from the catalog: whoever asks, a program's options and names are read the same way.

func TestNoGlobalOptionOrAliasHidesAStopExample(t *testing.T) {
	verdict.EachRule(t, func(t *testing.T, rule *catalog.Rule) {
		if strings.HasPrefix(rule.ID, "production.") || rule.ID == "sql.schema-push" {
			return // an option can rightly send the command somewhere else
		}
		for _, example := range rule.Stops {
			holdUnderEveryOption(t, example, rule)
		}
	})
}

func TestNoGlobalOptionOrAliasHidesANestedCommand(t *testing.T) {
	for _, tool := range tools.All() {
		for _, run := range tool.Runs {
			line, id := nestedExample(tool.Name, run)
			if line == "" {
				continue
			}
			if rule := catalog.Find(id); slices.Contains(verdict.IDs(verdict.Findings(line, rule)), id) {
				holdUnderEveryOption(t, line, rule)
			} else {
				t.Errorf("%s does not find the command in: %s", id, line)
			}
		}
	}
}

// holdUnderEveryOption respells each described program of a line, and holds that the rule still finds it.
func holdUnderEveryOption(t *testing.T, line string, rule *catalog.Rule) {
	t.Helper()
	for _, c := range parse.Parse(line, parse.Env{}).Commands {
		tool := tools.Find(c.Name())
		isSQL := strings.HasPrefix(c.Source, "truncate TABLE")
		if tool == nil || isSQL || !strings.HasPrefix(line[min(c.Offset, len(line)):], c.Source) {
			continue
		}
		start, end := c.Offset+c.Words[0].Start, c.Offset+c.Words[0].End
		if line[start:end] != c.Words[0].Text {
			continue
		}
		spellings := tool.Aliases()
		for _, option := range globalOptions(tool) {
			spellings = append(spellings, line[start:end]+" "+option)
		}
		for _, spelling := range spellings {
			changed := line[:start] + spelling + line[end:]
			if !slices.Contains(verdict.IDs(verdict.Findings(changed, rule)), rule.ID) {
				t.Errorf("%s misses: %s", rule.ID, changed)
			}
		}
	}
}

// globalOptions spells the options that can stand in front of a subcommand or a nested command,
// but for those to which the catalog gives a meaning.
func globalOptions(tool *tools.Tool) (options []string) {
	meaningful := []string{"--help|-help|--version|-version|--dry-run|--split-string|--noexec"}
	if tool.Name == "bash" || tool.Name == "sh" {
		meaningful = append(meaningful, "-s") // it makes the script an argument
	}
	hasPlaceForThem := len(tool.Runs) > 0
	note := func(spec tools.Spec) {
		meaningful = slices.Concat(meaningful, spec.Options, spec.UnlessOptions)
		hasPlaceForThem = hasPlaceForThem || spec.Subcommand != ""
	}
	for _, rule := range match.RulesFor(tool) {
		for _, spec := range rule.Specs {
			note(spec)
		}
	}
	for _, run := range tool.Runs {
		note(run.When)
		meaningful = append(meaningful, run.Code, run.File, run.Module, run.Entrypoint, run.Chdir)
	}
	for entry := range strings.FieldsSeq(tool.Grammar.Options) {
		names := strings.Split(strings.TrimRight(entry, "=?"), "|")
		isMeaningful := slices.ContainsFunc(meaningful, func(spec string) bool {
			globs, _, _ := strings.Cut(spec, "=")
			return slices.ContainsFunc(names, func(name string) bool { return glob.Any(globs, name) })
		})
		for _, name := range names {
			if strings.HasSuffix(entry, "=") {
				name += " ."
			}
			if hasPlaceForThem && !isMeaningful {
				options = append(options, name)
			}
		}
	}
	return options
}

// nestedExample writes a call that uses a Run for something that a rule stops. It returns "" if there is no such call.
func nestedExample(program string, run tools.Run) (line, rule string) {
	hazards := map[tools.Language][2]string{
		tools.Shell:      {"git push --force", "git.push-force"},
		tools.SQL:        {"DROP TABLE users", "sql.drop"},
		tools.Redis:      {"FLUSHALL", "redis.flush"},
		tools.Python:     {`import os; os.system("git push --force")`, "git.push-force"},
		tools.JavaScript: {`execSync("git push --force")`, "git.push-force"},
	}
	hazard := hazards[run.Language]
	code := cmp.Or(hazard[0], `system("git push --force")`)
	if run.Language.IsShell() {
		code = hazards[tools.Shell][0]
	}
	if program == "aws" && run.Code == "--parameters" { // a document's parameters, of which one is the code
		code = "commands=" + code
	}
	first := func(globs string) string {
		name, _, _ := strings.Cut(globs, "|")
		return strings.ReplaceAll(name, "*", "x")
	}
	if run.When.Options != nil || run.When.Arguments != nil || run.When.Environment != nil {
		return "", ""
	}
	line = first(program)
	for word := range strings.FieldsSeq(run.When.Subcommand) {
		line += " " + first(word)
	}
	line += strings.Repeat(" x", run.Skip)
	switch {
	case run.Code != "":
		line += " " + first(run.Code) + " " + argv.Quote(code)
	case run.Operands == tools.Command, run.Operands == tools.Package:
		line += " " + code
	case run.Operands == tools.AfterDashes:
		line += " -- " + code
	case run.Operands == tools.JoinedCode, run.Operands == tools.EachCode:
		line += " " + argv.Quote(code)
	case run.Stdin:
		line = "echo " + argv.Quote(code) + " | " + line
	default:
		return "", ""
	}
	return line, cmp.Or(hazard[1], "git.push-force")
}
