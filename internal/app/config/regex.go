package config

import (
	"errors"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/dlclark/regexp2"

	"github.com/shellbrake/shellbrake/internal/base/timelimit"
)

const matchLimit = 100 * time.Millisecond

// errTooSlow stands in for regexp2's own error, which quotes the whole input.
var errTooSlow = errors.New("its pattern ran out of time")

// regex is a Python-style expression. It runs in linear time if it can, and with a time limit if it needs look-around.
type regex struct {
	source       string
	linear       *regexp.Regexp
	backtracking *regexp2.Regexp
	anchored     *regex
}

var checkTimeoutsOften = sync.OnceFunc(func() { regexp2.SetTimeoutCheckPeriod(5 * time.Millisecond) })

func compile(source string) (*regex, error) {
	r := &regex{source: source}
	// Python's spellings for "at most n" and for a named back-reference.
	if strings.Contains(source, "{,") || strings.Contains(source, "(?P=") {
		source = regexp.MustCompile(`(^|[^\\])\{,(\d+)\}`).ReplaceAllString(source, "$1{0,$2}")
		source = regexp.MustCompile(`\(\?P=(\w+)\)`).ReplaceAllString(source, `\k<$1>`)
	}
	var err error
	if r.linear, err = regexp.Compile(source); err == nil {
		return r, nil
	}
	if r.backtracking, err = regexp2.Compile(source, regexp2.RE2); err != nil {
		return nil, errors.New(strings.TrimPrefix(err.Error(), "error parsing regexp: "))
	}
	checkTimeoutsOften()
	r.backtracking.MatchTimeout = timelimit.Of(matchLimit)
	return r, nil
}

func (r *regex) search(text string) (bool, error) {
	if r.linear != nil {
		return r.linear.MatchString(text), nil
	}
	found, err := r.backtracking.MatchString(text)
	if err != nil {
		return false, errTooSlow
	}
	return found, nil
}

// matchesAll reports whether the expression is known to match text from end to end.
func (r *regex) matchesAll(text string) bool {
	if r.anchored == nil {
		var err error
		if r.anchored, err = compile(`\A(?:` + r.source + `)\z`); err != nil {
			return false
		}
	}
	found, _ := r.anchored.search(text)
	return found
}
