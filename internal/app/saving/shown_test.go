package saving_test

import (
	"testing"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/internal/app/guard"
	"github.com/shellbrake/shellbrake/internal/app/saving"
	"github.com/shellbrake/shellbrake/internal/app/timeline"
	"github.com/shellbrake/shellbrake/internal/testkit/fixture"
)

func TestWithoutDocuments(t *testing.T) {
	for command, want := range map[string]string{
		"cat > a <<'EOF'\nprivate\nEOF\nmake": "cat > a <<'EOF'\n…\nEOF\nmake",
		"tee a <<-END\n\tprivate\n\tEND":      "tee a <<-END\n…\n\tEND",
		"cat <<A >a\n1\nA\ncat <<B >b\n2\nB":  "cat <<A >a\n…\nA\ncat <<B >b\n…\nB",
		"python3 - <<EOF\nprint(1)\nEOF":      "python3 - <<EOF\nprint(1)\nEOF",
		"cat<<EOF >a\nprivate\nEOF":           "cat<<EOF >a\n…\nEOF",
		"cat>a <<EOF\nprivate\nEOF":           "cat>a <<EOF\n…\nEOF",
		"cat <<<word\nmake":                   "cat <<<word\nmake",
	} {
		if got := saving.WithoutDocuments(command); got != want {
			t.Errorf("%q: got %q, want %q", command, got, want)
		}
	}
}

func TestNoCommandSpellsOutAFileThatIsPurgedOrExcluded(t *testing.T) {
	s := newSaveScene(t, catalog.Undoable)
	s.shell("mkdir -p ~/.config/shellbrake; echo 'undo: {exclude: [diary.md]}' > ~/.config/shellbrake/config.yml")
	for _, command := range []string{"echo quokka > diary.md", "echo quokka > letter.md", "cat > plan.md <<E\nquokka\nE"} {
		if ran, said := s.call(command); !ran {
			t.Fatal(said)
		}
	}
	_, err := s.guard().Timeline().Purge(t.Context(), s.Project, []string{s.Project + "/letter.md"})
	fixture.Must(t, err)
	if s.shell("grep -r quokka " + s.guard().Timeline().Dir()) {
		t.Error("a search finds the text")
	}
}

func TestCatchingUpGoesByTheProjectsOwnExclusions(t *testing.T) {
	s := newSaveScene(t, catalog.Undoable)
	s.shell("mkdir -p .shellbrake; echo 'undo: {exclude: [diary.md]}' > .shellbrake/config.local.yml")
	s.call(s.opaque("true"))
	s.shell("echo quokka > diary.md")
	fixture.Must(t, guard.New(guard.Options{Dir: s.Home}).Timeline().CatchUp(s.Project, nil))
	diary := timeline.Name(s.Project + "/diary.md")
	if known := s.history().Known(diary)[diary]; known.Missing != timeline.Excluded {
		t.Errorf("the timeline has %+v, and must know the file without a copy", known)
	}
}
