package setup

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// triggerHooks edits a JSON file whose "hooks" are a list, in which each entry has a trigger and an action.
type triggerHooks struct {
	Agent
	path string
}

func (t triggerHooks) parse(text string) (hookList, error) {
	d, err := parseDocument(text)
	if err != nil {
		return hookList{}, err
	}
	hooks := t.hooksIn(t.path, d)
	if list := hooks.events(); list != nil && list.Value.Kind() != '[' {
		return hookList{}, errors.New(`"hooks" is not a list`)
	}
	return hooks, nil
}

func (t triggerHooks) add(text string, r Request) (string, error) {
	hooks, err := t.parse(text)
	if err != nil {
		return "", err
	}
	command, err := t.command(t.current(hooks.entries()), r)
	if err != nil {
		return "", err
	}
	hooks.set(&hooks.root, "version", `"v1"`)
	if hooks.events() == nil {
		hooks.put(hooks.at, "[]")
	}
	for _, event := range t.events() {
		line := quote(t.line(command, event.Event, r.Layer == Project))
		if hooks.ours(event.Name).handler == nil {
			hooks.add(hooks.events(), "", fmt.Sprintf(`{"name":%s,"trigger":%s,"action":{"type":"command"}}`,
				quote("shellbrake-"+strings.ToLower(event.Name)), quote(event.Name)))
			list := items(hooks.events())
			hooks.set(find(list[len(list)-1].value, "action"), t.Layout.CommandKey, line)
		}
		hooks.set(find(hooks.ours(event.Name).handler, "action"), t.Layout.CommandKey, line)
		timeout := hooks.timeoutFor(event)
		hooks.set(hooks.ours(event.Name).handler, t.Layout.TimeoutKey, timeout)
	}
	return hooks.String(), nil
}

func (t triggerHooks) remove(text string) (*string, error) {
	hooks, err := t.parse(text)
	if err != nil || !slices.ContainsFunc(hooks.entries(), entry.isOurs) {
		return &text, err
	}
	for {
		entries := hooks.entries()
		i := slices.IndexFunc(entries, entry.isOurs)
		if i < 0 {
			hooks.prune(hooks.at)
			return hooks.rest(t.path), nil
		}
		hooks.remove(hooks.events(), entries[i].handler)
	}
}
