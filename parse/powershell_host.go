package parse

import (
	"cmp"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/engine/frontend"
)

// statementSteps is about what a statement of bash costs on its way to being reported.
const statementSteps = 3

// host lets the front ends for PowerShell and cmd use the walker.
type host struct {
	w *walker
	// at holds the variables that the shell has inherited.
	at *world
	sc scope
}

func (h *host) Note(s frontend.Statement) frontend.Host {
	_, _, inner := h.report(s)
	return inner
}

func (h *host) Run(s frontend.Statement) (string, frontend.Host) {
	c, at, inner := h.report(s)
	var printed output
	sc := inner.sc.capturing(&printed)
	sc.parent, sc.stdin = c.Parent, s.Input
	if strings.EqualFold(c.Name(), "cmd") {
		h.w.startCmd(c, true, at, sc)
	} else {
		h.w.program(c, at, sc)
	}
	return printed.text(), inner
}

// report adds a statement to the line, and returns the world that it runs in and the host for what it starts.
func (h *host) report(s frontend.Statement) (*Command, *world, *host) {
	at, sc := h.at.in(s.Dir), h.sc
	if s.Remote && !sc.remote {
		at, sc.remote = &world{dir: s.Dir, isolated: true}, true
	}
	for _, pair := range s.Env {
		name, text, _ := strings.Cut(pair, "=")
		at = h.w.assign(at, sc, name, value{items: []string{text}, exported: true})
	}
	if len(s.Missing) > 0 {
		at = at.set(missingPaths, "", &value{items: s.Missing})
	}
	h.w.spend(sc, statementSteps+2*len(s.Env)+len(s.Input)/bytesPerStep)
	c := &Command{Words: s.Words, Source: s.Source, Offset: s.Offset}
	for _, redirect := range s.Redirects {
		c.Redirects = append(c.Redirects, Redirect(redirect))
	}
	// A front end comes back to a statement in each state that may lead to it.
	sc.repeated, sc.stdin, sc.pipeline, sc.stage = true, s.Input, int32(s.Pipeline), int32(s.Stage)
	sc.kept = sc.kept || s.Captured
	c = h.w.report(c, at, sc)
	sc.parent, sc.repeated = c, h.sc.repeated
	return c, at, &host{h.w, h.at, sc}
}

func (h *host) Eval(text string) (string, frontend.Host, bool) {
	code, sc, ok := h.w.enter(text, h.sc)
	// A file that cannot be read yields nothing. Other unknown code yields a command that is unknown.
	unread := code == hole.Any && sc.parent != nil && sc.script != sc.parent.Script
	return code, &host{h.w, h.at, sc.within(&source{code, sc.script})}, ok && !unread
}

func (h *host) Load(file string) (string, frontend.Host, bool) {
	code, sc := h.w.scriptText(file, h.at, h.sc)
	if code == hole.Any {
		return "", nil, false
	}
	return (&host{h.w, h.at, sc}).Eval(code)
}

func (h *host) Stat(file string) (exists, isDir bool) {
	if h.sc.remote {
		return false, false
	}
	isDir = h.w.disk.IsDir(file)
	return isDir || h.w.disk.Exists(file), isDir
}

func (h *host) Read(file string) string { return h.w.contents(file, h.at, h.sc) }

// Write keeps what the line wrote to the file before, since the front end may be following only one of several ways.
func (h *host) Write(file, text string, appends bool) {
	old, written := h.w.disk.Written(located(file, h.at, h.sc))
	if written && !appends && old != text {
		text += "\n" + old
	}
	h.w.save(file, text, appends, h.at, h.sc)
}

// Getenv gives Windows' own variables their usual values where they are not set, as under WSL.
func (h *host) Getenv(name string) string {
	upper := strings.ToUpper(name)
	if v := cmp.Or(h.w.lookup(h.at, h.sc, name), h.w.lookup(h.at, h.sc, upper)); v != nil {
		return strings.Join(v.items, " ")
	}
	switch upper {
	case "USERPROFILE", "HOMEPATH":
		return h.Getenv("HOME")
	case "TEMP", "TMP":
		return h.Getenv("TMPDIR")
	case "APPDATA":
		return h.Getenv("USERPROFILE") + "/AppData/Roaming"
	case "LOCALAPPDATA":
		return h.Getenv("USERPROFILE") + "/AppData/Local"
	case "SYSTEMDRIVE":
		return "C:"
	case "SYSTEMROOT", "WINDIR":
		return "C:/Windows"
	case "PROGRAMFILES":
		return "C:/Program Files"
	case "PROGRAMDATA":
		return "C:/ProgramData"
	case "COMSPEC":
		return "cmd.exe"
	case "USERNAME":
		return hole.Some
	}
	return hole.Any
}

func (h *host) Number() int { return h.w.number() }

func (h *host) Spend(steps, depth int) bool {
	sc := h.sc
	sc.nesting += int16(depth)
	return h.w.spend(sc, steps)
}

func (h *host) Unparsed(reason, rest string) {
	h.w.report(&Command{Kind: Unparsed, Words: argv.Of(reason), Source: rest}, h.at, h.sc)
}
