package detectors

import (
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/glob"
	"github.com/shellbrake/shellbrake/internal/engine/request"
)

// deletesOverHTTP reports whether a request to another machine deletes something, by its method or by what it names.
func deletesOverHTTP(d *detector, m matched, _ *Finding) bool {
	r := request.Read(&m.Invocation, func(file string) string {
		if file == "-" {
			return m.Input
		}
		return commandPlace{d, m.Command}.Text(file)
	})
	if !slices.ContainsFunc(r.URLs, isRemoteURL) {
		return false
	}
	return r.Method == "DELETE" || slices.ContainsFunc(r.Actions(), func(action string) bool {
		// A name such as conversations.delete is no file here, and an id may be any text.
		words := strings.FieldsFunc(action, func(r rune) bool { return !isSubcommandName(string(r)) })
		return hasDeletingVerb(argv.Of("request", strings.Join(words, ":")))
	})
}

// isRemoteURL reports whether an address is not known to be on this machine.
func isRemoteURL(address string) bool {
	if _, rest, hasScheme := strings.Cut(address, "://"); hasScheme {
		address = rest
	}
	host, _, _ := strings.Cut(address, "/")
	host = host[strings.LastIndexByte(host, '@')+1:]
	if port := strings.LastIndexByte(host, ':'); port >= 0 && !strings.HasSuffix(host, "]") {
		host = host[:port]
	}
	isLoopback := strings.HasPrefix(host, "127.") && strings.Trim(host, "0123456789.") == ""
	localNames := []string{"", "localhost", "*.localhost", "0.0.0.0", "[[]::1]", "host.docker.internal", "*.test"}
	return !isLoopback && !glob.MatchAny(localNames, strings.ToLower(host))
}
