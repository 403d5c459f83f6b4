package tasks

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/glob"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/base/paths"
)

// nxCommands are not read as the name of a target.
var nxCommands = []string{
	"add", "connect", "daemon", "format", "format:check", "format:write", "g", "generate", "graph",
	"import", "init", "list", "login", "logout", "migrate", "release", "repair", "report", "reset",
	"show", "sync", "sync:check", "view-logs", "watch",
}

// nxProject is a directory with a project.json, or a package of the workspace.
type nxProject struct {
	*jsPackage
	name string
	// config is the project.json or the `nx` member of package.json, and file the one that holds it.
	config gjson.Result
	file   string
}

// nxRun is one call of nx.
type nxRun struct {
	*search
	workspace     *workspace
	projects      []*nxProject
	byPackage     map[*jsPackage]*nxProject
	defaults      gjson.Result
	configuration string
}

// nx runs targets: `run PROJECT:TARGET`, `TARGET PROJECT`, or in many projects.
// Those that a plugin infers are not seen.
func nx(s *search) bool {
	command := s.call.Operand(0)
	operands, args := s.operands(1)
	if s.call.Has("--help|--version|--graph") || command == "" || slices.Contains(nxCommands, command) {
		return false
	}
	if command == "exec" {
		return s.execIn(nil, Recipe{Words: args})
	}
	n := nxRun{search: s}
	n.readProjects()
	n.configuration, _ = s.call.Value("--configuration")

	switch command {
	case "run-many", "affected":
		projects := n.selected(n.listed("--projects"), n.listed("--exclude"))
		for _, target := range n.listed("--targets") {
			for _, p := range projects {
				n.run(p, target, args)
			}
		}
	case "run":
		name, target, _ := strings.Cut(s.call.Operand(1), ":")
		projects := n.selected([]string{name}, nil)
		if projects == nil {
			projects, target = n.current(), s.call.Operand(1)
		}
		for _, p := range projects {
			// A target's name may have colons too, so only what is left over is a configuration.
			if last := strings.LastIndexByte(target, ':'); last >= 0 && !n.has(p, target) {
				target, n.configuration = target[:last], target[last+1:]
			}
			n.run(p, target, args)
		}
	default:
		projects := n.current()
		if names := append(argv.Texts(operands), n.listed("--projects")...); len(names) > 0 {
			projects = n.selected(names[:1], nil)
		}
		for _, p := range projects {
			n.run(p, command, args)
		}
	}
	return true
}

// listed returns the values of an option that takes several, with commas or spaces between them.
func (n *nxRun) listed(names string) (values []string) {
	for _, option := range n.call.Options {
		if !option.Is(names) {
			continue
		}
		values = append(values, strings.Split(option.Value.Text, ",")...)
		next := option.Next
		for _, operand := range n.call.Operands {
			if operand.Position == next {
				values = append(values, operand.Text)
				next++
			}
		}
	}
	return values
}

func (n *nxRun) readProjects() {
	root, patterns := n.declaredWorkspace()
	if file, found := n.nearest("nx.json"); found {
		root, n.defaults = path.Dir(file), n.readJSON(file).Get("targetDefaults")
	}
	n.workspace = n.readWorkspace(cmp.Or(root, n.Dir), patterns)
	n.byPackage = map[*jsPackage]*nxProject{}
	packages := map[string]*jsPackage{}
	for _, p := range n.workspace.withRoot() {
		packages[p.dir] = p
	}
	for _, dir := range n.expand(n.workspace.root.dir, "**") {
		dir = path.Join(n.workspace.root.dir, dir)
		p := &nxProject{jsPackage: packages[dir], file: path.Join(dir, "project.json")}
		switch {
		case n.Files.Exists(p.file):
			p.config = n.readJSON(p.file)
		case p.jsPackage != nil:
			p.config, p.file = gjson.Get(p.manifest, "nx"), path.Join(dir, "package.json")
		}
		isMember := p.jsPackage != nil && p.jsPackage != n.workspace.root
		if !isMember && !p.config.Exists() {
			continue
		}
		if p.jsPackage == nil {
			p.jsPackage, _ = n.readPackage(dir)
		}
		p.name = cmp.Or(p.config.Get("name").Str, p.jsPackage.name, path.Base(dir))
		n.projects, n.byPackage[p.jsPackage] = append(n.projects, p), p
	}
}

