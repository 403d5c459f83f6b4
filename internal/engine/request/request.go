// Package request reads the command line of an HTTP client as the request that it would send, and says what that
// asks of the service: which actions it names, and which SQL it carries.
package request

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/glob"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
)

// Request is one HTTP request. Its texts may hold holes.
type Request struct {
	// Method is in upper case. A header that overrides it has been applied.
	Method string
	URLs   []string
	// fields come from the query string, a form or JSON at any depth. A body that is none of these has no name.
	fields []field
}

type field struct{ name, value string }

// Contents returns the text of a file, or of "-".
type Contents func(name string) string

// IsClient reports whether a program, by its name in the catalog, is one whose requests can be read.
func IsClient(program string) bool { return readerFor(program) != nil }

func readerFor(program string) func(*Request, *tools.Invocation, Contents) {
	switch program {
	case "curl":
		return (*Request).readCurl
	case "wget":
		return (*Request).readWget
	case "http", "https", "xh":
		return (*Request).readHTTPie
	case "invoke-webrequest", "invoke-restmethod":
		return (*Request).readCmdlet
	}
	return nil
}

// Read returns the request that a call makes. For a program that is no client, it has no URL.
func Read(call *tools.Invocation, contents Contents) Request {
	var r Request
	if read := readerFor(call.Tool.Name); read != nil {
		read(&r, call, contents)
	}
	implied := "GET"
	if len(r.fields) > 0 {
		implied = "POST"
	}
	for _, header := range append(call.Values("--header"), call.From(1)...) { // HTTPie takes them as operands
		if name, method, _ := strings.Cut(strings.ToLower(header.Text), ":"); name == "x-http-method-override" {
			r.Method = strings.TrimSpace(method)
		}
	}
	r.Method = strings.ToUpper(cmp.Or(r.Method, implied))
	for _, address := range r.URLs {
		_, query, _ := strings.Cut(address, "?")
		r.addForm(query)
	}
	return r
}

func (r *Request) readCurl(call *tools.Invocation, contents Contents) {
	r.URLs = argv.Texts(append(call.Values("--url"), call.From(0)...))
	if r.Method, _ = call.Value("--request"); r.Method == "" && call.Has("--get") {
		r.Method = "GET"
	}
	for _, data := range call.Values("--data|--data-raw|--data-binary|--data-urlencode|--json|--form") {
		if file, isFile := strings.CutPrefix(data.Text, "@"); isFile {
			data.Text = contents(file)
		}
		r.addBody(data.Text)
	}
}

func (r *Request) readWget(call *tools.Invocation, contents Contents) {
	r.URLs = argv.Texts(call.From(0))
	r.Method, _ = call.Value("--method")
	for _, body := range call.Values("--post-data") {
		r.addBody(body.Text)
	}
	for _, file := range call.Values("--post-file") {
		r.addBody(contents(file.Text))
	}
}

func (r *Request) readCmdlet(call *tools.Invocation, _ Contents) {
	r.URLs = argv.Texts(call.From(0))
	r.Method, _ = call.Value("-Method|-CustomMethod")
	for _, body := range call.Values("-Body") {
		r.addBody(body.Text)
	}
}

// readHTTPie reads `[METHOD] URL [NAME=VALUE...]`. NAME==VALUE is no part of the body.
func (r *Request) readHTTPie(call *tools.Invocation, _ Contents) {
	words := argv.Texts(call.From(0))
	methods := []string{"GET", "HEAD", "OPTIONS", "POST", "PUT", "PATCH", "DELETE"}
	if len(words) > 1 && slices.Contains(methods, strings.ToUpper(words[0])) {
		r.Method, words = words[0], words[1:]
	}
	for i, word := range words {
		if i == 0 {
			r.URLs = []string{word}
		} else if name, value, isField := strings.Cut(word, "="); isField && !strings.HasPrefix(value, "=") {
			r.fields = append(r.fields, field{name, value})
		}
	}
	for _, body := range call.Values("--raw") {
		r.addBody(body.Text)
	}
}

