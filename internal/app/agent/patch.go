package agent

import (
	"strings"

	"github.com/shellbrake/shellbrake/internal/engine/effect"
)

// patchUses reads the file headers of an apply_patch text.
func patchUses(patch string) []FileUse {
	accesses := map[string]effect.Op{
		"*** Add File": effect.Overwrite, "*** Update File": effect.Edit, "*** Delete File": effect.Remove,
	}
	var uses []FileUse
	var changed strings.Builder
	current := -1
	finish := func() {
		if current >= 0 {
			uses[current].Text = changed.String()
		}
		changed.Reset()
	}
	for line := range strings.Lines(patch) {
		header, file, _ := strings.Cut(strings.TrimSpace(line), ": ")
		file = strings.TrimSpace(file)
		switch access, beginsFile := accesses[header]; {
		case beginsFile:
			finish()
			uses, current = append(uses, FileUse{Access: access, Path: file}), len(uses)
		case header == "*** Move to" && current >= 0:
			uses = append(uses, FileUse{Access: effect.Move, Path: uses[current].Path, Text: file})
		case line[0] == '+' || line[0] == '-':
			changed.WriteString(line[1:])
		}
	}
	finish()
	return uses
}
