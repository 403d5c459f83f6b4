package target

import (
	"path"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/glob"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
	"github.com/shellbrake/shellbrake/parse"
)

// Environment may be implemented by the Files of a Resolver, to give the variables that the line inherits.
type Environment interface {
	Getenv(name string) string
}

// getenv returns a variable that the line does not set by name: from a file that it exports whole,
// as `export $(cat .env | xargs)` does, or else from the environment that it inherits.
func (r *Resolver) getenv(name string) string {
	r.index()
	for _, reader := range slices.Backward(r.dotenvReaders) {
		if !r.exportsUnknown {
			break
		}
		if value := (envFiles{r.fileReadBy(reader)}).value(name, r.inherited); value != "" {
			return value
		}
	}
	return r.inherited(name)
}

// loadedForShell returns a variable from the files that are loaded for the first inner shell to use it,
// as in `dotenv -- npm run fix` or in the recipe of a task runner that loads one.
func (r *Resolver) loadedForShell(variable string) string {
	i := slices.IndexFunc(r.Line.Commands, func(c *parse.Command) bool {
		return c.Parent != nil && c.Name() != "" && namesVariable(c, variable)
	})
	if i < 0 {
		return ""
	}
	return r.newLookup(r.Line.Commands[i]).wrappersFiles().value(variable, r.inherited)
}

func namesVariable(c *parse.Command, variable string) bool {
	return strings.Contains(c.Source, "$"+variable) || strings.Contains(c.Source, "${"+variable)
}

func (r *Resolver) inherited(name string) string {
	if environment, ok := r.Files.(Environment); ok {
		return environment.Getenv(name)
	}
	return ""
}

// pickedURL returns the URL that an earlier command takes out of a .env file by its variable's name,
// as `$(grep DATABASE_URL .env | cut -d= -f2-)` does.
func (l *lookup) pickedURL() string {
	l.index()
	for _, reader := range slices.Backward(l.dotenvReaders) {
		if l.position[reader] > l.position[l.command] {
			continue
		}
		file := l.fileReadBy(reader)
		for _, word := range reader.Words[1:] {
			variable := strings.Trim(word.Text, "^=")
			if value := (envFiles{file}).value(variable, l.inherited); strings.Contains(value, "://") {
				l.hintAtFile(file.name)
				l.hint(tools.Variable, variable)
				return value
			}
		}
	}
	return ""
}

// fileReadBy returns the .env file that a command prints or sources.
func (r *Resolver) fileReadBy(c *parse.Command) envFile {
	name := dotenvReadBy(c)
	if isSourcing(c) {
		name = c.Words[1].Text
	}
	return (&lookup{Resolver: r, command: c}).envFile(name)
}

func isSourcing(c *parse.Command) bool {
	return (c.Name() == "source" || c.Name() == ".") && len(c.Words) > 1
}

// dotenvReadBy returns the .env file whose lines a command prints, or "".
func dotenvReadBy(c *parse.Command) string {
	if !slices.Contains([]string{"cat", "grep", "egrep", "rg", "sed", "xargs"}, c.Name()) {
		return ""
	}
	files := slices.Clone(c.Words[1:])
	for _, redirect := range c.Redirects {
		if redirect.Op == "<" {
			files = append(files, redirect.Target)
		}
	}
	for _, file := range files {
		if glob.MatchAny([]string{".env", ".env.*", "*.env"}, path.Base(file.Text)) {
			return file.Text
		}
	}
	return ""
}

// exportsUnknownNames reports whether a line exports variables that only running it would name.
func exportsUnknownNames(line parse.Line) bool {
	for name, isExported := range line.Variables {
		if isExported && !hole.None(name) {
			return true
		}
	}
	return slices.ContainsFunc(line.Commands, func(c *parse.Command) bool {
		return strings.HasPrefix(c.Source, "env $(")
	})
}
