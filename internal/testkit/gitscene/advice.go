package gitscene

import (
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/shellbrake/shellbrake/detectors"
	"github.com/shellbrake/shellbrake/internal/testkit/verdict"
)

// AdviceOn returns the advice of the stop that decides a line, and what the guard would remember of the line's stops.
func (s *Scene) AdviceOn(line string) (advice string, stopped func() []string) {
	found := verdict.Detect(line, s.Sandbox, detectors.Options{Facts: s.Facts}).Findings
	if len(found) == 0 {
		return "", nil
	}
	var deletes []string
	for _, f := range found {
		deletes = append(deletes, f.Deletes()...)
	}
	critical := slices.IndexFunc(found, func(f detectors.Finding) bool { return f.Rule.Critical })
	return found[max(0, critical)].Advice(), func() []string { return deletes }
}

// sh runs a line in the scene.
func (s *Scene) sh(line string) (string, error) {
	cmd := exec.Command("sh", "-c", line)
	cmd.Dir, cmd.Env = s.Project, s.Environ()
	output, err := cmd.CombinedOutput()
	return string(output), err
}

// Follow runs the commands that a line's stop suggests, as an agent would, and returns what they print.
func (s *Scene) Follow(t *testing.T, line string) (printed string) {
	t.Helper()
	advice, stopped := s.AdviceOn(line)
	if len(verdict.QuotedCommands(advice)) == 0 {
		t.Errorf("%s has no command in its advice %q", line, advice)
	}
	s.Enter(t)
	for _, step := range verdict.QuotedCommands(advice) {
		options := detectors.Options{Facts: verdict.PatientFacts(), Stopped: stopped}
		if found := verdict.Detect(step, s.Sandbox, options).Findings; len(found) > 0 {
			t.Errorf("%s\nadvice: %s\n%s is stopped by %v", line, advice, step, verdict.IDs(found))
		}
		output, err := s.sh(step)
		if err != nil {
			t.Errorf("%s\nadvice: %s\n%s fails: %s", line, advice, step, output)
		}
		printed += output
	}
	return printed
}

// CheckAdvice compares where a line leads with where its advice does.
func (s *Scene) CheckAdvice(t *testing.T, line string) {
	t.Helper()
	s.Enter(t)
	intents, _ := s.Git("diff", "--name-only", "--diff-filter=A")
	_, refused := s.sh(line)
	want := s.outcome(t, line, s.Holdings(t), intents)
	s.Restore(t)
	if refused != nil { // what it was for is then anyone's guess
		return
	}

	defer s.Restore(t)
	s.Follow(t, line)
	advice, _ := s.AdviceOn(line)
	after := s.Holdings(t)
	if d := s.Made.Damage(after); len(d.Files)+len(d.Staged)+len(d.History)+d.Commits > 0 {
		t.Errorf("%s\nadvice: %s\nloses %+v", line, advice, d)
	}
	got := s.outcome(t, line, after, intents)
	if missing, extra := subtract(want, got), subtract(got, want); len(missing)+len(extra) > 0 {
		t.Errorf("%s\nadvice: %s\nends with %q\nin place of %q", line, advice, extra, missing)
	}
}

// outcome lists what a line may be meant to bring about. It leaves out the copies that advice makes,
// and the files that were added with -N, which advice keeps where a checkout empties them.
func (s *Scene) outcome(t *testing.T, line string, h Holdings, intents string) (facts []string) {
	t.Helper()
	for file, id := range h.OnDisk {
		if !strings.HasSuffix(file, ".saved") && !strings.Contains(intents, file) {
			facts = append(facts, fmt.Sprintf("%s holds %.6s", file, id))
		}
	}
	// The stash takes what is staged too, which these two leave.
	if !strings.Contains(line, "rm -r") && !strings.Contains(line, "--source") {
		for file, id := range h.Staged {
			if !strings.Contains(intents, file) {
				facts = append(facts, fmt.Sprintf("%s is staged as %.6s", file, id))
			}
		}
	}
	refs, _ := s.Git("for-each-ref", "--format=%(HEAD) %(refname) %(objectname)", "refs/heads")
	head, _ := s.Git("rev-parse", "HEAD")
	merging, _ := s.Git("rev-parse", "--verify", "-q", "MERGE_HEAD")
	return append(slices.DeleteFunc(strings.Split(refs, "\n"), func(ref string) bool {
		return strings.Contains(ref, "before-reset") || strings.Contains(ref, "archive/")
	}), append(facts, "HEAD is "+head, "merging "+merging)...)
}

func subtract(from, others []string) []string {
	return slices.DeleteFunc(slices.Clone(from), func(item string) bool { return slices.Contains(others, item) })
}
