package target

import (
	"cmp"
	"net/url"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/base/yamltree"
)

// fromRailsDatabases returns the environment's first database in a database.yml as a URL, or "" if DATABASE_URL wins.
func (l *lookup) fromRailsDatabases(text string) string {
	database := yamltree.Parse(withoutERB(text)).Get(l.railsEnvironment())
	for _, inner := range database.Entries() {
		if !database.Get("adapter").Exists() && (inner.Get("adapter").Exists() || inner.Get("url").Exists()) {
			database = inner
			break
		}
	}
	setting := func(key string) string { return withReferences(database.Get(key).Text(), "", l.variable) }
	if whole := setting("url"); whole != "" || !database.Exists() || l.variable("DATABASE_URL") != "" {
		return whole
	}
	adapter, host := setting("adapter"), setting("host")
	if strings.HasPrefix(adapter, "sqlite") {
		return "sqlite:" + setting("database")
	}
	if host == "" && engineNamed(adapter) == postgres {
		host = l.variable("PGHOST")
	}
	if port := setting("port"); port != "" {
		host = escaped(host) + ":" + port
	} else {
		host = escaped(host)
	}
	user := escaped(cmp.Or(setting("username"), setting("user"))) + ":" + escaped(setting("password"))
	return adapter + "://" + user + "@" + host + "/" + setting("database")
}

// escaped leaves a text with holes as it is, so that they stay holes.
func escaped(text string) string {
	if !hole.None(text) {
		return text
	}
	return url.PathEscape(text)
}

// withoutERB writes each use of ENV as a reference, such as ${DB_HOST:-localhost}, and any other value as a hole.
func withoutERB(text string) string {
	var plain strings.Builder
	for {
		before, after, _ := strings.Cut(text, "<%")
		code, rest, found := strings.Cut(after, "%>")
		if !found {
			return plain.String() + strings.ReplaceAll(text, "$", `\$`)
		}
		plain.WriteString(strings.ReplaceAll(before, "$", `\$`))
		if expression, prints := strings.CutPrefix(code, "="); prints {
			plain.WriteString(asReference(strings.TrimSpace(expression)))
		}
		text = rest
	}
}

// asReference understands ENV["A"], ENV["A"] || "b", ENV.fetch("A", "b") and ENV.fetch("A") { "b" }.
func asReference(expression string) string {
	pieces := strings.Split(strings.ReplaceAll(expression, "'", `"`), `"`)
	if len(pieces) < 3 || !strings.HasPrefix(pieces[0], "ENV") {
		return hole.Any
	}
	fallback := strings.Trim(pieces[2], " ,|(){}[]")
	switch {
	case len(pieces) == 5 && !strings.Contains(fallback, "ENV"):
		fallback = pieces[3]
	case strings.HasPrefix(fallback, "ENV"):
		fallback = asReference(fallback + `"` + strings.Join(pieces[3:], `"`))
	case !isNumber(fallback):
		fallback = ""
	}
	return "${" + pieces[1] + ":-" + fallback + "}"
}
