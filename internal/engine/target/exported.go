package target

import (
	"net/url"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/hole"
)

// ProductionPart returns a variable's value if it names production, or else "". Of a URL it keeps only the place.
func ProductionPart(value string, production []string) string {
	names := []string{value}
	if address, err := url.Parse(value); err == nil && address.Host != "" {
		value = (&url.URL{Scheme: address.Scheme, Host: address.Host, Path: address.Path}).String()
		names = []string{address.Hostname(), strings.TrimPrefix(address.Path, "/")}
	}
	t := Target{production: production}
	for _, text := range names {
		t.names = append(t.names, name{text: text})
	}
	if !hole.None(value) || !t.IsProduction() {
		return ""
	}
	return value
}
