package workspace

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/shellbrake/shellbrake/internal/base/paths"
)

// RealPath returns the one name of a path, however it was reached: with its links resolved, and in the letter case
// and Unicode form that the disk has. The part of it that does not exist stays as it is.
func RealPath(path string) string {
	if path == "" {
		return ""
	}
	resolved, err := filepath.EvalSymlinks(path)
	if err != nil {
		return RealEntry(path)
	}
	return respelled(resolved)
}

// RealEntry is RealPath for a folder's entry itself, which is not followed if it is a link.
func RealEntry(path string) string {
	path = filepath.Clean(path)
	dir := filepath.Dir(path)
	if dir == path {
		return path
	}
	return filepath.Join(RealPath(dir), spelling(path, listDir))
}

func respelled(path string) string {
	dir := filepath.Dir(path)
	if dir == path {
		return path
	}
	return filepath.Join(respelled(dir), spelling(path, listDir))
}

// spelling returns a path's last name as its folder lists it. The usual disks of macOS and Windows find a file
// in any letter case, and those of macOS in any Unicode form too.
func spelling(path string, list func(dir string) []string) string {
	dir, name := filepath.Dir(path), filepath.Base(path)
	if !mayBeSpelledOtherwise(dir, name) {
		return name
	}
	if _, err := os.Lstat(path); err != nil {
		return name
	}
	entries := list(dir)
	if slices.Contains(entries, name) {
		return name
	}
	folded := paths.Fold(name)
	i := slices.IndexFunc(entries, func(entry string) bool { return paths.Fold(entry) == folded })
	if i < 0 {
		return name
	}
	return entries[i]
}

// mayBeSpelledOtherwise spares the listing of a folder that minds letter case.
func mayBeSpelledOtherwise(dir, name string) bool {
	if strings.ContainsFunc(name, func(r rune) bool { return r > unicode.MaxASCII }) {
		return true
	}
	other := strings.ToUpper(name)
	if other == name {
		other = strings.ToLower(name)
	}
	_, err := os.Lstat(filepath.Join(dir, other))
	return other != name && err == nil
}

func listDir(dir string) []string {
	entries, _ := os.ReadDir(dir)
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name()
	}
	return names
}
