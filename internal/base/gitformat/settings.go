package gitformat

import (
	"slices"
	"strings"
)

// Setting is one value of a key in git's configuration.
type Setting struct {
	// Key is spelled as git lists it: in lower case, but for the name of a remote, branch or the like in its middle.
	Key, Value string
}

// NewSetting respells a key as git lists it.
func NewSetting(key, value string) Setting {
	first, last := strings.IndexByte(key, '.'), strings.LastIndexByte(key, '.')
	if first < 0 {
		return Setting{key, value}
	}
	return Setting{strings.ToLower(key[:first]) + key[first:last] + strings.ToLower(key[last:]), value}
}

// ParseSetting reads a key, and its value after a separator. A key alone is a switch that is on.
func ParseSetting(text, separator string) Setting {
	key, value, hasValue := strings.Cut(text, separator)
	if !hasValue {
		value = "true"
	}
	return NewSetting(key, value)
}

// ParseSettings reads the output of `git config --list -z`.
func ParseSettings(output string) (settings []Setting) {
	for record := range strings.SplitSeq(output, "\x00") {
		if record != "" {
			settings = append(settings, ParseSetting(record, "\n"))
		}
	}
	return settings
}

// IsOff reports whether git takes a switch's value for false.
func IsOff(value string) bool {
	return slices.Contains([]string{"", "false", "no", "off", "0"}, strings.ToLower(value))
}
