package setup

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/shellbrake/shellbrake/internal/app/agent"
	"github.com/shellbrake/shellbrake/internal/base/argv"
)

// entry is one registered hook, of anyone's.
type entry struct {
	command
	event string
	// group is the handler's matcher group. Where a client has none, it is the handler itself. A plugin has neither.
	group, handler *hujson.Value
	// position counts the event's groups before it, and the group's handlers.
	position [2]int
}

func (e entry) isAsync() bool { return textOf(find(e.handler, "async")) == "true" }

func (e entry) coversAll() bool {
	return slices.Contains([]string{"", "*", ".*"}, textOf(find(e.group, "matcher")))
}

// hookList is the hooks in a client's JSON.
type hookList struct {
	*document
	agent Agent
	// at names the object that holds the events.
	at []string
}

func (a Agent) hooksIn(path string, d *document) hookList {
	if filepath.Base(path) == a.Layout.BareFile {
		return hookList{d, a, nil}
	}
	return hookList{d, a, []string{cmp.Or(a.Layout.Root, "hooks")}}
}

func (h hookList) events() *hujson.Value { return find(&h.root, h.at...) }

func (h hookList) entries() (all []entry) {
	for _, event := range items(h.events()) {
		if h.agent.Layout.Tables || h.agent.Layout.Triggers { // each names its own event
			table := event.value
			name := textOf(cmp.Or(find(table, "event"), find(table, "trigger")))
			all = append(all, h.read(entry{event: name, group: table, handler: table}))
			continue
		}
		for i, group := range items(event.value) {
			handlers := []item{group}
			if nested := find(group.value, "hooks"); nested != nil {
				handlers = items(nested)
			}
			for j, handler := range handlers {
				e := entry{event: event.name, group: group.value, handler: handler.value, position: [2]int{i, j}}
				all = append(all, h.read(e))
			}
		}
	}
	return all
}

func (h hookList) read(e entry) entry {
	text := cmp.Or(textOf(find(e.handler, h.agent.Layout.CommandKey)), textOf(find(e.handler, "command")))
	if h.agent.Layout.Triggers {
		text = textOf(find(e.handler, "action", h.agent.Layout.CommandKey))
	}
	if args := find(e.handler, "args"); args != nil && text != "" {
		text = argv.QuoteIfNeeded(text)
		for _, arg := range items(args) {
			text += " " + argv.QuoteIfNeeded(textOf(arg.value))
		}
	}
	e.command = h.agent.place.readCommand(text)
	return e
}

// check refuses a list whose shape an edit would have to guess at.
func (h hookList) check() error {
	fault := func(node *hujson.Value, cause string) error {
		return fmt.Errorf("line %d: %s", 1+strings.Count(h.text[:node.StartOffset], "\n"), cause)
	}
	events := h.events()
	if events != nil && events.Value.Kind() != '{' {
		return fault(events, quote(h.at[0])+" is not an object")
	}
	for _, member := range items(&h.root) {
		if slices.Contains(h.at, member.name) && member.value != events {
			return fault(events, quote(member.name)+" appears twice; merge the two")
		}
	}
	for _, event := range items(events) {
		if last := find(events, event.name); last != event.value {
			return fault(last, quote(event.name)+" appears twice; merge the two")
		}
		// Some clients keep switches such as "enabled" beside the events.
		isNeeded := slices.ContainsFunc(h.agent.Events, func(e agent.NamedEvent) bool { return e.Name == event.name })
		if isNeeded && event.value.Value.Kind() != '[' {
			return fault(event.value, quote(event.name)+" is not a list")
		}
	}
	return nil
}

// ours returns the first entry in install's own form that gives shellbrake every call of an event,
// or one with no handler.
func (h hookList) ours(event string) entry {
	for _, e := range h.entries() {
		if e.isOurs() && e.event == event && e.coversAll() && find(e.handler, "args") == nil && !e.isAsync() {
			return e
		}
	}
	return entry{}
}

// fields returns the names and JSON values of a handler.
func (h hookList) fields(event agent.NamedEvent, command string, project bool) (fields [][2]string) {
	a, layout := h.agent, h.agent.Layout
	if layout.Typed {
		fields = append(fields, [2]string{"type", `"command"`})
	}
	fields = append(fields, [2]string{layout.CommandKey, quote(a.line(command, event.Event, project))})
	if layout.PowerShellKey != "" && (project || !hasPosixShell) {
		fields = append(fields, [2]string{layout.PowerShellKey, quote(command)})
	}
	if layout.TimeoutKey != "" {
		fields = append(fields, [2]string{layout.TimeoutKey, h.timeoutFor(event)})
	}
	if layout.Before[0] != "" && event.Event == agent.BeforeTool {
		fields = append(fields, layout.Before)
	}
	return fields
}

