package target

import (
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/engine/tools"
)

// variable returns a variable as the program would see it. A .env file only adds to what is set already.
func (l *lookup) variable(name string) string {
	if value := l.reference(name); value != "" {
		return value
	}
	return l.fromDotenv(name)
}

func (l *lookup) exported(name string) string {
	value, isDecided := l.command.LookupEnv(name)
	if !isDecided {
		return l.getenv(name)
	}
	// Without export, an assignment reaches the program only if the variable is inherited. The agent's shell may
	// have more of those than the hook sees, so a value that names production counts anyway.
	pairs, _ := l.command.Environ()
	if slices.Contains(pairs, name+"="+value) || l.inherited(name) != "" || saysProduction(value) {
		return value
	}
	return ""
}

// fromDotenv looks in the files that the command's wrappers load, and then in its own.
func (l *lookup) fromDotenv(variable string) string {
	files := l.wrappersFiles()
	if _, isSet := files.find(variable); !isSet {
		files = append(files, l.ownFiles()...)
	}
	file, isSet := files.find(variable)
	if !isSet {
		l.hintAtMissing()
		return ""
	}
	l.hintAtFile(file.name)
	return files.value(variable, l.reference)
}

// reference is exported for a variable that the target is taken from, so that its name counts too.
func (l *lookup) reference(variable string) string {
	l.hint(tools.Variable, variable)
	return l.exported(variable)
}

// wrappers lists the programs that the command inherits its variables through, the outermost first.
func (l *lookup) wrappers() (wrappers []*lookup) {
	for c := l.command; c.Parent != nil; c = c.Parent {
		if c.Parent.Name() != "" {
			wrapper := l.newLookup(c.Parent)
			if len(wrapper.entries) > 0 { // its environment may pick its files
				wrapper.names = l.Of(c.Parent).names
			}
			wrappers = append(wrappers, wrapper)
		}
		if c.Remote && !c.Parent.Remote {
			break
		}
	}
	slices.Reverse(wrappers)
	return wrappers
}

// wrappersFiles returns those that are loaded before the command starts, by a task runner or by a wrapper.
func (l *lookup) wrappersFiles() envFiles {
	files := l.envFiles(l.command.EnvFiles...)
	for _, wrapper := range l.wrappers() {
		files = append(files, wrapper.ownFiles()...)
	}
	return files
}

// ownFiles returns the files that an option names, or else the program's usual ones.
func (l *lookup) ownFiles() (files envFiles) {
	if named := l.exported("DOTENV_CONFIG_PATH"); named != "" { // for Node's dotenv, in whatever program
		return l.envFiles(named)
	}
	if named := l.exported("PIPENV_DOTENV_LOCATION"); named != "" && l.command.Name() == "pipenv" {
		return l.envFiles(named)
	}
	if chosen := l.chosenFiles(); len(chosen) > 0 {
		isCompose := slices.ContainsFunc(l.entries, func(e entry) bool { return e.Framework == tools.Compose })
		if isCompose && chosen[0].exists() { // they take the place of the project's .env, and not of the service's files
			return append(chosen, l.composeService()...)
		}
		return chosen
	}
	for _, e := range l.entries {
		for _, source := range e.Dotenv {
			if source.Default != "" {
				files = append(files, l.envFile(strings.ReplaceAll(source.Default, "{environment}", l.named(tools.Environment))))
			}
		}
		files = append(files, l.frameworksFiles(e)...)
	}
	return files
}

// chosenFiles returns those that the command line names.
func (l *lookup) chosenFiles() envFiles {
	for _, e := range l.entries {
		for _, source := range e.Dotenv {
			isOnLine := source.Variable == "" && source.Store == "" && source.Default == "" // others would lead back here
			if !isOnLine {
				continue
			}
			if names := l.values(e, source, ""); len(names) > 0 {
				return l.envFiles(l.byPrecedence(names)...)
			}
		}
	}
	return nil
}

// byPrecedence orders the files of a repeated option. The last wins, except for the loaders that never replace a variable.
func (l *lookup) byPrecedence(values []string) []string {
	names := strings.Split(strings.Join(values, ","), ",")
	keepsFirst := strings.HasPrefix(l.call.Tool.Name, "dotenv") && !l.call.Has("--overload")
	if !keepsFirst {
		slices.Reverse(names)
	}
	return names
}
