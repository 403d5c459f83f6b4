// Package duration reads a length of time, in the one syntax that flags and configuration share.
package duration

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// Parse reads one or more numbers, each with a unit, such as "90s", "1h30m", "1.5d" or "2 weeks".
func Parse(text string) (time.Duration, error) {
	rest := strings.TrimPrefix(strings.ToLower(strings.TrimSpace(text)), "+")
	if rest == "0" {
		return 0, nil
	}
	for total := 0.0; ; {
		afterNumber := strings.TrimLeft(rest, "0123456789.")
		number, err := strconv.ParseFloat(strings.TrimSuffix(rest, afterNumber), 64)
		rest = strings.TrimLeftFunc(afterNumber, func(r rune) bool { return r == ' ' || unicode.IsLetter(r) })
		length := unit(strings.TrimSpace(strings.TrimSuffix(afterNumber, rest)))
		total += number * float64(length)
		if err != nil || length == 0 || total >= math.MaxInt64 {
			return 0, fmt.Errorf("%q is not a length of time; write it like 30s, 10m, 12h, 7d or 2w", text)
		}
		if rest == "" {
			return time.Duration(math.Round(total)), nil
		}
	}
}

// unit returns the length of a unit, or 0 if there is none of that name.
func unit(name string) time.Duration {
	const day = 24 * time.Hour
	switch name {
	case "ns":
		return time.Nanosecond
	case "us", "µs", "μs":
		return time.Microsecond
	case "ms":
		return time.Millisecond
	case "s", "sec", "secs", "second", "seconds":
		return time.Second
	case "m", "min", "mins", "minute", "minutes":
		return time.Minute
	case "h", "hour", "hours":
		return time.Hour
	case "d", "day", "days":
		return day
	case "w", "week", "weeks":
		return 7 * day
	}
	return 0
}
