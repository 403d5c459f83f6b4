package timeline

import (
	"encoding/json"
	"math/rand/v2"
	"path/filepath"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"
)

// The types in this file, change.go and state.go are the stored format. A field may be added, but none may change its
// meaning.

// Name is a path or a ref. Unlike a string, it survives JSON whatever bytes it holds.
type Name string

// MarshalText quotes a name that is not UTF-8, much as git does.
func (n Name) MarshalText() ([]byte, error) {
	if !utf8.ValidString(string(n)) || strings.HasPrefix(string(n), `"`) {
		return strconv.AppendQuote(nil, string(n)), nil
	}
	return []byte(n), nil
}

// UnmarshalText undoes MarshalText.
func (n *Name) UnmarshalText(data []byte) (err error) {
	text := string(data)
	if strings.HasPrefix(text, `"`) {
		text, err = strconv.Unquote(text)
	}
	*n = Name(text)
	return err
}

// byName is a map whose keys survive JSON too. The encoder does not ask a key of a string type for its text.
type byName[T any] map[Name]T

func (m byName[T]) MarshalJSON() ([]byte, error) {
	quoted := make(map[string]T, len(m))
	for name, value := range m {
		text, _ := name.MarshalText()
		quoted[string(text)] = value
	}
	return json.Marshal(quoted)
}

func (n Name) parent() Name           { return Name(filepath.Dir(string(n))) }
func (n Name) base() string           { return filepath.Base(string(n)) }
func (n Name) child(name string) Name { return Name(filepath.Join(string(n), name)) }

// event is one line of a log. Exactly one of the fields after its time is set.
type event struct {
	// ID is a call's own in both its start and its end.
	ID   string    `json:"id"`
	Time time.Time `json:"time"`

	Prompt *promptEvent `json:"prompt,omitempty"`
	Start  *Start       `json:"start,omitempty"`
	// Asked is for a call that has become a question since its start.
	Asked bool       `json:"asked,omitempty"`
	End   *endEvent  `json:"end,omitempty"`
	Look  *lookEvent `json:"look,omitempty"`
}

// Speaker is one conversation of one agent.
type Speaker struct {
	Agent        string `json:"agent,omitempty"`
	Conversation string `json:"conversation,omitempty"`
}

type promptEvent struct {
	Speaker
	// Line is the prompt's first, with its secrets masked.
	Line string `json:"line,omitempty"`
}

// Start is what is known of a call before it runs.
type Start struct {
	Speaker
	Command string `json:"command"`
	// Asked is set if the call waited for the person's consent, and so may never have run.
	Asked bool `json:"asked,omitempty"`
	// Gaps are what was not saved for it.
	Gaps []Gap `json:"gaps,omitempty"`
	// Undoes is set for an undo or a rewind.
	Undoes *Undoes `json:"undoes,omitempty"`
}

// Undoes says what an undo or a rewind sets out to take back.
type Undoes struct {
	// ID is that of the call or turn.
	ID string `json:"id"`
	// Removes is set if it also takes away what was made, as a rewind does.
	Removes bool `json:"removes,omitempty"`
	// Changes has the subjects, by the id of the look that found them changed.
	Changes map[string][]Subject `json:"changes,omitempty"`
}

// Gap counts what was not saved for one reason.
type Gap struct {
	Reason Reason `json:"reason"`
	Count  int    `json:"count"`
	First  Name   `json:"first"`
}

type endEvent struct {
	// Outlives is set if the command goes on in the background, so that its real end is unknown.
	Outlives bool `json:"outlives,omitempty"`
}

// lookEvent is how the disk differed from the state.
type lookEvent struct {
	Changes []Change `json:"changes"`
	// WasBusy and IsBusy say whether git had a rebase, merge or the like under way, before and now.
	WasBusy bool `json:"was_busy,omitempty"`
	IsBusy  bool `json:"is_busy,omitempty"`
}

const idLength = 6

// newID is short enough to type, has no letter that looks like a digit, and is unlikely to be a file's name.
func newID() string {
	const digits, letters = "23456789", "abcdefghjkmnpqrstuvwxyz"
	id := []byte{digits[rand.IntN(len(digits))]}
	for len(id) < idLength {
		id = append(id, (digits + letters)[rand.IntN(len(digits+letters))])
	}
	return string(id)
}

// IsID reports whether text has the form of a call's or a turn's id.
func IsID(text string) bool {
	return len(text) == idLength && text[0] >= '0' && text[0] <= '9' && !strings.ContainsAny(text, `./\`)
}
