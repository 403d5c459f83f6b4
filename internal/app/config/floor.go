package config

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/detectors"
	"github.com/shellbrake/shellbrake/internal/app/schema"
)

// SystemPolicyFile is where an organisation puts its policy. No variable moves it, since a developer could set one.
func SystemPolicyFile() string {
	switch runtime.GOOS {
	case "darwin":
		return "/Library/Application Support/shellbrake/policy.yml"
	case "windows":
		return `C:\ProgramData\shellbrake\policy.yml`
	}
	return "/etc/shellbrake/policy.yml"
}

// floor is a policy file on its own. Each call is judged by it a second time, with nothing from the other files,
// the flags or the conversation, so there is no key or combination of keys by which those could lift it.
type floor struct {
	source *Source
	policy *Policy
}

func newFloor(s *Source) floor {
	p := merge([]*Source{s}, nil)
	// What a broken file was meant to name is not known, so it holds every rule that is on by default.
	p.isFloor, p.onlyNamed = true, s.isSound()
	return floor{s, p}
}

// decide returns the verdicts that nothing may lift.
func (f floor) decide(subject Subject, options detectors.Options) Decision {
	options.Profile = ""
	d := f.policy.Decide(subject, options)
	for i := range d.Verdicts {
		d.Verdicts[i].LockedBy, d.Verdicts[i].lockedAt = f.source.Path, d.Verdicts[i].Action
	}
	return d
}

// reportsHiding is true of the rules that ask about a command which is hidden from the other rules.
func reportsHiding(builtin *catalog.Rule) bool {
	return builtin.ID == "opaque.unchecked" || builtin.ID == "opaque.unknown-wrapper"
}

// locks reports whether a policy file holds a built-in rule. Locking any rule locks those that report hiding.
func (p *Policy) locks(builtin *catalog.Rule) bool {
	return p.names(builtin) || reportsHiding(builtin) && len(p.Rules)+len(p.overrides)+len(p.selection) > 0
}

// names reports whether the files mention a built-in rule.
func (p *Policy) names(builtin *catalog.Rule) bool {
	return slices.ContainsFunc(p.selection, func(pattern string) bool { return Selects(pattern, builtin) }) ||
		slices.ContainsFunc(p.overrides, func(o override) bool { return Selects(o.ID, builtin) })
}

// withoutFixed returns a file less the settings that an earlier policy file has given, and that have no stricter value.
func withoutFixed(s *Source, floors []floor) schema.File {
	file := s.File
	for _, f := range floors {
		if f.source == s {
			break
		}
		if f.source.File.Disposable != nil {
			file.Disposable = nil
		}
		if f.source.File.ReadOnly != nil {
			file.ReadOnly = nil
		}
		if f.source.File.Judge != nil {
			file.Judge = nil
		}
	}
	return file
}

// raiseTo makes the settings at least as strict as a policy file's.
func (p *Policy) raiseTo(f floor) {
	file := f.source.File
	if len(f.source.Problems) > 0 {
		file.Profile, file.AutoApprove = stricter(catalog.Standard, file.Profile), new(false)
		file.Log = fullerLog("stops", file.Log)
	}
	if file.Profile != "" {
		p.lowestProfile = stricter(cmp.Or(p.lowestProfile, file.Profile), file.Profile)
	}
	if file.Log != "" {
		p.Log = fullerLog(p.Log, file.Log)
	}
	if file.AutoApprove != nil && !*file.AutoApprove {
		p.AutoApprove = false
	}
	if file.ProtectedBranches != nil && p.ProtectedBranches != nil {
		p.ProtectedBranches = slices.Concat(p.ProtectedBranches, file.ProtectedBranches)
	}
}

// stricter returns b if it is stricter than a, and else a. No profile, and git-guardian.sh's, rank as standard.
func stricter(a, b catalog.Profile) catalog.Profile {
	rank := func(p catalog.Profile) int {
		if p == "" || p == catalog.GitGuardian {
			p = catalog.Standard
		}
		return slices.Index([]catalog.Profile{catalog.Undoable, catalog.Relaxed, catalog.Standard, catalog.Strict}, p)
	}
	if rank(b) > rank(a) {
		return b
	}
	return a
}

// fullerLog returns the log level that records more.
func fullerLog(a, b string) string {
	levels := []string{"off", "stops", "all"}
	return levels[max(slices.Index(levels, cmp.Or(a, "stops")), slices.Index(levels, cmp.Or(b, "stops")))]
}

// HasBrokenPolicy reports whether a policy file has a fault.
func (c *Config) HasBrokenPolicy() bool {
	return slices.ContainsFunc(c.floors, func(f floor) bool { return len(f.source.Problems) > 0 })
}

// Lock is what one policy file holds in place.
type Lock struct {
	File string `json:"file"`
	// Settings are keys, and Rules the ids of rules that are on.
	Settings []string `json:"settings"`
	Rules    []string `json:"rules"`
	SHA256   string   `json:"sha256"`
}

func (f floor) hash() string { return fmt.Sprintf("%x", sha256.Sum256(f.source.text)) }

// PolicyHashes returns the SHA-256 of each policy file.
func (c *Config) PolicyHashes() (hashes []string) {
	for _, f := range c.floors {
		hashes = append(hashes, f.hash())
	}
	return hashes
}

// IsOpenToAll reports whether every user of the machine can change or replace the file.
func (l Lock) IsOpenToAll() bool {
	isOpen := func(path string) bool {
		info, err := os.Stat(path)
		return err == nil && info.Mode()&0o002 != 0 && info.Mode()&fs.ModeSticky == 0
	}
	return runtime.GOOS != "windows" && (isOpen(l.File) || isOpen(filepath.Dir(l.File))) // modes mean nothing there
}

// Locks lists what each policy file holds in place.
func (c *Config) Locks() (locks []Lock) {
	for _, f := range c.floors {
		lock := Lock{File: f.source.Path, SHA256: f.hash(), Settings: f.source.File.Settings(), Rules: []string{}}
		for _, rule := range f.rules() {
			lock.Rules = append(lock.Rules, rule.ID)
		}
		locks = append(locks, lock)
	}
	return locks
}

// rules lists the rules that the floor holds. One that approves holds nothing.
func (f floor) rules() []Rule {
	rules := slices.DeleteFunc(f.policy.list(f.policy.profile("")), func(r Rule) bool {
		tightens := func(p Pattern) bool { return p.Action != nil && *p.Action > catalog.Allow }
		return !r.Enabled || r.Action == catalog.Allow && !slices.ContainsFunc(r.Patterns, tightens)
	})
	for i := range rules {
		rules[i].LockedBy = f.source.Path
	}
	return rules
}
