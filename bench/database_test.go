//go:build unix

package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/shellbrake/shellbrake/internal/app/devdb"
	"github.com/shellbrake/shellbrake/internal/testkit/dbserver"
	"github.com/shellbrake/shellbrake/internal/testkit/fixture"
)

// BenchmarkDatabase times both events of a call in a project whose .env names a database of 500 rows, and counts the
// runs of the server's client programs. Nothing is started for a command: a change is made between its events.
func BenchmarkDatabase(b *testing.B) {
	built := bench{dir: b.TempDir()}
	fixture.Must(b, built.build())
	hook := []string{filepath.Join(built.dir, "shellbrake"), "hook"}
	for _, engine := range []devdb.Engine{devdb.Postgres, devdb.MySQL} {
		b.Run(string(engine), func(b *testing.B) {
			server := dbserver.Start(b, engine)
			login := server.NewShop(b)
			for _, c := range []databaseCall{
				{name: "unreached", command: "touch a"},
				{name: "unchanged", command: "npm test"},
				{name: "changed", command: "npm test", write: "INSERT INTO people (name) VALUES ('new')"},
			} {
				b.Run(c.name, func(b *testing.B) { c.measure(b, hook, server, login) })
			}
		})
	}
}

// databaseCall is a command, and the SQL that stands for what it does.
type databaseCall struct{ name, command, write string }

func (c databaseCall) measure(b *testing.B, hook []string, server *dbserver.Server, login devdb.Login) {
	at, err := fixture.New(b.TempDir())
	fixture.Must(b, err)
	fixture.Must(b, fixture.Write(at.Project, map[string]string{".env": "DATABASE_URL=" + dbserver.URL(login)}))
	s, timed, runs := subject{at: at}, shellCalls("Bash", c.command)[0], countClients(b)
	once := func(id string) (took time.Duration, clients int) {
		for _, event := range bothEvents {
			before := runs()
			o, err := s.start(hook, timed.payload(at, event, id))
			if err != nil || o.reply != "" {
				b.Fatalf("the hook answered %q: %v", o.reply, err)
			}
			took, clients = took+o.took, clients+runs()-before
			if event == "PreToolUse" && c.write != "" {
				server.SQL(b, login.Database, c.write)
			}
		}
		return took, clients
	}
	once("the first dump")
	clients := 0
	for b.Loop() {
		took, more := once(fmt.Sprint(len(s.times)))
		s.times, clients = append(s.times, took), clients+more
	}
	b.ReportMetric(0, "ns/op") // it would include the write
	b.ReportMetric(s.times.percentile(50), "ms/call")
	b.ReportMetric(float64(clients)/float64(len(s.times)), "clients/call")
}

// countClients puts a script in front of each client program, and returns a function that tells how many have run.
func countClients(b *testing.B) (runs func() int) {
	dir := b.TempDir()
	for _, name := range []string{"psql", "pg_dump", "mariadb", "mariadb-dump"} {
		script := fmt.Sprintf("#!/bin/sh\necho >>%q\nexec %q \"$@\"\n", dir+"/runs", dbserver.Need(b, name))
		fixture.Must(b, fixture.Write(dir, map[string]string{name: script}))
	}
	b.Setenv("PATH", dir+":"+os.Getenv("PATH"))
	return func() int {
		lines, _ := os.ReadFile(dir + "/runs") // it is missing until one has run
		return bytes.Count(lines, []byte("\n"))
	}
}
