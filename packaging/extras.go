package main

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/glob"
)

// extrasDir holds what the packages carry besides the binary and the repository's own files.
// GoReleaser finds such files only below the repository.
const extrasDir = ".extras"

// makeExtras builds shellbrake for this machine, and asks it for its man pages, completions and hook entries.
func (r *release) makeExtras() error {
	program := filepath.Join(r.scratch, platform{runtime.GOOS, runtime.GOARCH}.binaryName())
	if _, err := r.run(exec.Command("go", "build", "-trimpath", "-tags=manpages", "-o", program, mainPackage)); err != nil {
		return err
	}
	extras, err := r.manPages(program)
	if err != nil {
		return err
	}
	for shell, extension := range map[string]string{"bash": "bash", "zsh": "zsh", "fish": "fish", "powershell": "ps1"} {
		script, err := r.run(exec.Command(program, "completion", shell))
		if err != nil {
			return err
		}
		extras = append(extras, file{name: "completions/shellbrake." + extension, data: script})
	}
	if r.pluginHooks, err = pluginHooks(program, filepath.Join(r.scratch, "home")); err != nil {
		return err
	}
	return writeFiles(extrasDir, append(extras, r.notices)...)
}

// manPages returns one for each command, compressed as Debian wants them.
func (r *release) manPages(program string) (pages []file, err error) {
	if _, err := r.run(exec.Command(program, "manpages", r.scratch)); err != nil {
		return nil, err
	}
	written, err := filepath.Glob(filepath.Join(r.scratch, "*.1"))
	for _, path := range written {
		text, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		pages = append(pages, file{name: "man/" + filepath.Base(path) + ".gz", data: gzipped(text)})
	}
	return pages, err
}

// readTexts reads our licence and README, and gathers the licences of every module that a binary links.
func (r *release) readTexts() (err error) {
	if r.licence, err = readFile("LICENSE"); err != nil {
		return err
	}
	if r.readme, err = readFile("README.md"); err != nil {
		return err
	}
	modules, err := r.linkedModules()
	if err != nil {
		return err
	}
	text := []byte("shellbrake links the modules below, and Go's standard library, " +
		"whose licence is that of golang.org/x/sys.\n")
	for _, module := range slices.Sorted(maps.Keys(modules)) {
		notice, err := noticeIn(modules[module])
		if err != nil {
			return err
		}
		text = fmt.Appendf(text, "\n==== %s ====\n\n%s", module, notice)
	}
	r.notices = file{name: "NOTICES", data: text}
	return nil
}

// linkedModules returns the folder of each, by its path and version.
func (r *release) linkedModules() (map[string]string, error) {
	const format = "{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}{{end}}{{end}}"
	modules := map[string]string{}
	for _, p := range r.platforms {
		list, err := r.run(exec.Command("go", "list", "-deps", "-f", format, mainPackage), "GOOS="+p.OS, "GOARCH="+p.Arch)
		if err != nil {
			return nil, err
		}
		for line := range strings.Lines(string(list)) {
			module, dir, _ := strings.Cut(strings.TrimSpace(line), "\t")
			modules[module] = dir
		}
	}
	return modules, nil
}

// noticeIn joins the files in a module's folder that must go along with its code.
func noticeIn(dir string) (notice []byte, err error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		if glob.MatchAny([]string{"LICEN[CS]E*", "COPYING*", "NOTICE*", "ATTRIB*"}, strings.ToUpper(entry.Name())) {
			text, err := os.ReadFile(filepath.Join(dir, entry.Name()))
			if err != nil {
				return nil, err
			}
			notice = append(append(notice, text...), '\n')
		}
	}
	if notice == nil {
		return nil, fmt.Errorf("found no licence in %s", dir)
	}
	return notice, nil
}
