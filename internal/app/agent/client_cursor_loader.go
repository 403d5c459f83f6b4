package agent

import (
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/tidwall/gjson"
)

var cursorEventNames = []string{
	"beforeShellExecution", "beforeMCPExecution", "afterShellExecution", "afterMCPExecution", "beforeReadFile",
	"afterFileEdit", "beforeTabFileRead", "afterTabFileEdit", "stop", "beforeSubmitPrompt", "afterAgentResponse",
	"afterAgentThought", "sessionStart", "sessionEnd", "preCompact", "subagentStart", "subagentStop", "preToolUse",
	"postToolUse", "postToolUseFailure", "workspaceOpen",
}

// cursorRefuses follows the loader in @cursor/sdk, which takes a file whole or not at all.
func cursorRefuses(file SettingsFile) string {
	if file.InProject && (isLink(file.Path) || isLink(filepath.Dir(file.Path))) {
		return "a symbolic link in its path"
	}
	// It removes comments before it parses, and so from within texts too.
	uncommented := regexp.MustCompile(`//.*`).ReplaceAllString(file.Text, "")
	if !gjson.Valid(regexp.MustCompile(`(?s)/\*.*?\*/`).ReplaceAllString(uncommented, "")) {
		return "// or /* within a text, which is taken for a comment"
	}
	if version := file.JSON.Get("version"); !isCount(version) {
		return `no "version": 1`
	}
	for event, handlers := range file.JSON.Get("hooks").ForEach {
		if !slices.Contains(cursorEventNames, event.Str) {
			return "the unknown event " + event.Raw
		}
		for _, handler := range handlers.Array() {
			if key := cursorBadKey(fieldsOf(handler)); key != "" {
				return "an entry with the " + key + " " + handler.Get(key).Raw
			}
		}
	}
	return ""
}

func cursorBadKey(handler object) string {
	switch {
	case handler.has("type") && handler["type"].Str != "command" && handler["type"].Str != "prompt":
		return "type"
	case handler.has("timeout") && handler["timeout"].Num <= 0:
		return "timeout"
	case handler.has("failClosed") && !handler["failClosed"].IsBool():
		return "failClosed"
	case handler["loop_limit"].Type != gjson.Null && !isCount(handler["loop_limit"]):
		return "loop_limit"
	case IsBrokenMatcher(handler["matcher"].Str):
		return "matcher"
	}
	return ""
}

func isCount(value gjson.Result) bool { return value.Num >= 1 && value.Num == math.Trunc(value.Num) }

func isLink(path string) bool {
	_, err := os.Readlink(path)
	return err == nil
}
