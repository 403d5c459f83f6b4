package main

import (
	"testing"

	"github.com/shellbrake/shellbrake/internal/app/schema"
)

func TestProgramDescribedTwiceNamesBothFiles(t *testing.T) {
	first, _ := schema.Decode("backups.yml", []byte("tools:\n  kopia|barman: -h\n"))
	second, _ := schema.Decode("postgres.yml", []byte("tools:\n  psql: -c=\n  pgbarman: {aliases: barman}\n"))
	_, err := gatherPrograms(schema.File{Tools: append(first.Tools, second.Tools...)})
	const want = "postgres.yml:3: barman is described twice; add to its entry at backups.yml:2"
	if err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}
