package target

// A hosted database's own name seldom says production, but the file or variable that holds it does: .env.production,
// $PROD_DATABASE_URL. Where a program reads those itself, they are noted as it does. Where the shell has filled a value
// in, it is traced back by comparing it with theirs.

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
)

func (l *lookup) hint(kind tools.NameKind, text string) {
	if n := (name{kind: kind, text: text}); !slices.Contains(l.hints, n) {
		l.hints = append(l.hints, n)
	}
}

func (l *lookup) hintAtFile(file string) { l.hint(tools.File, fileName(file)) }

// fileName leaves out the folders of an absolute path, which are the machine's and not the project's.
func fileName(file string) string {
	if path.IsAbs(file) || !hole.None(file) {
		return path.Base(file)
	}
	return file
}

func fileNames(files []string) (names []string) {
	for _, file := range files {
		names = append(names, fileName(file))
	}
	return names
}

// hintAtMissing notes the files that the line loads and that cannot be read, since any variable may be in them.
func (l *lookup) hintAtMissing() {
	files := l.chosenFiles()
	for _, wrapper := range l.wrappers() {
		files = append(files, wrapper.chosenFiles()...)
	}
	for _, file := range append(files, l.loadedForProduction(true)...) {
		if !file.exists() {
			l.hintAtFile(file.name)
		}
	}
}

// loadedForProduction lists the files, named for production, that earlier commands on the same machine take in.
func (l *lookup) loadedForProduction(onlySourced bool) (files envFiles) {
	l.index()
	for _, c := range l.productionLoaders {
		isInSight := l.position[c] < l.position[l.command] && l.remoteWrapper(c) == l.remoteWrapper(l.command)
		if isInSight && (isSourcing(c) || !onlySourced) {
			files = append(files, l.fileReadBy(c))
		}
	}
	return files
}

// hintAtShellsSource notes the files and variables, named for production, from which the shell has taken a text.
func (l *lookup) hintAtShellsSource(text string) {
	l.index()
	if strings.Contains(l.command.Source, text) {
		return // it was typed
	}
	comesFrom := func(variable, value string) bool {
		// Only an address is rare enough to be recognised where the statement does not name its variable.
		isAddress := strings.ContainsAny(value, ".:") && !isLocalAddress(value)
		return value != "" && strings.Contains(text, value) && (isAddress || namesVariable(l.command, variable))
	}
	for _, variable := range slices.Concat(l.productionVariables, slices.Sorted(maps.Keys(l.filledIn))) {
		value, isDecided := l.command.LookupEnv(variable)
		if !isDecided {
			value = l.filledIn[variable]
		}
		if comesFrom(variable, value) {
			l.hint(tools.Variable, variable)
		}
	}
	loaded := slices.DeleteFunc(l.wrappersFiles(), func(f envFile) bool { return !saysProduction(fileName(f.name)) })
	for _, file := range append(loaded, l.loadedForProduction(false)...) {
		for variable := range file.values {
			if comesFrom(variable, envFiles{file}.value(variable, l.inherited)) {
				l.hintAtFile(file.name)
			}
		}
	}
	if !hole.None(text) {
		l.hintAtMissing()
	}
}

// withoutIdleHints keeps a file or a variable only if nothing else makes the target production, and it does.
// An exception for a production target thus need not name them, nor the address behind a name that says so.
func (t Target) withoutIdleHints() Target {
	isHint := func(n name) bool { return n.kind == tools.File || n.kind == tools.Variable }
	saysSoItself := slices.ContainsFunc(t.names, func(n name) bool {
		return !isHint(n) && n.kind != tools.Server && t.marksProduction(n)
	})
	t.names = slices.DeleteFunc(t.names, func(n name) bool {
		if saysSoItself {
			return isHint(n) || n.kind == tools.Server
		}
		return isHint(n) && !t.marksProduction(n)
	})
	return t
}
