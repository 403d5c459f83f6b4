// Package guard is the one way through: a call is parsed, judged by the detectors and the
// configuration, and then weighed against what is remembered and, if it is on, the judge.
package guard

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/detectors"
	"github.com/shellbrake/shellbrake/internal/app/agent"
	"github.com/shellbrake/shellbrake/internal/app/config"
	"github.com/shellbrake/shellbrake/internal/app/message"
	"github.com/shellbrake/shellbrake/internal/app/session"
	"github.com/shellbrake/shellbrake/internal/app/workspace"
)

// Options come from the command line.
type Options struct {
	// Dir is where calls run. It may be relative or empty.
	Dir string
	// Started is the directory that the agent was started in, or "".
	Started string
	// ConfigFile, PolicyFile and Profile may be empty. PolicyFile adds to the system's, and never replaces it.
	ConfigFile, PolicyFile string
	Profile                catalog.Profile
	// Version is the program's, for the log.
	Version string
	// DropIn is set for a binary that goes by git-guardian.sh's name.
	DropIn bool
}

// Guard judges calls in one directory.
type Guard struct {
	Config  *config.Config
	Project workspace.Project
	Store   session.Store
	Facts   *workspace.Workspace
	// TidyCommand, if set, is started in the background to call Tidy.
	TidyCommand []string

	dir     string
	given   Options
	options detectors.Options
}

// New finds the project and reads the configuration.
func New(o Options) *Guard {
	g := &Guard{Store: session.Open(), Facts: workspace.New(), dir: absolute(o.Dir), given: o}
	home, _ := os.UserHomeDir()
	if o.Started != "" {
		o.Started = absolute(o.Started)
	}
	if o.ConfigFile != "" {
		o.ConfigFile = absolute(o.ConfigFile)
	}
	policyFiles := []string{config.SystemPolicyFile()}
	if o.PolicyFile != "" {
		policyFiles = append(policyFiles, absolute(o.PolicyFile))
	}
	g.Project = g.Facts.FindProject(g.dir, o.Started)
	g.Config = config.Load(config.Lookup{
		Home: home, Project: g.Project, Started: o.Started, Explicit: o.ConfigFile, PolicyFiles: policyFiles,
		Facts: g.Facts, Store: g.Store,
	})
	g.options = detectors.Options{Home: home, Project: g.Project.Root, TempDir: os.TempDir(), Profile: o.Profile}
	g.options.Facts = g.Facts
	if o.DropIn && o.Profile == "" {
		g.options.Profile = catalog.GitGuardian
	}

	g.options.Guarded = []string{g.Store.Dir}
	if binary, err := os.Executable(); err == nil {
		g.options.Guarded = append(g.options.Guarded, binary)
	}
	if filepath.IsAbs(os.Args[0]) { // the hook entry may name a link to the binary, and fails without it
		g.options.Guarded = append(g.options.Guarded, os.Args[0])
	}
	for _, source := range g.Config.Sources {
		if !source.Layer.InProject() {
			g.options.Guarded = append(g.options.Guarded, absolute(source.Path))
		}
	}
	for _, settings := range agent.MovedSettings() {
		g.options.AgentSettings = append(g.options.AgentSettings, absolute(settings))
	}
	return g
}

func absolute(path string) string {
	if resolved, err := filepath.Abs(path); err == nil {
		return resolved
	}
	return "" // the working directory is gone, which leaves it unknown
}

// Undo returns the safety net's settings. Under git-guardian.sh's name it is off unless a file switches it on.
func (g *Guard) Undo() config.Undo {
	settings := g.Config.Undo()
	settings.Enabled = settings.Enabled && (settings.EnabledSet || !g.given.DropIn)
	return settings
}

// Result is the verdict on a call.
type Result struct {
	message.Outcome
	// Saved is set if stops have become warnings, because what they protect is saved.
	Saved bool
}

func (g *Guard) result(d config.Decision, tool agent.Tool) Result {
	return Result{Outcome: message.Outcome{Decision: d, Tool: tool, Facts: g.Facts}}
}

// Check judges a call by the rules alone. It changes no state.
func (g *Guard) Check(tool agent.Tool) Result { return g.check(tool, g.options) }

func (g *Guard) check(tool agent.Tool, options detectors.Options) Result {
	g.Facts.ResetGit() // each call has its own time for git, however many one process judges
	return g.result(g.Config.Decide(g.subject(tool), options), tool)
}

// CheckBy is Check under one policy, trusted or not.
func (g *Guard) CheckBy(policy *config.Policy, tool agent.Tool) Result {
	return g.result(policy.Decide(g.subject(tool), g.options), tool)
}

// Shell returns the call that runs a command.
func Shell(command string) agent.Tool {
	return agent.Tool{Name: "Bash", Kind: agent.Shell, Command: command}
}

// IsReadOnly reports whether a call is known to change nothing.
func (r Result) IsReadOnly() bool {
	switch r.Tool.Kind {
	case agent.Shell:
		return r.Report.ReadOnly()
	case agent.Files:
		writes := func(use agent.FileUse) bool { return use.Access.Writes() }
		return len(r.Tool.Uses) > 0 && !slices.ContainsFunc(r.Tool.Uses, writes)
	case agent.Harmless:
		return true
	default:
		return false
	}
}
