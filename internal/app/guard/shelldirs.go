package guard

// In some clients a `cd` lasts to the next call, while the payload goes on naming the workspace. So a conversation
// remembers the directories that its shell may be in, and a call is read in each of them. A call that is let through
// adds those in which it would end, since the person may yet decline it. Once it is known to have run, they are the
// only ones. A prompt adds the workspace again, since the person may have closed the terminal.

import (
	"cmp"
	"os"
	"slices"

	"github.com/shellbrake/shellbrake/internal/app/agent"
	"github.com/shellbrake/shellbrake/internal/app/session"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/base/paths"
	"github.com/shellbrake/shellbrake/parse"
)

// workspaceDir stands for the directory that the payload names.
const workspaceDir = ""

// recallShellDirs tells the call where it may start, and with which variables.
func (h *Hook) recallShellDirs() {
	h.recallExports()
	if h.Call.Terminal == agent.NewTerminal || h.Call.Subdir != "" {
		return
	}
	// Another hook entry may already have noted where this very call ends.
	dirs, _ := once(h, "shell dirs", func() ([]string, error) { return h.shellDirs(), nil })
	if h.Call.Terminal == agent.AnyTerminal {
		dirs = joinDirs(dirs, []string{workspaceDir})
	}
	for _, dir := range dirs {
		h.Call.Dirs = append(h.Call.Dirs, cmp.Or(dir, h.dir))
	}
}

// expectShellDirs notes where a call that has been let through would leave the shell.
func (h *Hook) expectShellDirs() {
	if h.Call.Terminal == agent.NewTerminal {
		return
	}
	const last = "shellbrake-end-of-call"
	extended := h.Call.Tool
	extended.Command += "\n\n" + last
	var ends []string
	var followers []*parse.Command
	for _, c := range h.parseShell(extended, h.Facts).Commands {
		if c.Name() == last {
			ends, followers = joinDirs(ends, []string{c.Dir}), append(followers, c)
		}
	}
	h.expectExports(followers)
	if h.Call.Subdir == "" && slices.Equal(ends, []string{paths.Slashed(h.dir)}) {
		ends = []string{workspaceDir}
	}
	if known := h.shellDirs(); !slices.Equal(ends, known) {
		h.setShellDirs(joinDirs(ends, known))
		_ = h.conversation.Put(session.EndDirs, h.key(), ends...) // without it, the earlier ones stay too
	}
}

// confirmShellDirs takes the shell to be where a call that has run has left it.
func (h *Hook) confirmShellDirs() {
	if h.Call.Terminal != agent.SameTerminal {
		return
	}
	ends := slices.DeleteFunc(h.conversation.Get(session.EndDirs, h.key()), isMissingDir)
	h.conversation.Drop(h.key(), session.EndDirs)
	isUnknown := func(dir string) bool { return !hole.None(dir) }
	switch {
	case h.Call.Outlives: // it keeps its terminal, and the next call gets a new one
		h.doubtShellDirs()
	case len(ends) == 0, slices.ContainsFunc(ends, isUnknown):
		h.setShellDirs(slices.DeleteFunc(h.shellDirs(), isMissingDir))
	default:
		h.setShellDirs(ends)
	}
}

// doubtShellDirs allows for a new terminal.
func (h *Hook) doubtShellDirs() { h.setShellDirs(joinDirs(h.shellDirs(), []string{workspaceDir})) }

func (h *Hook) shellDirs() []string {
	if dirs := h.conversation.Get(session.ShellDirs, ""); len(dirs) > 0 {
		return dirs
	}
	return []string{workspaceDir}
}

func (h *Hook) setShellDirs(dirs []string) {
	if !slices.Equal(dirs, h.shellDirs()) {
		_ = h.conversation.Put(session.ShellDirs, "", dirs...) // without it, calls are read in the workspace
	}
}

// joinDirs keeps the first few and the workspace, since each costs a parse of every call.
func joinDirs(first, second []string) (dirs []string) {
	const most = 4
	for _, dir := range slices.Concat(first, second) {
		if !slices.Contains(dirs, dir) && (len(dirs) < most || dir == workspaceDir) {
			dirs = append(dirs, dir)
		}
	}
	return dirs
}

// isMissingDir finds the end of a `cd` that has failed.
func isMissingDir(dir string) bool {
	if dir == workspaceDir || !hole.None(dir) {
		return false
	}
	_, err := os.Stat(paths.Native(dir))
	return err != nil
}
