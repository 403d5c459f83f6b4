package agent

import (
	"errors"
	"regexp/syntax"
	"slices"

	"github.com/tidwall/gjson"
)

// Flaws is a set of slips that a person may make in a list of hooks.
type Flaws uint8

// The flaws. The end-to-end test shows what each client makes of each.
const (
	// Misnested is a handler without the group that it needs, or in one where the client has none.
	Misnested Flaws = 1 << iota
	NoType
	NoCommand
	TimeoutNoNumber
	MatcherNoText
	MatcherEmpty
	EventNoList
)

// Loader says how much a client's own code puts up with in its settings.
type Loader struct {
	// DropsFile are the flaws for which it loads nothing from a file, and SkipsEntry those that cost only their entry.
	DropsFile, SkipsEntry Flaws
	// SparesOtherEvents is set if only a flaw among the hooks before a tool call drops the file.
	SparesOtherEvents bool
	// Comments and ByteOrderMark are set if it can read JSON that has them.
	Comments, ByteOrderMark bool
	// OtherSpelling is a second name that it takes for the event before a tool call.
	OtherSpelling string
	// Refuses returns what else a file has for which it is not loaded, or "". It may be nil.
	Refuses func(SettingsFile) string
}

// jsonType names the type of a value as an error message does.
func jsonType(value gjson.Result) string {
	switch {
	case value.IsObject():
		return "an object"
	case value.IsArray():
		return "a list"
	case value.IsBool():
		return "true or false"
	case value.Type == gjson.Number:
		return "a number"
	case value.Type == gjson.String:
		return "text"
	}
	return "null"
}

// IsBrokenMatcher finds the errors that JavaScript's regular expressions share with Go's.
func IsBrokenMatcher(pattern string) bool {
	_, err := syntax.Parse(pattern, syntax.Perl)
	failure, isSyntax := errors.AsType[*syntax.Error](err)
	return isSyntax && pattern != "*" && slices.Contains([]syntax.ErrorCode{
		syntax.ErrMissingParen, syntax.ErrUnexpectedParen, syntax.ErrMissingBracket,
		syntax.ErrMissingRepeatArgument, syntax.ErrTrailingBackslash,
	}, failure.Code)
}
