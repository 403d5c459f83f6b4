package detectors

import (
	"path"
	"strings"

	"github.com/shellbrake/shellbrake/internal/engine/infer"
)

// syncDeletes reports whether `rsync --delete` could lose something at its destination.
func syncDeletes(d *detector, call matched, f *Finding) bool {
	if len(call.Operands) < 2 {
		return false
	}
	destination := call.Operands[len(call.Operands)-1]
	t := d.target(call.Command, destination.Text, true)
	if infer.IsOnAnotherHost("rsync", destination.Text) {
		_, there, _ := strings.Cut(destination.Text, ":")
		t = target{path: path.Clean(there), remote: true}
	}
	f.Words = append(f.Words, destination.Word)
	return !d.isDisposable(t)
}
