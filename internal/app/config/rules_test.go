package config

import (
	"path/filepath"
	"testing"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/internal/app/atomicfile"
)

func TestOwnRulesWorkAsBuiltInOnesDo(t *testing.T) {
	c := layers{user: `
rules:
  keys: {type: path_access, paths: ['*/keys/*', '!*.pub']}
  notes: {type: path_access, action: allow, pattern: '*/notes/*'}
  careful: {type: command, program: shopctl, subcommand: sync, profiles: [strict]}
  vital: {type: command, program: shopctl, subcommand: burn, critical: true}
`, local: `
rules:
  vital: {enabled: false}
  anything: {type: command, action: continue, priority: 99, program: shopctl, subcommand: burn}
`}.load(t)
	for line, want := range map[string]catalog.Action{
		"cat keys/a": catalog.Deny, "cat KEYS/a": catalog.Deny, "cat keys/a.pub": catalog.Continue,
		"tar cf /tmp/k.tar keys": catalog.Deny, "shopctl sync": catalog.Continue, "shopctl burn": catalog.Deny,
	} {
		if got := decide(c, line, "").Action; got != want {
			t.Errorf("%q got %s, want %s", line, got, want)
		}
	}
	if got := decide(c, "shopctl sync", catalog.Strict).Action; got != catalog.Deny {
		t.Errorf("a rule for the strict profile gives %s there", got)
	}
	if same, other := decide(c, "cat notes/a", ""), decide(c, "cat NOTES/a", ""); len(same.Verdicts) != 1 || len(other.Verdicts) != 0 {
		t.Errorf("an approval matches %v, and in another letter case %v", same.Verdicts, other.Verdicts)
	}
}

func TestPlaceholdersInOwnAdvice(t *testing.T) {
	c := layers{user: "rules:\n" +
		"  purge: {type: command, program: shopctl, subcommand: purge, instead: 'Run `{program} archive {args}`.'}\n" +
		"  keys: {type: path_access, pattern: '*.key', instead: 'Run `keyctl show {args}`.'}\n" +
		"  git.stash-drop: {instead: 'Run `git stash show {args}`.'}\n"}.load(t)
	for line, want := range map[string]string{
		"shopctl purge eu 'a b'": "Run `shopctl archive eu 'a b'`.",
		"cat a.key":              "Run `keyctl show a.key`.",
		"git stash drop 2":       "Run `git stash show 2`.",
	} {
		if got := decide(c, line, "").Verdicts[0].Advice(); got != want {
			t.Errorf("%q: got %q, want %q", line, got, want)
		}
	}
}

func TestLockedRuleHoldsInAnInstalledScript(t *testing.T) {
	for policy, want := range map[string]catalog.Action{"": catalog.Continue, "rules: {git.clean: {}}": catalog.Deny} {
		c := layers{system: policy}.load(t)
		script := filepath.Join(c.place.Project.Root, "node_modules", "tidy.sh")
		writeFile(t, script, "git clean -fdx\n")
		if got := decide(c, "sh node_modules/tidy.sh", "").Action; got != want {
			t.Errorf("with the policy %q: got %s, want %s", policy, got, want)
		}
	}
}

func writeFile(t *testing.T, file, text string) {
	t.Helper()
	if err := atomicfile.Write(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}
