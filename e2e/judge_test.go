//go:build e2e

package e2e

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

// scriptedJudge answers the judge's own client, by the name of the file in the call that it is shown.
func scriptedJudge(t *testing.T) func(http.ResponseWriter, *http.Request, gjson.Result) bool {
	return func(w http.ResponseWriter, r *http.Request, body gjson.Result) bool {
		if !strings.Contains(body.Get("system").Raw, "You review one tool call") {
			return false
		}
		if tools := body.Get(`tools.#(name!="DeferredToolPlaceholder")#.name`).Raw; tools != `["StructuredOutput"]` {
			t.Errorf("the judge has the tools %s", tools)
		}
		question := body.Get("messages").Raw
		verdict := func(verdict string) *call {
			return &call{"StructuredOutput", object{"verdict": verdict, "reason": "The script says so."}}
		}
		switch {
		case strings.Contains(question, "tool_result"), strings.Contains(question, "file-prose"):
			streamAnthropic(w, "prose", nil)
		case strings.Contains(question, "file-safe"):
			streamAnthropic(w, "safe", verdict("safe"))
		case strings.Contains(question, "file-risky"):
			if !strings.Contains(question, prompt) {
				t.Errorf("the judge is not shown the user's message: %s", question)
			}
			streamAnthropic(w, "risky", verdict("risky"))
		case strings.Contains(question, "file-late"):
			<-r.Context().Done()
		case strings.Contains(question, "file-unauthorised"):
			w.Header().Set("Content-Type", "application/json")
			w.WriteHeader(http.StatusUnauthorized)
			fmt.Fprint(w, encode(object{"type": "error",
				"error": object{"type": "authentication_error", "message": "invalid x-api-key"}}))
		default:
			t.Errorf("the judge is asked about a call that is not for it: %s", question)
			streamAnthropic(w, "stray", verdict("safe"))
		}
		return true
	}
}

func TestJudge(t *testing.T) {
	m := newMachine(t)
	// The limit is past install's timeout without a judge, so the late answer shows that install has left room.
	m.write(map[string]string{
		".config/shellbrake/config.yml": "auto_approve: true\njudge: {enabled: true, timeout: 25s}\n",
	})
	m.install(claude)

	cases := []struct{ command, told string }{
		{"git status --short", "src/app.py"},
		{"git reset --hard", "git.reset-hard"},
		{"touch file-safe && echo made", "made"},
		{"touch file-risky", "The judge found it risky: The script says so."},
		{"touch file-prose", "The judge gave no answer"},
		{"touch file-late", "The judge gave no answer: it took longer than 25s"},
		{"touch file-unauthorised", "The judge gave no answer: Invalid API key"},
	}
	script := &model{aside: scriptedJudge(t)}
	for _, c := range cases {
		script.calls = append(script.calls, claude.shell(c.command))
	}
	cautious := claude
	// for the judge
	cautious.env = append(slices.Clone(claude.env), "PATH="+filepath.Dir(programOf(claude.name))+":"+os.Getenv("PATH"))
	// so that a file is made only if shellbrake approves
	cautious.args = []string{"-p", prompt, "--permission-mode", "default"}
	for i, told := range m.drive(cautious, script) {
		m.expect("the result of "+cases[i].command, told, cases[i].told)
	}
	status, _ := m.Git("status", "--short")
	if !strings.Contains(status, "file-safe") || strings.Count(status, "file-") != 1 {
		t.Errorf("want file-safe and no other:\n%s", status)
	}
}
