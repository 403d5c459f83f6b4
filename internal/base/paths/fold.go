package paths

import (
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Fold gives the same text for names that differ only in letter case or Unicode form.
func Fold(name string) string { return strings.ToLower(norm.NFC.String(name)) }
