package main

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"
	"github.com/tidwall/gjson"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/internal/app/audit"
)

// TestReleasedNamesRemain fails if a released name is gone, a signature has changed or an interface has grown.
// With -update, it adds those that today's manual shows.
func TestReleasedNamesRemain(t *testing.T) {
	const list = "../../testdata/released.txt"
	data, err := os.ReadFile(list)
	schema, schemaErr := os.ReadFile("../../docs/config.schema.json")
	if err != nil || schemaErr != nil {
		t.Fatal(err, schemaErr)
	}
	current := slices.Concat(
		goNames(t, "parse"), goNames(t, "catalog"), goNames(t, "detectors"), commandNames(),
		configKeys("", gjson.ParseBytes(schema)),
		jsonKeys("json check ", reflect.TypeFor[checkReport]()), jsonKeys("json log ", reflect.TypeFor[audit.Entry]()),
		jsonKeys("json history ", reflect.TypeFor[historyLine]()),
		jsonKeys("json doctor ", reflect.TypeFor[doctorReport]()),
	)
	for _, rule := range catalog.Rules() {
		current = append(current, "rule "+rule.ID)
	}
	lines := strings.Split(strings.TrimSpace(string(data)), "\n")
	for _, name := range lines[1:] { // the first says which release it is
		if !slices.Contains(current, name) {
			t.Errorf("this has been released, and must keep working: %s", name)
		}
	}
	if *update && !t.Failed() {
		lines = slices.Compact(slices.Sorted(slices.Values(append(lines, shownInManual(t, current)...))))
		must(t, os.WriteFile(list, []byte(strings.Join(lines, "\n")+"\n"), 0o644))
	}
}

// shownInManual picks the names whose last word is in the manual. Go's are left out, to be promised one by one.
func shownInManual(t *testing.T, names []string) (shown []string) {
	t.Helper()
	pages, _ := filepath.Glob("../../docs/*.*")
	words := map[string]bool{}
	for _, page := range append(pages, "../../README.md") {
		text, err := os.ReadFile(page)
		must(t, err)
		for _, word := range regexp.MustCompile(`[\w-]+`).FindAllString(string(text), -1) {
			words[word] = true
		}
	}
	for _, name := range names {
		if !strings.HasPrefix(name, "go ") && words[name[strings.LastIndexAny(name, " .")+1:]] {
			shown = append(shown, name)
		}
	}
	return shown
}

// A program outside this module cannot name an internal type, unless a public package gives it a name.
func TestPublicPackagesExposeNoInternalType(t *testing.T) {
	var exported, aliased []string
	for _, name := range []string{"parse", "catalog", "detectors"} {
		exported = append(exported, goNames(t, name)...)
		scope := publicPackage(t, name).Scope()
		for _, declared := range scope.Names() {
			if alias, isAlias := scope.Lookup(declared).Type().(*types.Alias); isAlias && alias.Obj().Exported() {
				aliased = append(aliased, types.TypeString(alias.Rhs(), (*types.Package).Name))
			}
		}
	}
	allowed := []string{"parse", "catalog", "detectors", "fs", "iter", "time"}
	for _, name := range exported {
		for _, used := range regexp.MustCompile(`(\w+)\.\w+`).FindAllStringSubmatch(name, -1) {
			if !slices.Contains(allowed, used[1]) && !slices.Contains(aliased, used[0]) {
				t.Errorf("%s has no public name, in: %s", used[0], name)
			}
		}
	}
}

func publicPackage(t *testing.T, name string) *types.Package {
	t.Helper()
	compiled := func(path string) (io.ReadCloser, error) {
		file, err := exec.Command("go", "list", "-export", "-f", "{{.Export}}", path).Output()
		if err != nil {
			return nil, err
		}
		return os.Open(strings.TrimSpace(string(file)))
	}
	pkg, err := importer.ForCompiler(token.NewFileSet(), "gc", compiled).
		Import("github.com/shellbrake/shellbrake/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return pkg
}

// goNames lists what a package exports, with the types.
func goNames(t *testing.T, name string) (names []string) {
	t.Helper()
	pkg := publicPackage(t, name)
	note := func(owner string, object types.Object) {
		if object.Exported() {
			signature := types.TypeString(object.Type(), (*types.Package).Name)
			names = append(names, fmt.Sprintf("go %s.%s %s", owner, object.Name(), signature))
		}
	}
	for _, declared := range pkg.Scope().Names() {
		object := pkg.Scope().Lookup(declared)
		note(name, object)
		if _, isType := object.(*types.TypeName); !isType || !object.Exported() {
			continue
		}
		receiver := object.Type()
		if fields, isStruct := receiver.Underlying().(*types.Struct); isStruct {
			for field := range fields.Fields() {
				note(name+"."+declared, field)
			}
		}
		if methods, isInterface := receiver.Underlying().(*types.Interface); isInterface {
			// One more method would break every implementation, so the whole set is one name.
			var all []string
			for method := range methods.Methods() {
				all = append(all, method.Name())
			}
			names = append(names, fmt.Sprintf("go %s.%s has only %s", name, declared, strings.Join(all, " ")))
		} else {
			receiver = types.NewPointer(receiver)
		}
		for method := range types.NewMethodSet(receiver).Methods() {
			note(name+"."+declared, method.Obj())
		}
	}
	return names
}

func commandNames() (names []string) {
	for _, cmd := range rootCommand().Commands() {
		name := "command " + cmd.Name()
		names = append(names, name)
		cmd.Flags().VisitAll(func(f *pflag.Flag) {
			names = append(names, name+" --"+f.Name)
			if f.Shorthand != "" {
				names = append(names, name+" -"+f.Shorthand)
			}
		})
	}
	return names
}

// configKeys lists the properties that a JSON Schema names, wherever they are in it.
func configKeys(parent string, schema gjson.Result) (keys []string) {
	for key, value := range schema.ForEach {
		if parent == "properties" {
			keys = append(keys, "config "+key.Str)
		}
		if value.Type == gjson.JSON {
			keys = append(keys, configKeys(key.Str, value)...)
		}
	}
	return keys
}

func jsonKeys(prefix string, object reflect.Type) (keys []string) {
	for field := range object.Fields() {
		key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if key == "" {
			continue
		}
		keys = append(keys, prefix+key)
		if field.Type.Kind() == reflect.Slice && field.Type.Elem().Kind() == reflect.Struct {
			keys = append(keys, jsonKeys(prefix+key+".", field.Type.Elem())...)
		}
	}
	return keys
}
