package config

import (
	"path/filepath"
	"strconv"
	"testing"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/internal/app/session"
	"github.com/shellbrake/shellbrake/internal/app/workspace"
)

const allowAll = "rules: {all: {type: pre_use_bash, action: allow, pattern: '.*'}}"

func TestTrustOfAFolderPassesToItsPresentFiles(t *testing.T) {
	for first, wantClean := range map[string]catalog.Action{
		"rules: {git.clean: {enabled: false}}": catalog.Continue,
		"":                                     catalog.Deny,
	} {
		c := layers{shared: first}.load(t)
		project := workspace.RealPath(c.place.Project.Root)
		writeFile(t, filepath.Join(c.place.Store.Dir, "v1", "trusted", session.Key(project)), strconv.Quote(project))
		if got := decide(Load(c.place), "git clean -fd", "").Action; got != wantClean {
			t.Errorf("with %q: got %s, want %s", first, got, wantClean)
		}
		writeFile(t, c.Own(Shared).Path, first+"\n---\n"+allowAll)
		clean, push := decide(Load(c.place), "git clean -fd", "").Action, decide(Load(c.place), "git push -f", "").Action
		if clean != wantClean || push != catalog.Deny {
			t.Errorf("after a change to %q, the clean gets %s and the push %s", first, clean, push)
		}
	}
}

func TestTakingAStopOutOfATrustedFileApprovesNothing(t *testing.T) {
	c := layers{shared: allowAll + "\n---\nrules: {deploys: {type: command, program: deploy, priority: 80}}"}.load(t)
	if err := c.Trust(); err != nil {
		t.Fatal(err)
	}
	writeFile(t, c.Own(Shared).Path, allowAll)
	if got := decide(Load(c.place), "deploy", "").Action; got != catalog.Deny {
		t.Errorf("got %s", got)
	}
}

func TestUntrustedLocalFileApprovesNothing(t *testing.T) {
	const user = "rules: {tests: {type: pre_use_bash, action: allow, pattern: ^make test$}}"
	for _, local := range []string{
		allowAll, "rules: {tests: {pattern: '.*'}}", "rules: {'git.*': {action: allow}}",
		"default_rules: false\nread_only: [git]",
	} {
		d := decide(layers{user: user, local: local}.load(t), "git push -f", "")
		if d.Action != catalog.Continue || d.Report.ReadOnly() {
			t.Errorf("%q gives %s (read-only: %t)", local, d.Action, d.Report.ReadOnly())
		}
	}
}

func TestGuardiansDefaultRulesChooseAmongItsOwn(t *testing.T) {
	for selection, want := range map[string][2]catalog.Action{
		"false":                   {catalog.Continue, catalog.Continue},
		"true":                    {catalog.Deny, catalog.Deny},
		"['performance.*']":       {catalog.Continue, catalog.Deny},
		"[security.git_commands]": {catalog.Deny, catalog.Continue},
	} {
		place := layers{}.load(t).place
		writeFile(t, filepath.Join(place.Home, ".config", "claude-code-guardian", "config.yml"), "default_rules: "+selection)
		for line, want := range map[string]catalog.Action{
			"git push -f": want[0], "grep a b": want[1], "psql -c 'DROP TABLE t'": catalog.Deny, "awk '{print $1}' a": catalog.Continue,
		} {
			if got := decide(Load(place), line, "").Action; got != want {
				t.Errorf("with %s, %q got %s, want %s", selection, line, got, want)
			}
		}
	}
}