// timeoutFor returns an event's timeout as JSON. A longer one than is needed is the user's choice.
func (h hookList) timeoutFor(event agent.NamedEvent) string {
	layout := h.agent.Layout
	timeout, _ := strconv.ParseFloat(textOf(find(h.ours(event.Name).handler, layout.TimeoutKey)), 64)
	return strconv.FormatFloat(max(timeout, float64(h.agent.timeout(event.Event)/layout.Tick)), 'f', -1, 64)
}

// register adds a handler for an event, or corrects it where it stands: Codex ties each approval to a position.
func (h hookList) register(event string, fields [][2]string) {
	if h.ours(event).handler != nil {
		for _, field := range fields {
			h.set(h.ours(event).handler, field[0], field[1])
		}
		return
	}
	var members []string
	for _, field := range fields {
		members = append(members, quote(field[0])+":"+field[1])
	}
	group := "{" + strings.Join(members, ",") + "}"
	if h.agent.Layout.Grouped {
		group = `{"hooks":[` + group + "]}"
	}
	if groups := find(h.events(), event); groups != nil {
		h.add(groups, "", group)
	} else {
		h.put(append(slices.Clone(h.at), event), "["+group+"]")
	}
}

// drop removes the entries that fit, and the containers that this leaves empty.
func (h hookList) drop(fits func(entry) bool) {
	for {
		entries := h.entries()
		i := slices.IndexFunc(entries, fits)
		if i < 0 {
			return
		}
		e := entries[i]
		if siblings := find(e.group, "hooks"); len(items(siblings)) > 1 {
			h.remove(siblings, e.handler)
			continue
		}
		h.remove(find(h.events(), e.event), e.group)
		h.prune(append(slices.Clone(h.at), e.event))
	}
}

// jsonHooks edits a JSON file of hooks.
type jsonHooks struct {
	Agent
	path string
}

func (j jsonHooks) parse(text string) (hookList, error) {
	d, err := parseDocument(text)
	if err != nil {
		return hookList{}, err
	}
	hooks := j.hooksIn(j.path, d)
	return hooks, hooks.check()
}

func (j jsonHooks) add(text string, r Request) (string, error) {
	hooks, err := j.parse(text)
	if err != nil {
		return "", err
	}
	command, err := j.command(j.current(hooks.entries()), r)
	if err != nil {
		return "", err
	}
	if j.Layout.Versioned {
		hooks.set(&hooks.root, "version", "1")
	}
	var needed []string
	for _, event := range j.events() {
		hooks.register(event.Name, hooks.fields(event, command, r.Layer == Project))
		group := hooks.ours(event.Name).group
		if j.Layout.Matcher && event.Event == agent.BeforeTool && find(group, "matcher") == nil {
			hooks.set(group, "matcher", `".*"`) // the one spelling of "every tool" that all the readers share
		}
		needed = append(needed, event.Name)
	}
	hooks.drop(func(e entry) bool {
		if e.isOurs() { // a duplicate, or one that is no longer needed
			return !slices.Contains(needed, e.event) || e.handler != hooks.ours(e.event).handler
		}
		return slices.ContainsFunc(r.Replaced, func(p Predecessor) bool { return p.Command == e.text })
	})
	return hooks.String(), nil
}

func (j jsonHooks) remove(text string) (*string, error) {
	hooks, err := j.parse(text)
	if err != nil || !slices.ContainsFunc(hooks.entries(), entry.isOurs) {
		return &text, err
	}
	hooks.drop(entry.isOurs)
	return hooks.rest(j.path), nil
}

// rest returns the text that is left once shellbrake's entries are gone, or nil if the file can go too.
func (h hookList) rest(path string) *string {
	isBare := h.isBare()
	if members := items(&h.root); h.agent.Layout.Versioned || h.agent.Layout.Triggers {
		isBare = len(members) == 1 && members[0].name == "version"
	}
	if target, _ := os.Readlink(path); isBare && target == "" {
		return nil
	}
	return new(h.String())
}

// current returns the line by which shellbrake is now called before a tool, or one that is not ours.
func (a Agent) current(entries []entry) command {
	for _, e := range entries {
		if e.isOurs() && strings.EqualFold(e.event, a.Events[0].Name) {
			return e.command
		}
	}
	return command{program: -1}
}
