package target

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/base/yamltree"
)

// composeProject is what Compose knows before it reads a service.
type composeProject struct {
	*lookup
	// stack lists the Compose files in the order in which they are merged. Their paths start from dir.
	stack []string
	dir   string
	// loaded fill in the references of those files, where the shell does not.
	loaded envFiles
}

// composeService returns the variables that Compose gives to the service of `exec` or `run`.
// Its `environment` beats every `env_file`, and among either kind the later wins.
func (l *lookup) composeService() envFiles {
	operands := argv.Texts(l.call.From(0))
	verb := slices.IndexFunc(operands, func(word string) bool { return word == "exec" || word == "run" })
	if verb < 0 || l.command.Remote {
		return nil
	}
	p := l.composeProject()
	var settings, files envFiles
	var siblings []string
	for _, file := range p.stack {
		services := yamltree.Parse(l.file(file)).Get("services")
		for name := range services.Entries() {
			siblings = append(siblings, name)
		}
		service := services.Get(l.call.Operand(verb + 1))
		settings = mergeInFront(service.Get("environment"), p.environment, settings)
		files = mergeInFront(service.Get("env_file"), p.serviceFiles, files)
	}
	files = append(settings, files...)
	for i := range files {
		files[i].values = withLocalHosts(files[i].values, siblings)
	}
	return files
}

// mergeInFront puts what a key of a later Compose file gives in front of the earlier, unless its tag drops those.
func mergeInFront(key yamltree.Value, read func(yamltree.Value) envFiles, earlier envFiles) envFiles {
	switch key.Node().Tag {
	case "!reset":
		return nil
	case "!override":
		return read(key)
	}
	return append(read(key), earlier...)
}

// withLocalHosts writes localhost for a host that is another service of the stack, since that runs on the same machine.
func withLocalHosts(values map[string]string, services []string) map[string]string {
	values = maps.Clone(values)
	for name, value := range values {
		host := readHost(value)
		isAddress := strings.Contains(value, "://") || strings.Contains(name, "HOST")
		if isAddress && slices.Contains(services, host) {
			start := max(0, strings.Index(value, "//"), strings.LastIndexByte(value, '@'))
			values[name] = value[:start] + strings.Replace(value[start:], host, localhost, 1)
		}
	}
	return values
}

func (l *lookup) composeProject() composeProject {
	chosenDir, _ := l.call.Value("--project-directory")
	p := composeProject{lookup: l, loaded: append(l.wrappersFiles(), l.chosenFiles()...)}
	loadDotenv := func(dir string) {
		if !l.call.Has("--env-file") {
			p.loaded = append(p.loaded, l.envFile(path.Join(dir, ".env")))
		}
	}
	if p.stack = argv.Texts(l.call.Values("--file")); len(p.stack) == 0 {
		loadDotenv(chosenDir) // it may name the files
		p.stack = p.usualStack(chosenDir)
	}
	if len(p.stack) > 0 {
		p.dir = cmp.Or(chosenDir, path.Dir(p.stack[0]))
		loadDotenv(p.dir)
	}
	return p
}

// usualStack lists the files that Compose reads when the command names none.
func (p composeProject) usualStack(dir string) []string {
	if listed, _ := p.interpolate("$COMPOSE_FILE", ""); listed != "" {
		return strings.Split(listed, ":")
	}
	for _, name := range []string{"compose.yaml", "compose.yml", "docker-compose.yml", "docker-compose.yaml"} {
		if name = path.Join(dir, name); p.exists(name) {
			stem := strings.TrimSuffix(name, path.Ext(name))
			return []string{name, stem + ".override.yaml", stem + ".override.yml"}
		}
	}
	return nil
}

// interpolate replaces a text's references. origin is a file, named for production, that one of them came from, or "".
func (p composeProject) interpolate(text, unset string) (filled, origin string) {
	filled = withReferences(strings.ReplaceAll(text, "$$", `\$`), unset, func(name string) string {
		if value := p.exported(name); value != "" {
			return value
		}
		if file, _ := p.loaded.find(name); saysProduction(fileName(file.name)) {
			origin = file.name
		}
		return p.loaded.value(name, p.exported)
	})
	return filled, origin
}

// serviceFiles reads an `env_file`, and returns the last file first.
func (p composeProject) serviceFiles(list yamltree.Value) (files envFiles) {
	for _, item := range slices.Backward(list.Items()) {
		name, _ := p.interpolate(cmp.Or(item.Get("path").Text(), item.Text()), "")
		if !path.IsAbs(name) {
			name = path.Join(p.dir, name)
		}
		files = append(files, p.envFile(name))
	}
	return files
}

// environment reads a mapping, or a list of NAME=value. A name without a value takes the one that Compose has.
// Each variable is returned as a file of its own, so that it can be traced to where it came from.
func (p composeProject) environment(environment yamltree.Value) (files envFiles) {
	written := map[string]string{}
	for name, value := range environment.Entries() {
		if written[name] = value.Text(); value.Node().Tag == "!!null" {
			written[name] = "$" + name
		}
	}
	for _, pair := range environment.Texts() {
		if name, value, hasValue := strings.Cut(pair, "="); hasValue {
			written[name] = value
		} else if name != "" {
			written[name] = "$" + name
		}
	}
	for name, text := range written {
		value, origin := p.interpolate(text, hole.Any)
		if value == hole.Any { // it is not known to be set, so another file may still say what it is
			continue
		}
		files = append(files, envFile{origin, map[string]string{name: strings.ReplaceAll(value, "$", `\$`)}})
	}
	return files
}
