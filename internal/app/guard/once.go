package guard

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/shellbrake/shellbrake/internal/app/agent"
	"github.com/shellbrake/shellbrake/internal/app/session"
)

// once runs a step that uses something up, such as a code, in just one of the hook processes that answer
// this call. Each of them gets its result. Steps must not be nested.
func once[T any](h *Hook, step string, run func() (T, error)) (T, error) {
	var shared struct {
		Value   T
		Failure string
	}
	encoded := h.sharedCall().Once(step, func() string {
		var err error
		if shared.Value, err = run(); err != nil {
			shared.Failure = err.Error()
		}
		data, _ := json.Marshal(shared) // the values are plain data
		return string(data)
	})
	err := json.Unmarshal([]byte(encoded), &shared)
	if shared.Failure != "" {
		err = errors.New(shared.Failure)
	}
	return shared.Value, err
}

func (h *Hook) sharedCall() *session.SharedCall {
	if h.shared == nil {
		h.shared = h.conversation.Call(h.Call.ID, h.content(), h.registration())
	}
	return h.shared
}

// content says what a call does, in terms that are the same whichever client's format it arrived in.
func (h *Hook) content() string {
	switch h.Call.Kind {
	case agent.Shell:
		return h.Call.Command
	case agent.Files:
		return fmt.Sprintf("%#v", h.Call.Uses)
	default:
		return h.Call.Name + " " + h.Call.Input
	}
}

// registration tells apart the hook entries that a client may run for one call.
func (h *Hook) registration() string {
	return session.Key(strings.Join(os.Args, " "), os.Getenv("CLAUDE_PLUGIN_ROOT"), string(h.Call.Client), h.Call.Name)
}

// isFirst reports whether this call is the first of its conversation to bring up a key.
func (h *Hook) isFirst(key string) (bool, error) {
	return once(h, "defer "+key, func() (bool, error) { return h.conversation.IsFirst(key) })
}
