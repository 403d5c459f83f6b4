// Package infer works out the effects of a command: from its description in the catalog, and for the programs
// that a list cannot describe, such as git and cp, by reasoning.
package infer

import (
	"path"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/glob"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/engine/effect"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
)

// Effects is all that one program does by itself. What it starts in turn has effects of its own.
type Effects struct {
	Uses  []effect.Use
	Reach effect.Reach
	// Dirs are where the Reach applies, relative to the working directory. If there are none, it applies there.
	Dirs []string
}

// Resolver answers questions about the names that a command uses.
type Resolver interface {
	IsDir(name string) bool
	Exists(name string) bool
	// Text returns what a file holds, or "".
	Text(name string) string
}

// Of returns the effects of a call: those that its description lists, and those that take reasoning.
func Of(call *tools.Invocation, place Resolver) Effects {
	var e Effects
	// BSD tools take a late --help for a file, so only an early one is sure to do nothing.
	if len(call.Argv) > 1 && call.Tool.Name != "" && slices.Contains([]string{"--help", "--version"}, call.Argv[1].Text) {
		return e
	}
	if call.Tool.Files == nil {
		e.Reach = effect.Anything
	}
	for i := range call.Tool.Files {
		e.addListed(call, &call.Tool.Files[i])
	}
	if reason := reasonerFor(call.Tool.Name); reason != nil {
		reason(&e, call, place)
	}
	e.narrowTrees(call)
	if e.Reach != 0 && (IsReadOnly(call) || onlyReads(call, place) || onlyStartsCommands(call)) {
		e.Reach, e.Dirs = 0, nil
	}
	if isProjectsOwn(call) {
		e.Reach |= effect.Anything
	}
	return e
}

// isProjectsOwn reports whether a program is one such as ./install, whose name says nothing about it.
// A package's `test` is not the system's either, so an installed program goes by its name only if that is a checker's.
func isProjectsOwn(call *tools.Invocation) bool {
	program := call.Argv[0].Text
	isInstalled := glob.MatchAny([]string{"*node_modules/.bin", "*venv/bin"}, path.Dir(program))
	isChecker := isInstalled && (call.Tool.OnlyReads != nil || onlyStartsCommands(call))
	return strings.Contains(program, "/") && !path.IsAbs(program) && !isChecker
}

// reasonerFor finds the programs whose effects a list cannot describe.
func reasonerFor(program string) func(*Effects, *tools.Invocation, Resolver) {
	switch program {
	case "cp", "mv", "ln", "install", "rsync", "scp":
		return transfer
	case "aws", "gcloud", "gsutil", "rclone", "kubectl", "docker", "podman":
		return serviceCopy
	case "sort":
		return sortOutput
	case "curl", "wget":
		return download
	case "git":
		return git
	case "tar":
		return tar
	case "sed":
		return sed
	}
	return nil
}

// MayWrite reports whether Of can find a change to a named file, which spares most calls the work.
func MayWrite(tool *tools.Tool) bool {
	return reasonerFor(tool.Name) != nil || slices.ContainsFunc(tool.Files, func(use tools.FileUse) bool {
		return use.Op.Writes()
	})
}

// IsReadOnly reports whether the catalog knows a call to change nothing, whatever it starts in turn.
func IsReadOnly(call *tools.Invocation) bool {
	return call.SurelyFits(call.Tool.ReadOnly) && (call.Tool.Name != "sed" || sedOnlyPrints(call))
}

// onlyStartsCommands reports whether a call is a wrapper, all of whose work is done by the commands that parse finds.
func onlyStartsCommands(call *tools.Invocation) bool {
	running, runs := call.Running()
	if !runs || call.Tool.Files != nil {
		return false
	}
	if module, isGiven := running.Own.Value(running.Module); isGiven { // only a checker's name tells what a module is
		tool := tools.Find(module)
		return tool != nil && tool.OnlyReads != nil && !running.Own.Has(running.Code)
	}
	return running.Language == tools.Shell && running.File == "" &&
		(len(running.Rest) > 0 || running.Own.Has(running.Code))
}

func (e *Effects) addListed(call *tools.Invocation, listed *tools.FileUse) {
	files, fits := call.Named(listed)
	if !fits {
		return
	}
	if listed.IsUnknown {
		e.Reach, e.Dirs = effect.Anything, append(e.Dirs, argv.Texts(files)...)
		if len(files) == 0 && len(e.Dirs) == 0 {
			e.Dirs = []string{"."}
		}
		return
	}
	use := effect.Use{Op: listed.Op, Origin: listed.Origin}
	for _, use.File = range files {
		if listed.Wildcards {
			use.File.Text = strings.ReplaceAll(hole.Glob(use.File.Text), hole.Star+hole.Star, hole.Below)
		}
		e.Uses = append(e.Uses, use)
	}
}

func (e *Effects) add(op effect.Op, files ...argv.Word) {
	for _, file := range files {
		e.Uses = append(e.Uses, effect.Use{Op: op, File: file})
	}
}
