package infer

import (
	"fmt"
	"strings"
	"testing"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/engine/effect"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
)

// folders is a place in which names without a dot are directories, but for the branch main and the missing new.
type folders struct{}

func (f folders) IsDir(name string) bool { return f.Exists(name) && !strings.Contains(name, ".") }
func (folders) Exists(name string) bool  { return name != "main" && name != "new" }
func (folders) Text(string) string       { return "" }

func effectsOf(line string) Effects {
	words := argv.Of(strings.Fields(line)...)
	return Of(new(tools.Read(words, tools.Find(words[0].Text), nil)), folders{})
}

func TestNamedFiles(t *testing.T) {
	names := [...]string{
		effect.Read: "read", effect.ReadTree: "search", effect.MakeDir: "mkdir", effect.Append: "append", effect.Edit: "edit", effect.Overwrite: "overwrite",
		effect.Shred: "shred", effect.Chmod: "chmod", effect.Move: "move", effect.Remove: "remove", effect.RemoveTree: "remove-tree",
	}
	for line, want := range map[string]string{
		"rm -rf src a.txt":                      "remove-tree src, remove-tree a.txt",
		"rm --help src":                         "",
		"grm a.txt --help":                      "remove a.txt",
		"cp a.txt docs":                         "read a.txt, overwrite docs/a.txt",
		"cp -n a.txt b.txt":                     "read a.txt, append b.txt",
		"cp -r src new":                         "mkdir new, search src, overwrite new",
		"mv -t docs a.txt":                      "move a.txt, overwrite docs/a.txt",
		"rsync -a src/ docs":                    "search src/, overwrite docs",
		"scp a.txt host:b.txt":                  "read a.txt",
		"sed -i -e s/a/b/ a.txt":                "edit a.txt",
		"grep -r secret src":                    "search src",
		"dd if=a.img of=b.img":                  "read a.img, overwrite b.img",
		"shred a.txt":                           "shred a.txt",
		"curl -O https://example.com/a.sh?v=1":  "overwrite a.sh",
		"curl -F f=@a.txt -o b.txt example.com": "overwrite b.txt, read a.txt",
		"wget -P docs example.com/a.sh":         "append docs/a.sh",
		"git -C src rm a.txt":                   "remove src/a.txt",
		"git rm --cached a.txt":                 "",
		"git mv -f a.txt b.txt":                 "move a.txt, overwrite b.txt",
		"git checkout main":                     "",
		"git checkout main a.txt":               "overwrite a.txt",
		"git restore --staged a.txt":            "",
		"git clone -b v1 example.com/shop.git":  "mkdir shop",
	} {
		var got []string
		for _, use := range effectsOf(line).Uses {
			got = append(got, fmt.Sprint(names[use.Op], " ", use.File))
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%s\n got: %s\nwant: %s", line, strings.Join(got, ", "), want)
		}
	}
}

func TestReach(t *testing.T) {
	for want, lines := range map[effect.Reach][]string{
		0: {
			"ls -la", "mkdir a", "sed -i s/a/b/ a.txt", "sudo rm a.txt", "bash -c ls", "git status", "git add -A",
			"git commit -m x", "git fetch origin", "git checkout -b topic", "git stash list", "git clean -n", "tar -tf a.tar",
		},
		effect.Anything: {
			"scaffold", "bash run.sh", "python -c pass", "sed wout.txt a.txt", "unzip a.zip", "git merge main", "./cat",
		},
		effect.Anything | effect.Commits: {
			"git reset --hard", "git stash drop", "git rebase main", "git checkout -B topic main", "git wipe",
		},
		effect.Refs | effect.Commits: {
			"git branch -D topic", "git commit --amend", "git tag -d v1", "git fetch origin main:main", "git gc",
		},
		effect.Files:                {"git clean -fd", "rsync -a --delete src/ docs"},
		effect.Files | effect.Index: {"git restore .", "git worktree remove ../other"},
	} {
		for _, line := range lines {
			if got := effectsOf(line).Reach; got != want {
				t.Errorf("%s reaches %04b, want %04b", line, got, want)
			}
		}
	}
}
