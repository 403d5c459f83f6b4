package setup

import (
	"cmp"
	"strings"
	"unicode"

	"github.com/tailscale/hujson"

	"github.com/shellbrake/shellbrake/internal/app/agent"
)

// shellbrake reads settings more leniently than the clients do, so that it can mend and remove its entries.
// This file finds the entries that it can read and a client would not load.

// checkLoaded reports whether the client's own code would load a hook, and says why if not.
func (x *exam) checkLoaded(hook registration) bool {
	s := hook.source
	if s.document == nil {
		return true
	}
	if cause := cmp.Or(x.syntaxFault(s), x.listFault(s), x.ownFault(s)); cause != "" {
		fix := "Correct that in the file."
		if withoutFallback(hook.text) != hook.text && x.Layout.Plain { // an earlier version's entry
			fix = x.reinstall(s)
		}
		x.report(Failed, fix, "%s loads no hook from %s, because it has %s", x.Title, s.path, cause)
		return false
	}
	if cause := x.entryFault(hook.entry); cause != "" {
		x.report(Failed, "Correct that in the file.", "%s skips shellbrake's entry in %s, which is %s", x.Title, s.path, cause)
		return false
	}
	return true
}

func (x *exam) syntaxFault(s source) string {
	hasTrailingComma := false
	for node := range s.root.All() {
		if all := items(node); len(all) > 0 && s.comma(all[len(all)-1].value) >= 0 {
			hasTrailingComma = true
		}
	}
	switch {
	case x.Tested == "": // nobody has tried what it makes of such a file
	case hasTrailingComma:
		return "a comma before a closing bracket"
	case !s.root.IsStandard() && !x.Loader.Comments:
		return "comments"
	case s.mark != "" && !x.Loader.ByteOrderMark:
		return "a byte order mark"
	}
	return ""
}

// listFault finds a flaw, in anyone's entry, for which the client drops the file.
func (x *exam) listFault(s source) string {
	hooks := x.hooksIn(s.path, s.document)
	for _, event := range items(hooks.events()) {
		if x.Loader.DropsFile&agent.EventNoList != 0 && x.isEvent(event.name) && event.value.Value.Kind() != '[' {
			return "no list for " + quote(event.name)
		}
	}
	for _, e := range hooks.entries() {
		isSpared := !x.isEvent(e.event) || x.Loader.SparesOtherEvents && e.event != x.Events[0].Name
		if flaw := x.flawAmong(x.Loader.DropsFile, e); flaw != "" && !isSpared {
			return "an entry for " + e.event + " " + flaw
		}
	}
	return ""
}

// isEvent tells an event from the switches and records that some clients keep beside them, by its first letter's case.
func (x *exam) isEvent(name string) bool {
	isCapitalised := func(name string) bool { return strings.IndexFunc(name, unicode.IsUpper) == 0 }
	return isCapitalised(name) == isCapitalised(x.Events[0].Name)
}

func (x *exam) ownFault(s source) string {
	if x.Loader.Refuses == nil {
		return ""
	}
	return x.Loader.Refuses(s.settings())
}

func (x *exam) entryFault(e entry) string {
	kind := cmp.Or(textOf(find(e.handler, "type")), "command")
	switch name := x.Events[0].Name; {
	case e.event != name && e.event != x.Loader.OtherSpelling:
		return "under " + quote(e.event) + " and not " + quote(name)
	case x.Layout.Triggers && textOf(find(e.handler, "enabled")) == "false":
		return "not enabled"
	case kind != "command":
		return "of the type " + quote(kind) + ` and not "command"`
	case agent.IsBrokenMatcher(textOf(find(e.group, "matcher"))):
		return "one whose matcher is not a regular expression"
	}
	if flaw := x.flawAmong(x.Loader.SkipsEntry, e); flaw != "" {
		return "one " + flaw
	}
	return ""
}

// flawAmong words the first flaw of a set that an entry has, or returns "".
func (x *exam) flawAmong(flaws agent.Flaws, e entry) string {
	isOtherThan := func(kind hujson.Kind, value *hujson.Value) bool { return value != nil && value.Value.Kind() != kind }
	isInGroup, kind, matcher := e.group != e.handler, textOf(find(e.handler, "type")), find(e.group, "matcher")
	switch {
	case flaws&agent.Misnested != 0 && isInGroup && !x.Layout.Grouped:
		return `with "hooks" around it`
	case flaws&agent.Misnested != 0 && !isInGroup && x.Layout.Grouped:
		return `with no "hooks" around it`
	case flaws&agent.NoType != 0 && kind == "":
		return `with no "type"`
	case flaws&agent.NoCommand != 0 && cmp.Or(kind, "command") == "command" && e.text == "":
		return "with no command"
	case flaws&agent.TimeoutNoNumber != 0 && isOtherThan('0', find(e.handler, x.Layout.TimeoutKey)):
		return "whose timeout is not a number"
	case flaws&agent.MatcherNoText != 0 && isOtherThan('"', matcher):
		return "whose matcher is not text"
	case flaws&agent.MatcherEmpty != 0 && matcher != nil && textOf(matcher) == "":
		return "whose matcher is empty"
	}
	return ""
}
