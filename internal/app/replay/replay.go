// Package replay judges the tool calls of past conversations, by the files as they are today. It changes no state.
package replay

import (
	"slices"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/internal/app/agent"
	"github.com/shellbrake/shellbrake/internal/app/audit"
	"github.com/shellbrake/shellbrake/internal/app/guard"
	"github.com/shellbrake/shellbrake/internal/app/session"
	"github.com/shellbrake/shellbrake/internal/app/transcript"
	"github.com/shellbrake/shellbrake/internal/app/workspace"
)

// Profiles are those that a replay compares, in order of how much they stop.
var Profiles = [...]catalog.Profile{catalog.Strict, catalog.Standard, catalog.Relaxed, catalog.Undoable}

// A Filter narrows a replay.
type Filter struct {
	// Calls picks the calls to judge, whose entries have no verdict yet.
	Calls func(audit.Entry) bool
	// Stops picks the stops to keep.
	Stops func(audit.Entry) bool
}

// Replay gathers the stops of one transcript after another. Deferrals count among them.
type Replay struct {
	// Compares is set if each call is also to be judged under each of Profiles.
	Compares bool
	// Calls counts those that were judged.
	Calls int

	options guard.Options
	filter  Filter
	// stops has those of the configuration in force under the empty profile.
	stops  map[catalog.Profile][]audit.Entry
	guards map[guard.Options]*guard.Guard
	// seen holds the calls and the deferrals so far.
	seen map[string]bool
}

// New returns a replay that has read nothing yet.
func New(options guard.Options, filter Filter) *Replay {
	return &Replay{
		options: options, filter: filter,
		stops: map[catalog.Profile][]audit.Entry{}, guards: map[guard.Options]*guard.Guard{}, seen: map[string]bool{},
	}
}

// Read judges the calls in a transcript.
func (r *Replay) Read(path string) error {
	file, err := workspace.OpenRegular(path)
	if err != nil {
		return err
	}
	defer file.Close()
	return transcript.ToolUses(file, r.judge)
}

// Stops returns those of the configuration in force, oldest first.
func (r *Replay) Stops() []audit.Entry { return r.StopsUnder("") }

// StopsUnder returns those of one of Profiles, oldest first.
func (r *Replay) StopsUnder(profile catalog.Profile) []audit.Entry {
	slices.SortStableFunc(r.stops[profile], func(a, b audit.Entry) int { return a.Time.Compare(b.Time) })
	return r.stops[profile]
}

func (r *Replay) judge(use transcript.ToolUse) {
	tool, err := agent.ReadTool(use.Name, use.Input)
	if err != nil {
		return
	}
	// A resumed conversation repeats the calls of the one before it.
	if use.ID != "" && !r.isFirst(use.ID, use.Input.Raw) {
		return
	}
	g := r.guardFor(use.Dir, r.options.Profile)
	call := audit.Entry{
		Time: use.Time, Agent: string(use.Agent), Session: use.Session, Project: g.Project.Main, Dir: use.Dir,
		Tool: use.Name, Command: guard.Summary(tool),
	}
	if !r.filter.Calls(call) {
		return
	}
	r.Calls++
	result := g.Foresee(tool)
	r.record("", call, result)
	if !r.Compares {
		return
	}
	for _, profile := range Profiles {
		under := result
		if profile != g.Config.ProfileWith(r.options.Profile) {
			under = r.guardFor(use.Dir, profile).Foresee(tool)
		}
		if under.Action < catalog.Defer {
			break // the more lenient ones pass it too
		}
		r.record(profile, call, under)
	}
}

// record adds a call to one profile's list, if it would have been held up.
func (r *Replay) record(profile catalog.Profile, call audit.Entry, result guard.Result) {
	switch {
	case result.Action > catalog.Defer:
		call.Rule = result.Verdicts[0].RuleID
	case result.Action == catalog.Defer:
		// As in the hook, one deferral uses up all that the call has, and they pass from then on in the conversation.
		for _, v := range slices.Backward(result.Verdicts) {
			if v.Action == catalog.Defer && r.isFirst(string(profile), call.Session, result.DeferralKey(v)) {
				call.Rule = v.RuleID
			}
		}
	}
	call.Action = result.Action.String()
	if call.Rule != "" && r.filter.Stops(call) {
		r.stops[profile] = append(r.stops[profile], call.Redacted())
	}
}

func (r *Replay) isFirst(identity ...string) bool {
	key := session.Key(identity...)
	first := !r.seen[key]
	r.seen[key] = true
	return first
}

func (r *Replay) guardFor(dir string, profile catalog.Profile) *guard.Guard {
	options := r.options
	options.Dir, options.Profile = dir, profile
	if r.guards[options] == nil {
		r.guards[options] = guard.New(options)
	}
	return r.guards[options]
}
