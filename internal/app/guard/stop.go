package guard

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/internal/app/agent"
	"github.com/shellbrake/shellbrake/internal/app/config"
	"github.com/shellbrake/shellbrake/internal/app/redact"
	"github.com/shellbrake/shellbrake/internal/app/session"
	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/parse"
)

// rememberedRule objects because of an earlier stop, so a retry can bring it up although nothing has changed.
const rememberedRule = "files.delete-piecemeal"

// Stops returns the verdicts that keep the call from running until the person agrees.
func (r Result) Stops() []config.Verdict {
	end := slices.IndexFunc(r.Verdicts, func(v config.Verdict) bool { return v.Action < catalog.Ask })
	if end < 0 {
		return r.Verdicts
	}
	return r.Verdicts[:end]
}

// ownStops leaves out the stops that only echo an earlier one, unless there are no others.
func (r Result) ownStops() []config.Verdict {
	own := slices.DeleteFunc(slices.Clone(r.Stops()), func(v config.Verdict) bool { return v.RuleID == rememberedRule })
	if len(own) == 0 {
		return r.Stops()
	}
	return own
}

// exactHash identifies the whole call, in its directory.
func (h *Hook) exactHash() string { return session.Hash(h.content(), h.dir) }

// stopHash identifies what a code lets through: the stops, and every command up to the last of them, since those
// decide what it acts on. What comes later and is not stopped, such as `| tail`, is free to change.
func (h *Hook) stopHash(r Result) string {
	stops := r.ownStops()
	if len(stops) == 0 || r.Tool.Kind != agent.Shell {
		return h.exactHash()
	}
	places := map[string]int{} // by source, since another policy may have parsed the line for itself
	for i, c := range r.Line.Commands {
		places[c.Source] = i + 1
	}
	var parts []string
	end := 0
	for _, v := range stops {
		if v.Command == nil || v.Command.Kind > parse.Query || places[v.Command.Source] == 0 {
			return h.exactHash() // the stop is not about one command that was understood
		}
		end = max(end, places[v.Command.Source])
		parts = append(parts, session.Hash(v.RuleID, v.Path(), r.TargetOf(v), describe(v.Command, v.Finding == nil)))
	}
	slices.Sort(parts)
	for _, c := range r.Line.Commands[:end] {
		parts = append(parts, describe(c, false))
	}
	return session.Hash(append(parts, h.dir)...)
}

// describe spells out all that decides what a command does. Where its output goes is a part of that only on request.
func describe(c *parse.Command, withOutput bool) string {
	environment, _ := c.Environ()
	parts := slices.Concat([]string{c.Dir, c.Input}, environment, argv.Texts(c.Words))
	words := slices.Clone(c.Words)
	for _, redirect := range c.Redirects {
		if redirect.Op == "<" || withOutput && redirect.Target.Text != os.DevNull {
			parts, words = append(parts, redirect.Op+redirect.Target.Text), append(words, redirect.Target)
		}
	}
	for _, word := range words {
		if !hole.None(word.Text) && word.End <= len(c.Source) { // "$A" and "$B" are unknown, but not the same
			parts = append(parts, c.Source[word.Start:word.End])
		}
	}
	return fmt.Sprintf("%q", parts)
}

// spendGrant reports whether the person has allowed this call with a code, and uses that up.
func (h *Hook) spendGrant(r Result) bool {
	if r.IsFinal() {
		return false
	}
	hash := h.stopHash(r)
	spent, _ := once(h, "grant "+hash, func() (bool, error) {
		if !h.Store.Spend(hash) {
			return false, nil
		}
		h.conversation.Drop(h.key(), session.Stopped, session.Asked)
		return true, nil
	})
	return spent
}

// offerCode records a stop for `shellbrake allow`. It returns the code, or "" if there can be none.
func (h *Hook) offerCode(r Result) string {
	if r.IsFinal() {
		return ""
	}
	stop := h.identity()
	stop.Hash, stop.Session, stop.Note = h.stopHash(r), h.Call.Session, h.key()
	stop.Project = h.Project.Root
	if h.Call.Kind != agent.Shell { // the input may be a whole file, of secrets in no known form
		stop.Call = h.Call.Name + " " + strings.TrimPrefix(Summary(h.Call.Tool), h.Call.Name+" ")
	}
	const longest = 16_000
	stop.Call = redact.Secrets(h.withoutOwnSecrets(stop.Call[:min(len(stop.Call), longest)]))
	for _, v := range r.ownStops() {
		if !slices.Contains(stop.Rules, v.RuleID) {
			stop.Rules = append(stop.Rules, v.RuleID)
		}
	}
	var err error
	stop.Exceptions, err = h.exceptions(r)
	if err != nil {
		stop.NoException = err.Error()
	}
	code, err := once(h, "code "+stop.Hash, func() (string, error) { return h.Store.Offer(stop) })
	if err != nil {
		return ""
	}
	return code
}

// remember notes a stop for later calls, and gives its reason a code that lets it through.
func (h *Hook) remember(r Result, a answer) {
	a.reasons[0].Code = h.offerCode(r)

	// A verdict stands even if it cannot be remembered.
	var doomed []string
	for _, v := range r.Stops() {
		if v.Finding != nil && h.Call.Session != "" {
			doomed = append(doomed, v.Finding.Deletes()...)
		}
	}
	if len(doomed) > 0 {
		_ = h.conversation.Put(session.Stopped, h.key(), doomed...)
	}
	if policy := h.Config.Confirmed(); policy.AutoApprove || policy.Judge.Enabled {
		h.conversation.Drop(h.key(), session.Safe)
		if a.action == catalog.Ask {
			_ = h.conversation.Put(session.Asked, h.key(), a.text())
		}
	}
}
