package setup

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/shellbrake/shellbrake/internal/app/session"
)

// receipt is the way back from an install. It is kept where removing the hook's entries would not be the
// whole way (for a list that was empty before, a new folder or a replaced predecessor), and for every project.
type receipt struct {
	// Text is the file before the install, or nil if there was none. It holds while the file hashes to Installed.
	Text      *verbatim `json:"text"`
	Installed string    `json:"installed"`
	Created   []string  `json:"created"`
	// Project is the project whose file it is, if any.
	Project string `json:"project,omitempty"`
}

// verbatim is text that JSON would mangle where it is not UTF-8, and so holds in Go's quotes.
type verbatim string

func (v *verbatim) MarshalText() ([]byte, error) { return strconv.AppendQuote(nil, string(*v)), nil }

func (v *verbatim) UnmarshalText(quoted []byte) error {
	text, err := strconv.Unquote(string(quoted))
	*v = verbatim(text)
	return err
}

func (p Machine) receiptDir() string { return filepath.Join(p.Store.Dir, "v1", "installs") }

// receiptFile is the receipt for a file, as a change that would remove it.
func (p Machine) receiptFile(path string) Change {
	dir := p.receiptDir()
	file, _ := read(filepath.Join(dir, session.Key(path))) // without it, the entries can still be removed
	file.IsReceipt, file.mode, file.after = true, 0o600, nil
	file.prune = []string{dir, filepath.Dir(dir), p.Store.Dir}
	return file
}

// original returns what a file was before shellbrake came into it.
func (a Agent) original(p part, file Change) receipt {
	var r receipt
	err := json.Unmarshal([]byte(content(a.place.receiptFile(p.path).before)), &r)
	if err != nil || r.Installed != session.Key(content(file.before)) {
		r.Text = (*verbatim)(p.without(file.before))
	}
	for dir := filepath.Dir(p.path); !exists(dir); dir = filepath.Dir(dir) {
		r.Created = append(r.Created, dir)
	}
	return r
}

// without is remove for a text that is known to parse, or is missing.
func (p part) without(text *string) *string {
	if text == nil {
		return nil
	}
	rest, err := p.remove(*text)
	if err != nil {
		return text
	}
	return rest
}

func (a Agent) keepReceipt(p part, file Change, layer Layer) Change {
	r, kept := a.original(p, file), a.place.receiptFile(p.path)
	switch layer {
	case Managed: // sudo may keep the user's home, where a folder of root's would lock the hook out of its state
		return kept
	case Project:
		r.Project = a.place.Project
	case User:
	}
	if layer == Project || len(r.Created) > 0 || !same((*string)(r.Text), p.without(file.after)) {
		r.Installed = session.Key(*file.after)
		data, _ := json.Marshal(r) // strings always encode
		kept.after = new(string(data))
	}
	return kept
}

// Projects lists this project, and the others in which install has registered the hook.
func (p Machine) Projects() []string {
	projects := []string{p.Project}
	files, _ := os.ReadDir(p.receiptDir()) // there may be none
	for _, file := range files {
		var r receipt
		data, _ := os.ReadFile(filepath.Join(p.receiptDir(), file.Name()))
		if json.Unmarshal(data, &r) == nil && r.Project != "" && !slices.Contains(projects, r.Project) {
			projects = append(projects, r.Project)
		}
	}
	slices.Sort(projects[1:])
	return projects
}
