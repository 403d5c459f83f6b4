package mcp

import (
	"slices"
	"strings"
	"unicode"
)

// Name names a tool. Server is empty for a client's own tool.
type Name struct{ Server, Tool string }

// String spells the name as most clients do, mcp__SERVER__TOOL. Built-in rules see every client's calls by it.
func (n Name) String() string { return "mcp__" + n.Server + "__" + n.Tool }

func (n Name) inSnakeCase() Name { return Name{SnakeCase(n.Server), SnakeCase(n.Tool)} }

// SnakeCase gives drop-database, dropDatabase and drop_database one spelling, the last.
func SnakeCase(name string) string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range name {
		if unicode.IsUpper(r) && (unicode.IsLower(previous) || unicode.IsDigit(previous)) {
			spaced.WriteByte(' ')
		}
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			r = ' '
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.Join(strings.Fields(spaced.String()), "_")
}

var (
	deletingVerbs = []string{"delete", "drop", "destroy", "remove", "rm", "purge", "truncate", "wipe", "erase"}
	// After one of these, a deleting verb is only the subject of a question: get_drop_table_sql, can_delete_project.
	askingVerbs = []string{"get", "list", "search", "describe", "can", "check", "preview", "plan", "generate",
		"cancel", "undo"}
	prepositions = []string{"from", "in", "of", "on", "by", "for", "with", "to", "and", "if"}
	fillers      = []string{"tool", "all", "force", "permanently"}
	stores       = []string{
		"project", "projects", "database", "databases", "db", "table", "tables", "bucket", "buckets",
		"volume", "volumes", "repository", "repositories", "repo", "repos", "schema", "schemas",
		"collection", "collections", "dataset", "datasets", "namespace", "namespaces", "keyspace", "cluster",
		"clusters",
	}
)

// NamesDeletion reports whether a name of the form mcp__SERVER__TOOL says that the tool deletes a whole store of
// data. The store must be what the verb is about: delete_project_item and remove_user_from_project delete none.
func NamesDeletion(name string) bool {
	_, tool, _ := strings.Cut(strings.TrimPrefix(name, "mcp__"), "__")
	words := slices.DeleteFunc(strings.Split(SnakeCase(tool), "_"), oneOf(fillers))
	verb := slices.IndexFunc(words, oneOf(deletingVerbs))
	if verb < 0 || slices.ContainsFunc(words[:verb], oneOf(askingVerbs)) {
		return false
	}
	object := words[verb+1:]
	if end := slices.IndexFunc(object, oneOf(prepositions)); end >= 0 {
		object = object[:end]
	}
	if verb == len(words)-1 { // the object comes first, as in r2_bucket_delete
		object = words[:verb]
	}
	return len(object) > 0 && slices.Contains(stores, object[len(object)-1])
}

func oneOf(words []string) func(string) bool {
	return func(word string) bool { return slices.Contains(words, word) }
}
