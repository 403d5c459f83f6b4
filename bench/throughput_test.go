//go:build unix

package main

import (
	"testing"

	"github.com/shellbrake/shellbrake/internal/app/guard"
)

// BenchmarkEveryday is the in-process figure, in the form that Go's profilers take.
func BenchmarkEveryday(b *testing.B) {
	at, err := newPlace(b.TempDir(), "small", 0)
	if err != nil {
		b.Fatal(err)
	}
	b.Setenv("HOME", at.Home)
	g, commands := guard.New(guard.Options{Dir: at.Project}), everydayCommands()
	b.ReportAllocs()
	for n := 0; b.Loop(); n++ {
		g.Check(guard.Shell(commands[n%len(commands)]))
	}
}
