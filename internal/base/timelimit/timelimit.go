// Package timelimit lets tests lengthen the limits on git, saves and patterns, so that a busy machine cannot fail them.
package timelimit

import (
	"strconv"
	"time"
)

// Factor multiplies each limit. It is text, since the linker's -X sets only that. Nothing but a test changes it.
var Factor = "1"

// Of returns a limit as it holds in this build.
func Of(limit time.Duration) time.Duration {
	factor, _ := strconv.Atoi(Factor)
	return limit * time.Duration(max(factor, 1))
}
