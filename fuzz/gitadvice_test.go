package fuzz

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/shellbrake/shellbrake/internal/testkit/gitscene"
	"github.com/shellbrake/shellbrake/internal/testkit/verdict"
)

// adviceForms are commands that agents use to discard work. REV, BRANCH and PATH stand for one of gitOperands.
var adviceForms = []string{
	"git reset --hard", "git reset --hard REV", "git -C src reset -q --hard REV", "git checkout -f BRANCH", "git checkout -f",
	"git switch --discard-changes BRANCH", "git checkout -- .", "git checkout -- PATH", "git checkout REV -- PATH",
	"git checkout REV -- src", "git restore PATH PATH", "cd src && git restore .", "git restore -SW PATH",
	"git restore --source REV PATH", "git restore -SW -s REV src", "git rm -rf PATH", "git branch -D BRANCH",
	"git branch -D BRANCH BRANCH", "rm -rf src", "rm -r docs notes", "cd src && rm -r ../docs",
}

// FuzzAdvice follows the advice of a stop in real git. The guard must pass each step, each must succeed, nothing
// may be lost, and the result must be what the stopped command was for. The input only seeds the generator.
func FuzzAdvice(f *testing.F) {
	for seed := range uint64(25) {
		f.Add(seed, uint64(1))
	}
	stage := gitscene.NewStage(f)
	f.Fuzz(func(t *testing.T, seed, stream uint64) {
		r := rand.New(rand.NewPCG(seed, stream))
		scene, words := anyOf(r, gitscene.Named), strings.Fields(anyOf(r, adviceForms))
		for i, word := range words {
			if choices, stands := gitOperands[word]; stands {
				words[i] = "'" + anyOf(r, choices) + "'"
			}
		}
		t.Log("scene:", scene.Name)
		s, line := stage.Scene(t, scene.Recipe), strings.Join(words, " ")
		if advice, _ := s.AdviceOn(line); len(verdict.QuotedCommands(advice)) > 0 {
			s.CheckAdvice(t, line)
		}
	})
}
