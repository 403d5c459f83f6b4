package programs

import (
	"path"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/base/paths"
	"github.com/shellbrake/shellbrake/internal/engine/infer"
	"github.com/shellbrake/shellbrake/internal/engine/request"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
)

// program is a Process with its description at hand.
type program struct {
	Process
	State
	// tool is nil if nothing describes it.
	tool *tools.Tool
	// name is the tool's usual name, or else the file's.
	name string
	// ownScript is the file that the command itself was read from, or "".
	ownScript string
	// scanned is filled on first use, since most programs need no look at their options.
	scanned *tools.Invocation
}

func newProgram(process Process) *program {
	p := &program{Process: process, State: process.Snapshot()}
	p.ownScript = p.Script
	p.name = p.Words[0].Text[strings.LastIndexByte(p.Words[0].Text, '/')+1:]
	p.tool = tools.FindWith(p.Disk.Files, p.name)
	if p.tool != nil {
		p.name = p.tool.Name
	}
	return p
}

func (p *program) call() *tools.Invocation {
	if p.scanned == nil {
		p.scanned = new(tools.Read(p.Words, p.tool, p.Process))
	}
	return p.scanned
}

func (p *program) args() []argv.Word { return p.Words[1:] }

// as returns the program as it is in a process that With, Open or Enter has derived from its own.
func (p *program) as(process Process) *program {
	changed := *p
	changed.Process, changed.State = process, process.Snapshot()
	return &changed
}

func (p *program) with(setup Setup) *program { return p.as(p.With(setup)) }

// IsDir is a part of infer.Resolver.
func (p *program) IsDir(name string) bool {
	return !p.Remote && p.Disk.IsDir(paths.Resolve(p.Dir, name))
}

// Exists is a part of infer.Resolver.
func (p *program) Exists(name string) bool {
	return !p.Remote && p.Disk.Exists(paths.Resolve(p.Dir, name))
}

// Text is a part of infer.Resolver.
func (p *program) Text(name string) string {
	if p.Remote {
		return ""
	}
	text, _ := p.Disk.Read(paths.Resolve(p.Dir, name))
	return text
}

// Follow follows a program into whatever it runs in turn, and notes what it prints and writes.
func Follow(process Process) {
	p := newProgram(process)
	if p.tool != nil && infer.MayWrite(p.tool) {
		for _, use := range infer.Of(p.call(), p).Uses {
			p.Apply(use)
		}
	}
	if !p.followCode() && p.Captured {
		p.Print(p.printed())
	}
}

// followCode reports whether the program runs anything. It has then seen to the output too.
func (p *program) followCode() bool {
	switch {
	case p.Captured && p.namesCache():
		p.Print(hole.Cache + "\n")
	case p.name == "xargs", p.name == "parallel":
		p.xargs()
	case p.name == "find":
		p.find()
	case p.name == "fd":
		p.fd()
	case p.name == "git":
		p.git()
	case p.name == "patch":
		p.restoreByPatch()
		return p.executable()
	case p.name == "tee":
		p.restoreByTee()
		return p.executable()
	case p.name == "hub": // it hands git what it does not know itself
		p.Start(append(argv.Of("git"), p.args()...))
	case p.name == "osascript":
		p.osascript()
		return false // what it prints is not known
	case request.IsClient(p.name):
		p.sqlOverHTTP()
		return p.executable()
	case p.name == "mktemp":
		p.mktemp()
	case isShell(p.name):
		p.shell()
	default:
		return p.describedRun() || p.task() || p.entryFile() || p.executable() || p.gitHelper()
	}
	return true
}

// entryFile follows a program that is called by a file of its package, as in node_modules/typeorm/cli.js.
func (p *program) entryFile() bool {
	name := entryFileOf(p.Words[0].Text)
	if p.tool != nil || name == "" {
		return false
	}
	p.Start(append(argv.Of(name), p.args()...))
	return true
}

// gitHelper follows a subcommand of git that is called as it lies in git's own folder, such as git-reset.
func (p *program) gitHelper() bool {
	subcommand, isGit := strings.CutPrefix(p.name, "git-")
	if !isGit || !slices.Contains(gitCommands, subcommand) {
		return false
	}
	p.Start(append(argv.Of("git", subcommand), p.args()...))
	return true
}

// entryFileOf returns the described program that a file in an installed package starts, or "".
func entryFileOf(file string) string {
	for _, packages := range [...]string{"node_modules/", "site-packages/"} {
		i := strings.LastIndex(file, packages)
		if i < 0 || !hole.None(file[i:]) {
			continue
		}
		parts := strings.Split(file[i+len(packages):], "/")
		name := parts[0]
		if strings.HasPrefix(name, "@") && len(parts) > 1 {
			name += "/" + parts[1]
		}
		// A package with several programs names its files after them.
		base := strings.TrimSuffix(path.Base(file), path.Ext(file))
		for _, candidate := range [...]string{path.Base(programOf(name)), base} {
			if tools.Find(candidate) != nil {
				return candidate
			}
		}
	}
	return ""
}

// programOf turns a package into its program: prisma@6 into prisma, and @railway/cli into railway.
func programOf(name string) string {
	if at := strings.LastIndexByte(name, '@'); at > 0 {
		name = name[:at]
	}
	if scoped, isScoped := strings.CutPrefix(name, "@"); isScoped {
		return strings.TrimSuffix(scoped, "/cli")
	}
	return name
}
