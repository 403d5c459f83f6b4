package target

import (
	"net/netip"
	"slices"
	"strings"
	"unicode"

	"github.com/shellbrake/shellbrake/internal/base/glob"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
)

const localhost = "localhost"

func (n name) isLocalHost() bool { return n.kind == tools.Host && isLocalAddress(n.text) }

// isLocalAddress reports whether a host is a loopback address or the path of a socket.
func isLocalAddress(host string) bool {
	if address, err := netip.ParseAddr(host); err == nil {
		return address.IsLoopback() || address.IsUnspecified()
	}
	return glob.MatchAny([]string{"localhost", "*.localhost", "127.1", "/*"}, strings.ToLower(host))
}

// saysProduction is true of prod-eu, shop_production and prd01, but not of non-prod, preprod or product.
func saysProduction(text string) bool {
	previous := ""
	for _, word := range words(text) {
		if slices.Contains([]string{"prod", "production", "prd"}, word) &&
			!slices.Contains([]string{"non", "not", "pre"}, previous) {
			return true
		}
		previous = word
	}
	return false
}

func saysTest(text string) bool {
	return slices.ContainsFunc(words(text), func(word string) bool {
		return slices.Contains([]string{"test", "tests", "testing", "testdb"}, word)
	})
}

// words cuts a name at whatever is not a letter and between the parts of camelCase, and lowers the letters.
func words(text string) []string {
	var spaced strings.Builder
	var previous rune
	for _, r := range text {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) })
}