func (r *Request) addBody(body string) {
	name, _, hasValue := strings.Cut(body, "=")
	switch parsed := gjson.Parse(body); {
	case parsed.Type == gjson.JSON:
		r.addJSON("", parsed, 0)
	case hasValue && !strings.ContainsAny(name, " \t\n"):
		r.addForm(body)
	default:
		r.fields = append(r.fields, field{value: body})
	}
}

func (r *Request) addForm(form string) {
	for pair := range strings.SplitSeq(form, "&") {
		if decoded, err := url.QueryUnescape(pair); err == nil {
			pair = decoded
		}
		if name, value, hasValue := strings.Cut(pair, "="); hasValue {
			r.fields = append(r.fields, field{name, value})
		}
	}
}

// addJSON adds the strings in a value. The items of a list have the list's name.
func (r *Request) addJSON(name string, value gjson.Result, depth int) {
	const maxDepth = 6 // which keeps the time linear
	if value.Type != gjson.JSON || depth == maxDepth {
		r.fields = append(r.fields, field{name, value.Str})
		return
	}
	for key, member := range value.ForEach {
		r.addJSON(cmp.Or(key.Str, name), member, depth+1)
	}
}

func (r Request) values(names ...string) (values []string) {
	for _, f := range r.fields {
		if slices.Contains(names, strings.ToLower(f.name)) && f.value != "" {
			values = append(values, f.value)
		}
	}
	return values
}

// SQL returns the statements that the request hands to a database. Text in a field such as `query` counts only at
// a database's address, since elsewhere it is what someone searches for.
func (r Request) SQL() []string {
	if !slices.ContainsFunc(r.URLs, isDatabaseEndpoint) {
		return r.values("sql")
	}
	return r.values("", "sql", "q", "query", "queries", "statement", "statements", "stmt", "command", "ksql")
}

func isDatabaseEndpoint(address string) bool {
	address, _, _ = strings.Cut(strings.ToLower(address), "?")
	return glob.MatchAny([]string{
		"*/sql", "*[_-]sql", "*/ksql", "*/query", "*/exec", "*/execute", "*/statement", "*/statements", "*/queries",
		"*:8123", "*:8443", "*clickhouse*", "*.turso.io*",
	}, strings.TrimSuffix(address, "/"))
}

// Actions returns the names by which a request that is no mere read may say what it wants done: the end of its
// path, an `action` field, and the fields that a GraphQL mutation calls.
func (r Request) Actions() []string {
	if slices.Contains([]string{"GET", "HEAD", "OPTIONS"}, r.Method) {
		return nil
	}
	actions := r.values("action", "_method")
	for _, address := range r.URLs {
		address, _, _ = strings.Cut(address, "?")
		if _, afterScheme, hasScheme := strings.Cut(address, "://"); hasScheme {
			address = afterScheme
		}
		if segments := strings.Split(strings.TrimSuffix(address, "/"), "/")[1:]; len(segments) > 0 {
			// What stands in front of the verb can tell that it is about a cache, say.
			actions = append(actions, strings.Join(segments[max(0, len(segments)-2):], ":"))
		}
	}
	for _, document := range r.values("", "query") {
		actions = append(actions, mutations(document)...)
	}
	return actions
}

// mutations returns the fields that a GraphQL document calls, if it is a mutation.
func mutations(document string) (names []string) {
	_, operation, isMutation := strings.Cut(document, "mutation")
	if !isMutation {
		return nil
	}
	stringOrCall := regexp.MustCompile(`"(?:[^"\\]|\\.)*"|(\w+)\s*\(`)
	for _, match := range stringOrCall.FindAllStringSubmatch(operation, -1) {
		if match[1] != "" {
			names = append(names, match[1])
		}
	}
	return names
}
