package timeline

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
)

// A timeline is found by its project's path. A folder that has none may be a project that was renamed, which its inode
// and its time of birth reveal. It then takes that timeline over, with every path in it respelled.

// home says which folder a timeline is of.
type home struct {
	Root Name `json:"root"`
	identity
}

// identity stays the same when a folder is renamed. The system soon uses an inode again, but not with the same birth.
type identity struct {
	Inode uint64 `json:"inode,omitempty"`
	Born  int64  `json:"born,omitempty"`
}

func (s *Store) homes() (homes []home) {
	entries, _ := os.ReadDir(s.path("projects"))
	for _, entry := range entries {
		var h home
		if readJSON(s.path("projects", entry.Name(), "home"), &h) == nil && fileName(string(h.Root)) == entry.Name() {
			homes = append(homes, h)
		}
	}
	return homes
}

// markHome follows a folder that has been deleted and made again.
func (p project) markHome() error {
	var marked home
	_ = readJSON(p.file("home"), &marked) // it is written below
	now := home{p.root, identityOf(p.root)}
	if marked == now || marked.Root == p.root && now.identity == (identity{}) {
		return nil
	}
	return writeJSON(p.file("home"), now)
}

func (p project) exists() bool { return lstat(Name(p.file("home"))).Type == Regular }

// formerRoot returns the path under which the project's folder has a timeline, or "".
func (p project) formerRoot() Name {
	id := identityOf(p.root)
	for _, h := range p.homes() {
		if h.identity == id && id.Born != 0 && h.Root != p.root {
			return h.Root
		}
	}
	return ""
}

// settle brings a project's timeline to where it is looked for: from the project's former path.
func (p project) settle(ctx context.Context) error {
	if p.exists() || p.formerRoot() == "" {
		return nil
	}
	lock, err := takeLock(ctx, p.path("lock"), true)
	if err != nil {
		return err
	}
	defer func() { _ = lock.Unlock() }()
	former := p.formerRoot()
	if p.exists() || former == "" { // another process was first
		return nil
	}
	old := p.project(former)
	st, err := old.readState()
	if err != nil {
		return err
	}
	events, _, err := old.readLog(st)
	if err != nil {
		return err
	}
	move := func(path Name) Name {
		if Within(path, former) {
			return p.root + Name(strings.TrimPrefix(string(path), string(former)))
		}
		return path
	}
	respell(reflect.ValueOf(st), move)
	respell(reflect.ValueOf(events), move)
	if err := os.MkdirAll(p.dir, 0o700); err != nil {
		return err
	}
	if err := p.replace(st, events); err != nil {
		return err
	}
	if err := p.markHome(); err != nil {
		return err
	}
	return errors.Join(os.Remove(filepath.Join(old.dir, "home")), os.RemoveAll(old.dir))
}

// respell replaces each Name in a value, so that a new field of the format cannot be forgotten.
func respell(v reflect.Value, replace func(Name) Name) {
	switch v.Kind() {
	case reflect.String:
		if v.Type() == reflect.TypeFor[Name]() {
			v.SetString(string(replace(Name(v.String()))))
		}
	case reflect.Pointer:
		respell(v.Elem(), replace)
	case reflect.Slice:
		for i := range v.Len() {
			respell(v.Index(i), replace)
		}
	case reflect.Struct:
		for field, value := range v.Fields() {
			if field.IsExported() || field.Anonymous {
				respell(value, replace)
			}
		}
	case reflect.Map:
		for _, oldKey := range v.MapKeys() {
			key, value := reflect.New(oldKey.Type()).Elem(), reflect.New(v.Type().Elem()).Elem()
			key.Set(oldKey)
			value.Set(v.MapIndex(oldKey))
			respell(key, replace)
			respell(value, replace)
			v.SetMapIndex(oldKey, reflect.Value{})
			v.SetMapIndex(key, value)
		}
	}
}
