package powershell

import (
	"path"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/glob"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/base/paths"
	"github.com/shellbrake/shellbrake/internal/engine/frontend"
)

// takesPipedPaths lists the cmdlets that read what is piped to them as paths.
var takesPipedPaths = []string{
	"remove-item", "copy-item", "move-item", "rename-item", "get-item", "get-childitem", "get-content",
	"clear-content", "test-path", "resolve-path", "convert-path", "split-path", "join-path",
	"set-location", "push-location", "get-filehash",
}

// preparePaths gathers in Path all that a cmdlet would act on, whether it is named, piped or picked by a filter.
func (in *interpreter) preparePaths(c *cmdlet) {
	for i, b := range c.bound {
		if name := b.parameter.name(); slices.Contains(pathParameters, name) {
			c.bound[i].argument.value = in.paths(b.argument.value, name == "Path")
		}
	}
	targets := c.get("Path").plus(c.get("LiteralPath")).plus(c.get("PSPath"))
	c.set("PSPath", value{})
	_, isNamed := c.lookup("Path")
	switch {
	case len(targets.items) > 0 || isNamed:
	case c.incomplete:
		targets = unknown()
		c.set("Recurse", boolValue(true))
	case slices.Contains(takesPipedPaths, c.id), c.id == "select-string" && slices.ContainsFunc(c.input.items, item.isPath):
		targets = in.paths(c.input, true).each(func(it item) value {
			if it.isUnknown() {
				it.text = hole.PathList
			}
			return it.value()
		})
	}
	if slices.Contains([]string{"remove-item", "copy-item", "move-item", "get-item", "get-content",
		"clear-content"}, c.id) {
		targets = selected(c, targets)
	}
	// Drives such as Env: and HKLM: hold no files.
	others := slices.DeleteFunc(slices.Clone(targets.items), func(it item) bool { return !isOtherDrive(it.text) })
	targets.items = slices.DeleteFunc(targets.items, func(it item) bool { return isOtherDrive(it.text) })
	c.set("Path", targets)
	c.set("LiteralPath", value{})
	c.set("PSPath", value{items: others})
}

func (in *interpreter) paths(v value, wildcards bool) value {
	return v.each(func(it item) value {
		switch {
		case isBlock(it): // it is worked out for each piped object
			return textValue(hole.Some)
		case it.isPath() || !in.spend(frontend.PathSteps):
			return it.value()
		case wildcards:
			return textValue(hole.Glob(in.path(it.String())))
		}
		return textValue(in.path(it.String()))
	})
}

func isOtherDrive(name string) bool {
	drive, _, found := strings.Cut(name, ":")
	return found && slices.Contains([]string{"env", "variable", "function", "alias", "cert", "wsman", "hklm", "hkcu",
		"registry"}, strings.ToLower(drive))
}

// fileCmdlet carries out the cmdlets that deal in paths. inner is the host for the commands that do the same.
func (in *interpreter) fileCmdlet(c *cmdlet, inner frontend.Host) (output value, known bool) {
	targets := c.get("Path")
	absolute := targets.each(func(it item) value { return one(file, paths.Resolve(c.Dir, it.text)) })
	switch c.id {
	case "get-childitem":
		return in.children(c), true
	case "get-item", "resolve-path", "convert-path":
		return firstSet(absolute, unknown()), true
	case "get-location":
		return one(folder, c.Dir), true
	case "new-temporaryfile":
		return one(file, in.temporaryFile()), true
	case "test-path":
		if it, isSingle := absolute.single(); isSingle && !c.has("IsValid") {
			return one(exists, it.text), true
		}
		return maybe.value(), true
	case "join-path":
		return joinPath(c), true
	case "split-path":
		return splitPath(c), true
	case "get-content":
		if c.has("PSPath") || c.has("TotalCount") || c.has("Tail") {
			return unknown(), true
		}
		return absolute.each(func(it item) value { return in.lines(inner.Read(it.text)) }), true
	case "set-location", "push-location", "pop-location":
		in.changeLocation(c)
		return value{}, true
	}
	if c.get("WhatIf").truth() == yes {
		return value{}, false
	}
	return in.changeFiles(c, inner, absolute)
}

func joinPath(c *cmdlet) value {
	parts := []value{c.get("ChildPath"), c.get("AdditionalChildPath")}
	for _, a := range c.rest {
		parts = append(parts, a.value)
	}
	tail := ""
	for _, part := range parts {
		if len(part.items) > 0 {
			tail += "/" + strings.TrimPrefix(frontend.Path(part.join("/")), "/")
		}
	}
	return c.get("Path").each(func(dir item) value { return textValue(strings.TrimSuffix(dir.text, "/") + tail) })
}

func splitPath(c *cmdlet) value {
	return c.get("Path").each(func(it item) value {
		switch {
		case c.has("Leaf"):
			return textValue(leaf(it.text))
		case len(c.rest) > 0:
			return unknown()
		}
		return textValue(parent(it.text))
	})
}

