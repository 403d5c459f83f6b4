package guard

// Where a client keeps one shell, an `export` lasts to the next call. Only values that name production are remembered,
// so a terminal that has since been closed can cost a question, but never hide a production target.

import (
	"maps"
	"strings"

	"github.com/shellbrake/shellbrake/internal/app/agent"
	"github.com/shellbrake/shellbrake/internal/app/redact"
	"github.com/shellbrake/shellbrake/internal/app/session"
	"github.com/shellbrake/shellbrake/internal/engine/target"
	"github.com/shellbrake/shellbrake/parse"
)

// recallExports lets targets be found with the variables that earlier calls have exported.
func (h *Hook) recallExports() {
	if h.Call.Terminal == agent.NewTerminal {
		return
	}
	h.Facts.Exported = map[string]string{}
	for _, pair := range h.conversation.Get(session.Exports, "") {
		name, value, _ := strings.Cut(pair, "=")
		h.Facts.Exported[name] = value
	}
}

// expectExports notes the variables with which a call may end, given a command that would follow it in each world.
func (h *Hook) expectExports(ends []*parse.Command) {
	changed := map[string]string{}
	for _, end := range ends {
		pairs, _ := end.Environ()
		for _, pair := range pairs {
			name, value, _ := strings.Cut(pair, "=")
			value = target.ProductionPart(value, h.Config.All.Production)
			if kept := name + "=" + value; changed[name] == "" && redact.Secrets(kept) == kept {
				changed[name] = value
			}
		}
	}
	all := map[string]string{}
	maps.Copy(all, h.Facts.Exported)
	maps.Copy(all, changed)
	maps.DeleteFunc(all, func(_, value string) bool { return value == "" })
	if maps.Equal(all, h.Facts.Exported) {
		return
	}
	var pairs []string
	for name, value := range all {
		pairs = append(pairs, name+"="+value)
	}
	_ = h.conversation.Put(session.Exports, "", pairs...) // without it, later calls are judged by themselves
}
