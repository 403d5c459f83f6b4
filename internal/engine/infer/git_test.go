package infer

import (
	"reflect"
	"strings"
	"testing"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/engine/effect"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
)

type environment []string

func (e environment) Environ() ([]string, bool) { return e, true }

// callOf reads a line of plain words, in which $X is not known. Assignments may come first.
func callOf(line string) *tools.Invocation {
	fields := strings.Fields(strings.ReplaceAll(line, "$X", hole.Split))
	var env environment
	for ; strings.Contains(fields[0], "="); fields = fields[1:] {
		env = append(env, fields[0])
	}
	return new(tools.Read(argv.Of(fields...), tools.Find(fields[0]), env))
}

func TestWhatGitTouches(t *testing.T) {
	type names = []string
	for line, want := range map[string]effect.Git{
		"git status":                         {},
		"git -C a -C b commit -C HEAD":       {Dir: "a/b", Stages: effect.StagesUnsaved, RunsHooks: true},
		"git commit --dry-run -m gc":         {},
		"git.exe reset --hard main":          {Revisions: names{"main"}},
		"git $X reset --hard main":           {Revisions: names{"main"}},
		"git reset --hard refs/remotes/o/a":  {Revisions: names{"refs/remotes/o/a"}},
		"git branch -D add gc":               {Refs: names{"refs/heads/add", "refs/heads/gc"}},
		"git branch -f topic main":           {Refs: names{"refs/heads/topic"}},
		"git branch topic main":              {},
		"git tag --force v1 main":            {Refs: names{"refs/tags/v1"}},
		"git fetch origin +a:b c":            {Refs: names{"b"}},
		"git fetch origin a:refs/notes/b":    {Refs: names{"refs/notes/b"}, OtherRefs: true},
		"git update-ref -d refs/heads/a":     {Refs: names{"refs/heads/a"}},
		"git update-ref -d HEAD":             {Refs: names{"HEAD"}},
		"git update-ref -d refs/notes/a":     {Refs: names{"refs/notes/a"}, OtherRefs: true},
		"git update-ref --stdin":             {OtherRefs: true},
		"git refs delete refs/heads/a":       {Refs: names{"refs/heads/a"}},
		"git refs list refs/heads/a":         {},
		"git restore -s v1 a.txt":            {Revisions: names{"v1"}},
		"git checkout -- a.txt":              {RunsHooks: true},
		"git switch -":                       {Revisions: names{"@{-1}"}, RunsHooks: true},
		"git checkout -B a b":                {Refs: names{"refs/heads/a"}, Revisions: names{"b", "origin/b"}, RunsHooks: true},
		"git rebase main a":                  {Refs: names{"refs/heads/a"}, Revisions: names{"main", "a"}, RunsHooks: true},
		"git pull up main":                   {Revisions: names{"up/main"}, RunsHooks: true},
		"git add -A":                         {Stages: effect.StagesUnsaved},
		"git add -vf .env":                   {Stages: effect.StagesIgnored},
		"git stash -qa":                      {Stages: effect.StagesIgnored},
		"git stash push -m drop":             {Stages: effect.StagesUnsaved},
		"git stash pop":                      {Revisions: names{"stash"}},
		"git reflog expire --all":            {Prunes: true},
		"git worktree remove ../a":           {TakesWorktree: true},
		"git push":                           {RunsHooks: true},
		"git push --no-verify":               {},
		"git --git-dir=../a clean -f":        {Elsewhere: true},
		"git -c Core.WorkTree=../a clean -f": {Elsewhere: true},
		"GIT_INDEX_FILE=a git clean -f":      {Elsewhere: true},
		"git rev-parse --git-dir":            {},
		"git wipe a":                         {Refs: names{"a"}, Revisions: names{"a"}},
	} {
		got, isGit := Git(callOf(line))
		if !strings.Contains(line, " "+got.Subcommand) || got.Subcommand == "" {
			t.Errorf("%s has the subcommand %q", line, got.Subcommand)
		}
		got.Subcommand = ""
		got.Refs, got.Revisions = append(names(nil), got.Refs...), append(names(nil), got.Revisions...)
		if !isGit || !reflect.DeepEqual(got, want) {
			t.Errorf("%s\n got: %+v\nwant: %+v", line, got, want)
		}
	}
}

func TestFollowsLinks(t *testing.T) {
	for line, want := range map[string]bool{
		"find -L src -delete":                          true,
		"find -EH src -delete":                         true,
		"find src -exec grep -q a {} ; -follow -print": true,
		"find src -exec grep -L foo {} + -delete":      false,
		"find src -name -L -delete":                    false,
		"fd -HL a -x rm":                               true,
		"fd -H a -x cp -L":                             false,
		"grep -L foo":                                  false,
	} {
		if got := FollowsLinks(callOf(line)); got != want {
			t.Errorf("%s: got %v", line, got)
		}
	}
}
