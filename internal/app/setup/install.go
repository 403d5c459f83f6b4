package setup

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// editor puts shellbrake's part into the text of one file, and takes it out.
type editor interface {
	// add returns the text with shellbrake's part as it should be. A missing file has an empty text.
	add(text string, r Request) (string, error)
	// remove returns the text without that part, or nil if the part was all that it held.
	remove(text string) (*string, error)
}

// part is a file that install writes or edits.
type part struct {
	path string
	editor
}

// parts lists the files for a hook that is in a given file. That one comes last, so that a client never finds it alone.
func (a Agent) parts(file string) (all []part) {
	for _, companion := range a.Companions {
		all = append(all, part{filepath.Join(filepath.Dir(file), companion.Name), fixedFile{companion.Text}})
	}
	if a.Enable.File != "" {
		path := filepath.Join(a.dir, a.Enable.File)
		all = append(all, part{path, enabling{path, strings.Split(a.Enable.Key, ".")}})
	}
	switch {
	case a.Plugin != "":
		return append(all, part{file, pluginFile{a}})
	case a.Layout.Tables:
		return append(all, part{file, tomlHooks{a, file}})
	case a.Layout.Triggers:
		return append(all, part{file, triggerHooks{a, file}})
	}
	return append(all, part{file, jsonHooks{a, file}})
}

// Install plans to register the hook. The changes are to be applied in order.
func (a Agent) Install(r Request) ([]Change, error) {
	if r.Layer == Managed { // any user may switch the judge on, and cannot then make room for it in the entry
		policy := *a.place.Policy
		policy.Judge.Enabled = true
		a.place.Policy = &policy
	}
	scope, dir := a.scope(r.Layer)
	if file := filepath.Join(dir, scope.File); file != a.File(r.Layer) && len(a.eventsIn(file)) > 0 {
		return nil, fmt.Errorf("an event's hooks in %s silence those in %s; move them all into one",
			file, a.File(r.Layer))
	}
	changes, err := a.place.carry(r.Replaced, r.Layer)
	if err != nil {
		return nil, err
	}
	for _, p := range a.parts(a.File(r.Layer)) {
		file, err := read(p.path)
		if err != nil {
			return nil, err
		}
		installed, err := p.add(content(file.before), r)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", p.path, err)
		}
		if !same(&installed, file.before) {
			file.after = &installed
			changes = append(changes, a.keepReceipt(p, file, r.Layer), file)
		}
	}
	return changes, nil
}

// Uninstall plans to take the hook out. It returns nothing if the hook is not there.
func (a Agent) Uninstall(layer Layer) (changes []Change, err error) {
	scope, dir := a.scope(layer)
	parts := a.parts(filepath.Join(dir, scope.File))
	if scope.Shadowed != "" {
		parts = append(parts, a.parts(filepath.Join(dir, scope.Shadowed))...)
	}
	for _, p := range slices.Backward(parts) {
		file, err := read(p.path)
		if err != nil {
			return nil, err
		}
		if file.before == nil {
			continue
		}
		rest, err := p.remove(*file.before)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", p.path, err)
		}
		if !same(rest, file.before) {
			original := a.original(p, file)
			file.after, file.prune = (*string)(original.Text), original.Created
			changes = append(changes, file, a.place.receiptFile(p.path))
		}
	}
	return changes, nil
}
