package config

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v3"
)

// load reads one file as the user's.
func load(t *testing.T, name, text string) *Source {
	t.Helper()
	file := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	source := new(Config).read(file, User)
	mergeAndCheck([]*Source{source})
	return source
}

func compileSchema(t *testing.T) *jsonschema.Schema {
	t.Helper()
	editors, err := jsonschema.NewCompiler().Compile("../../../docs/config.schema.json")
	if err != nil {
		t.Fatal(err)
	}
	return editors
}

func validate(t *testing.T, text string) error {
	t.Helper()
	var value any
	if err := yaml.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	return compileSchema(t).Validate(value)
}

func TestDocumentedExamples(t *testing.T) {
	pages, _ := filepath.Glob("../../../docs/*.md")
	examples := 0
	for _, page := range pages {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		for _, block := range regexp.MustCompile("(?s)```yaml\n(.*?)```").FindAllStringSubmatch(string(text), -1) {
			examples++
			problems, err := load(t, "config.yml", block[1]).Problems, validate(t, block[1])
			if problems != nil || err != nil {
				t.Errorf("%s: shellbrake finds %v, and the JSON Schema %v, in:\n%s", page, problems, err, block[1])
			}
		}
	}
	if examples == 0 {
		t.Error("the docs have no example")
	}
}

// Users copy from the catalog, so the JSON Schema must know every key that it uses to describe a program.
func TestSchemaKnowsTheCatalogsTools(t *testing.T) {
	files, _ := filepath.Glob("../../../catalog/*.yml")
	if len(files) == 0 {
		t.Fatal("the catalog was not found")
	}
	editors := compileSchema(t)
	for _, file := range files {
		var content map[string]any
		text, err := os.ReadFile(file)
		if err := errors.Join(err, yaml.Unmarshal(text, &content)); err != nil {
			t.Fatal(err)
		}
		if described, ok := content["tools"]; ok {
			if err := editors.Validate(map[string]any{"tools": described}); err != nil {
				t.Errorf("%s: %v", file, err)
			}
		}
	}
}

func TestFaults(t *testing.T) {
	for text, want := range map[string]string{
		"profile: strcit":                                            `:1: unknown profile "strcit"; did you mean "strict"?`,
		"judge:\n  enable: true":                                     `:2: unknown key "enable" in judge; did you mean "enabled"?`,
		"undo: {databases: ['postgres://a:pw@db/shop']}":             `:1: write a database server as host:port`,
		"undo: {keep: 7}":                                            `:1: "7" is not a length of time`,
		"rules: {git.clean: {except: [{progam: git}]}}":              `:1: unknown key "progam" in an exception`,
		"rules: [a, b]":                                              ":1: rules must be `key: value` pairs",
		"rules:\n  a: {type: command, progam: x}":                    `:2: unknown key "progam" in rule a; did you mean "program"?`,
		"rules:\n  a: {type: command, program: x, priority: high}":   `:2: "high" is not a whole number`,
		"rules:\n  a: {type: pre_use_bash, pattern: a, commands: b}": ":2: rule a has both pattern and commands",
	} {
		problems := load(t, "config.yml", text).Problems
		if len(problems) != 1 || !strings.Contains(problems[0].Error(), want) {
			t.Errorf("%q: got %v, want %s", text, problems, want)
		}
		if validate(t, text) == nil {
			t.Errorf("the JSON Schema accepts %q", text)
		}
	}
}

func TestFaultsThatNoSchemaSees(t *testing.T) {
	for text, want := range map[string]string{
		"log: all\nrules:\n\ta: {}":                                ":3: not valid YAML",
		"log: all\nlog: off":                                       `:2: "log" is given twice`,
		"rules:\n  a: {type: pre_use_bash, pattern: \"\\brm\"}":    ":2: the pattern holds a control character",
		"rules:\n  a:\n    type: pre_use_bash\n    pattern: !rm x": ":4: YAML reads the leading",
		"default_rules: ['gti.*']":                                 `did you mean "git.*"?`,
		"rules: &a {<<: *a}":                                       "merges that expand too far",
	} {
		problems := load(t, "config.yml", text).Problems
		if len(problems) == 0 || !strings.Contains(problems[0].Error(), want) {
			t.Errorf("%q: got %v, want %s", text, problems, want)
		}
	}
}

func TestEveryLengthOfTimeHasOneSyntax(t *testing.T) {
	for text, want := range map[string]time.Duration{"1h30m": 90 * time.Minute, "2min": 2 * time.Minute, "1d": 24 * time.Hour} {
		settings := "undo: {keep: " + text + "}\njudge: {timeout: " + text + "}"
		source := load(t, "config.yml", settings)
		if source.File.Undo.Keep != want || source.File.Judge.Timeout != want || validate(t, settings) != nil {
			t.Errorf("%s is not read as %s: %v, %v", text, want, source.Problems, validate(t, settings))
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	for name, clean := range map[string]string{
		"config.yml": "profile: strict\nrules:\n  a:\n    type: pre_use_bash\n    action: deny\n    pattern: 'x$'\n    message: No.\n",
		"rules.toml": "version = 1\n[[rules]]\nmatcher = \"Bash|File\"\nregex = 'x$'\nmessage = \"No.\"\n",
	} {
		meaning := func(text string) (parts []any) {
			source := load(t, name, text)
			for _, r := range source.File.Rules {
				parts = append(parts, r.ID, r.Type, *r.Action, r.Message, r.Patterns[0].Text)
			}
			return append(parts, source.File.Profile, source.Problems)
		}
		for _, saved := range []string{
			"\uFEFF" + clean, strings.ReplaceAll(clean, "\n", "\r\n"), "\n" + strings.ReplaceAll(clean, "\n", "  \n\n"), strings.TrimSpace(clean),
			strings.NewReplacer("deny", "Deny", "strict", "STRICT", "action", "Action", "Bash|File",
				"bash | FILE").Replace(clean),
		} {
			if got, want := meaning(saved), meaning(clean); !reflect.DeepEqual(got, want) {
				t.Errorf("%q reads as %v, want %v", saved, got, want)
			}
		}
	}
}
