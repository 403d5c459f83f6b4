package target

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/glob"
	"github.com/shellbrake/shellbrake/internal/base/hole"
)

// connection is all that is kept of a connection string. A field is empty if the string leaves it out.
type connection struct {
	host, port, database string
	isFile               bool
}

// readConnection understands URLs, `host=db dbname=shop`, `Server=db;Database=shop`, `user@tcp(db)/shop`,
// `db:27017/shop`, the path of a database file, and a database's bare name.
// It does not use net/url, which rejects unknown parts and passwords that nobody has escaped.
func readConnection(text string) connection {
	text = strings.TrimPrefix(strings.TrimSpace(text), "jdbc:")
	scheme, rest, _ := strings.Cut(text, ":")
	first, _, hasPairs := strings.Cut(text, "=")
	switch {
	case hole.StartsOpen(text): // it could be any of the forms
		return connection{database: hole.Any}
	case glob.MatchAny([]string{"sqlite*", "file", "duckdb"}, scheme) && rest != "":
		return databaseFile(rest)
	case strings.HasPrefix(rest, "//"):
		return readURL(rest[len("//"):])
	case hasPairs && !strings.ContainsAny(first, ":/@"):
		return readPairs(text)
	case glob.MatchAny([]string{"/*", "./*", "../*", "*.db", "*.sqlite", "*.sqlite3", "*.duckdb"}, text) &&
		!strings.Contains(text, "@"):
		return databaseFile(text)
	case strings.ContainsAny(text, "/@:"):
		return readURL(text)
	}
	return connection{database: text}
}

// databaseFile leaves out the folders, whose names say nothing about the data.
func databaseFile(file string) connection {
	file, _, _ = strings.Cut(file, "?")
	return connection{host: localhost, database: path.Base(file), isFile: true}
}

// readURL reads what follows the scheme.
func readURL(text string) connection {
	address, parameters := withoutUser(text), ""
	if end := strings.IndexAny(address, "?;#"); end >= 0 {
		address, parameters = address[:end], address[end+1:]
	}
	hosts, database, _ := strings.Cut(address, "/")
	if protocol, inner, isGoStyle := strings.Cut(address, "("); isGoStyle &&
		slices.Contains([]string{"tcp", "unix"}, protocol) {
		hosts, database, _ = strings.Cut(inner, ")/")
	}
	given := readPairs(strings.ReplaceAll(parameters, "&", ";"))
	return connection{
		host: cmp.Or(given.host, unescaped(withoutPorts(hosts))), port: cmp.Or(given.port, portOf(hosts)),
		database: cmp.Or(given.database, database),
	}
}

// withoutUser cuts through the last @ that is not in a parameter such as ?user=me@example.com.
// Only a few parameters count, since a password may hold text that looks like any other.
func withoutUser(text string) string {
	var parameters = []string{"user=*", "username=*", "password=*", "pwd=*", "sslpassword=*"}
	for end := len(text); ; {
		at := strings.LastIndexByte(text[:end], '@')
		start := strings.LastIndexAny(text[:max(0, at)], "?;&")
		if start < 0 || !glob.MatchAny(parameters, strings.ToLower(text[start+1:at])) {
			return text[at+1:]
		}
		end = start
	}
}

// withoutPorts takes a list of hosts, as a replica set has. SQL Server puts its port after a comma.
func withoutPorts(hosts string) string {
	var names []string
	for host := range strings.SplitSeq(strings.TrimPrefix(hosts, "tcp:"), ",") {
		if inner, isIPv6 := strings.CutPrefix(host, "["); isIPv6 {
			host, _, _ = strings.Cut(inner, "]")
		} else if strings.Count(host, ":") == 1 {
			host, _, _ = strings.Cut(host, ":")
		}
		if strings.Trim(host, "0123456789") != "" {
			names = append(names, host)
		}
	}
	return strings.Join(names, ",")
}

// portOf returns the port behind a host, or in a URL, or "".
func portOf(host string) string {
	if _, rest, isURL := strings.Cut(host, "://"); isURL {
		return readURL(rest).port
	}
	separator := strings.LastIndexAny(host, ":,")
	if port := host[separator+1:]; separator > 0 && host[separator-1] != ':' && isNumber(port) {
		return port
	}
	return ""
}

func isNumber(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

// usualPortFor goes by a URL's scheme.
func usualPortFor(url string) string {
	scheme, _, _ := strings.Cut(strings.TrimPrefix(url, "jdbc:"), "://")
	switch {
	case engineNamed(scheme) == postgres:
		return "5432"
	case engineNamed(scheme) == mysql:
		return "3306"
	case scheme == "mongodb":
		return "27017"
	}
	return ""
}

// readPairs reads key=value pairs, which Postgres separates by spaces and most others by semicolons.
func readPairs(text string) (c connection) {
	separator := " "
	if strings.Contains(text, ";") && !strings.Contains(text, " dbname=") {
		separator = ";"
	}
	for pair := range strings.SplitSeq(text, separator) {
		key, value, _ := strings.Cut(pair, "=")
		value, _, _ = strings.Cut(strings.Trim(value, ` '"`), " ")
		switch strings.ToLower(strings.TrimSpace(key)) {
		case "host", "server", "data source", "address":
			c.host, c.port = withoutPorts(value), cmp.Or(c.port, portOf(value))
		case "port":
			c.port = value
		case "hostaddr", "service": // a service's name is all that is known of its host
			c.host = cmp.Or(c.host, value)
		case "dbname", "database", "databasename", "initial catalog":
			c.database = value
		}
	}
	return c
}

// readHost takes a host, with or without a scheme, a user and a port.
func readHost(text string) string {
	scheme, rest, isURL := strings.Cut(text, "://")
	switch {
	case strings.HasPrefix(text, "/"):
		return text
	case isURL && slices.Contains([]string{"unix", "npipe"}, scheme):
		return localhost
	case isURL:
		return readURL(rest).host
	}
	return withoutPorts(withoutUser(text))
}