// changeLocation runs cd and its kin. If the directory may be missing, the code also goes on where it was.
func (in *interpreter) changeLocation(c *cmdlet) {
	at, target := in.at, c.get("Path").String()
	switch {
	case c.id == "pop-location":
		if last := len(at.locations) - 1; last >= 0 {
			at.dir = at.locations[last]
			if at.dir != hole.Any {
				at.locations = at.locations[:last]
			}
		}
		return
	case c.has("PSPath"), target == "./-", target == "-", target == "+":
		target = hole.Any
	case target == "" && c.id == "set-location":
		target = in.getenv("USERPROFILE").String()
	}
	target = paths.Resolve(at.dir, target)
	in.spend(frontend.PathSteps + (len(target)+len(at.locations)*4)/16)
	if _, isDir := in.host.Stat(target); !isDir && !slices.ContainsFunc(c.get("Path").items, item.isPath) {
		stayed := in.clone(at)
		stayed.failed = yes
		if strings.EqualFold(firstSet(c.get("ErrorAction"), in.variable("ErrorActionPreference")).String(), "Stop") {
			stayed.jump = "throw"
		}
		in.forks = append(in.forks, stayed)
	}
	if c.id == "push-location" {
		at.locations = append(slices.Clip(at.locations), at.dir)
	}
	at.dir, at.failed = target, no
}

// changeFiles notes what a cmdlet writes. A copy, a move or a new item is reported as the Unix command that
// does the same, since where it lands takes reasoning.
func (in *interpreter) changeFiles(c *cmdlet, inner frontend.Host, absolute value) (output value, known bool) {
	sameAs := func(words ...string) {
		s := c.with(argv.Of(words...))
		s.Redirects = nil
		inner.Run(s)
	}
	content := firstSet(c.get("Value"), c.get("InputObject"), c.input)
	targets, destination := c.get("Path").texts(), firstSet(c.get("Destination"), textValue(".")).String()
	for _, other := range c.get("PSPath").texts() {
		if _, isEnv := envName(other); isEnv &&
			slices.Contains([]string{"remove-item", "set-item", "new-item", "set-content"}, c.id) {
			in.setVariable(other, content)
		}
	}
	switch c.id {
	case "set-content", "add-content", "out-file", "tee-object":
		for _, name := range absolute.texts() {
			inner.Write(name, content.input(), c.id == "add-content" || c.has("Append"))
		}
		if c.id == "tee-object" {
			return content, true
		}
	case "invoke-webrequest", "invoke-restmethod":
		if c.has("OutFile") {
			inner.Write(paths.Resolve(c.Dir, c.get("OutFile").String()), hole.Fetched, false)
		}
		return fetched(), true
	case "copy-item":
		sameAs(slices.Concat([]string{"cp"}, optionIf(c.has("Recurse"), "-r"), targets, []string{destination})...)
	case "move-item":
		sameAs(slices.Concat([]string{"mv"}, optionIf(!c.has("Force"), "-n"), targets, []string{destination})...)
	case "rename-item":
		for _, old := range targets {
			dir, _ := path.Split(strings.TrimSuffix(old, "/"))
			sameAs("mv", "-n", old, dir+path.Base(in.paths(c.get("NewName"), false).String()))
		}
	case "new-item":
		return in.newItem(c, sameAs), true
	default:
		return value{}, false
	}
	return value{}, true
}

func optionIf(condition bool, option string) []string {
	if condition {
		return []string{option}
	}
	return nil
}

func (in *interpreter) newItem(c *cmdlet, sameAs func(words ...string)) value {
	if c.has("PSPath") {
		return unknown()
	}
	itemType := strings.ToLower(c.get("ItemType").String())
	return firstSet(c.get("Path"), textValue(".")).each(func(it item) value {
		name := it.text
		if c.has("Name") {
			name += "/" + frontend.Path(c.get("Name").String())
		}
		whole := paths.Resolve(c.Dir, name)
		switch {
		case strings.HasPrefix(itemType, "d"):
			sameAs("mkdir", "-p", name)
		case glob.MatchAny([]string{"s*", "j*", "h*"}, itemType): // SymbolicLink, Junction or HardLink
			target := in.path(c.get("Value").String())
			if itemType[0] != 's' { // only a symbolic link keeps a relative target
				target = paths.Resolve(c.Dir, target)
			}
			sameAs(slices.Concat([]string{"ln", "-s"}, optionIf(c.has("Force"), "-f"), []string{target, name})...)
		case c.has("Force"): // it empties a file that is there
			sameAs("tee", name)
			in.host.Write(whole, c.get("Value").input(), false)
		default:
			sameAs("touch", name)
			in.host.Write(whole, c.get("Value").input(), true)
		}
		return one(file, whole)
	})
}