// current returns the innermost project that Dir is in. The projects are listed from the root downwards.
func (n *nxRun) current() []*nxProject {
	for _, p := range slices.Backward(n.projects) {
		if paths.Within(n.Dir, p.dir) {
			return []*nxProject{p}
		}
	}
	return nil
}

// selected picks projects by name, directory or tag:NAME, all of which may be globs.
func (n *nxRun) selected(patterns, excluded []string) (projects []*nxProject) {
	var included []string
	for _, pattern := range patterns {
		if negated, excludes := strings.CutPrefix(pattern, "!"); excludes {
			excluded = append(excluded, negated)
		} else {
			included = append(included, globOf(pattern))
		}
	}
	for _, p := range n.projects {
		names := []string{p.name, path.Base(p.name), strings.TrimPrefix(p.dir, n.workspace.root.dir+"/")}
		for _, tag := range stringsOf(p.config.Get("tags")) {
			names = append(names, "tag:"+tag)
		}
		fits := func(pattern string) bool {
			return slices.ContainsFunc(names, func(name string) bool { return glob.Match(hole.Show(pattern), name) })
		}
		if (included == nil || slices.ContainsFunc(included, fits)) && !slices.ContainsFunc(excluded, fits) {
			projects = append(projects, p)
		}
	}
	return projects
}

func (n *nxRun) has(p *nxProject, target string) bool {
	return member(p.config.Get("targets"), target).Exists() || member(gjson.Get(p.manifest, "scripts"), target).Exists()
}

func (n *nxRun) run(p *nxProject, name string, args []argv.Word) {
	if p == nil || !n.visit(p.dir, name) || !n.has(p, name) {
		return
	}
	target := member(p.config.Get("targets"), name)
	field := func(key string) gjson.Result {
		if value := target.Get(key); value.Exists() {
			return value
		}
		return member(n.defaults, name).Get(key)
	}
	option := func(key string) gjson.Result {
		configuration := cmp.Or(n.configuration, field("defaultConfiguration").Str)
		if value := member(field("configurations"), configuration).Get(key); value.Exists() {
			return value
		}
		return field("options." + key)
	}
	if !n.call.Has("--excludeTaskDependencies") {
		for _, dependency := range field("dependsOn").Array() {
			n.runDependency(p, dependency)
		}
	}

	commands := slices.Concat(field("command").Array(), option("command").Array(), option("commands").Array())
	if len(commands) == 0 {
		n.runScripts([]*jsPackage{p.jsPackage}, scripts{match: named(cmp.Or(option("script").Str, name)), args: args})
	}
	recipe := Recipe{File: p.file, Name: name, Dir: paths.Resolve(n.workspace.root.dir, n.render(p, option("cwd").Str))}
	for variable, value := range option("env").ForEach {
		recipe.Env = append(recipe.Env, variable.Str+"="+value.String())
	}
	for _, command := range commands {
		recipe.Code = n.render(p, cmp.Or(command.Str, command.Get("command").Str)) + argv.Quoted(args)
		n.add(recipe)
	}
}

// runDependency runs an entry of dependsOn: TARGET, ^TARGET, PROJECT:TARGET, or an object.
func (n *nxRun) runDependency(p *nxProject, entry gjson.Result) {
	target, inDependencies := strings.CutPrefix(cmp.Or(entry.Str, entry.Get("target").Str), "^")
	others := stringsOf(entry.Get("projects"))
	if owner, rest, found := strings.Cut(target, ":"); found && !inDependencies && !n.has(p, target) {
		others, target = []string{owner}, rest
	}
	switch {
	case inDependencies || entry.Get("dependencies").Bool() || slices.Contains(others, "dependencies"):
		n.workspace.link()
		for _, dependency := range n.workspace.dependencies[p.jsPackage] {
			n.run(n.byPackage[dependency], target, nil)
		}
	case others == nil || others[0] == "self":
		n.run(p, target, nil)
	case n.visit(append(others, target)...):
		for _, other := range n.selected(others, nil) {
			n.run(other, target, nil)
		}
	}
}

func (n *nxRun) render(p *nxProject, text string) string {
	root := n.workspace.root.dir
	relative := cmp.Or(strings.TrimPrefix(strings.TrimPrefix(p.dir, root), "/"), ".")
	known := strings.NewReplacer("{projectRoot}", relative, "{workspaceRoot}", root, "{projectName}", p.name)
	return substitute(known.Replace(text), "{args.", "}", func(name string) string {
		value, _ := n.call.Value("--" + name)
		return cmp.Or(value, hole.Any)
	})
}
