package timeline

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// These are the records of format 1, as far as the conversion needs them.

type oldVersion struct {
	Version
	Hash    string `json:"hash"`
	Skipped Reason `json:"skipped"`
}

type oldFile struct {
	Path Name `json:"path"`
	oldVersion
	Scratch bool `json:"scratch"`
}

type oldRef struct {
	Name Name   `json:"name"`
	ID   string `json:"id"`
}

type oldListing struct {
	Files []oldFile `json:"files"`
	Repos []oldRepo `json:"repos"`
}

type oldRepo struct {
	Repo
	Head    Name     `json:"head"`
	Commit  Name     `json:"commit"`
	Refs    []oldRef `json:"refs"`
	Stashes []oldRef `json:"stashes"`
}

type oldPack struct {
	Common Name   `json:"common"`
	Hash   string `json:"hash"`
}

type oldCall struct {
	ID      string    `json:"id"`
	Time    time.Time `json:"time"`
	Project Name      `json:"project"`
	Agent   string    `json:"agent"`
	Command string    `json:"command"`
	Asked   bool      `json:"asked"`
	Undoes  string    `json:"undoes"`
	Named   []oldFile `json:"named"`
	Listing string    `json:"listing"`
	Packs   []oldPack `json:"packs"`
	Gaps    []Gap     `json:"gaps"`

	outcome   oldOutcome
	isSettled bool
}

type oldOutcome struct {
	Ended   time.Time   `json:"ended"`
	Changes []oldChange `json:"changes"`
	Made    []Name      `json:"made"`
	Packs   []oldPack   `json:"packs"`
}

type oldChange struct {
	Kind     Kind       `json:"kind"`
	Name     Name       `json:"name"`
	Repo     Repo       `json:"repo"`
	Before   oldVersion `json:"before"`
	After    oldVersion `json:"after"`
	Was      Name       `json:"was"`
	Became   Name       `json:"became"`
	Staged   bool       `json:"staged"`
	Kept     bool       `json:"kept"`
	Database Name       `json:"database"`
	Late     bool       `json:"late"`
}

// readOldCalls returns a project's calls, the earliest first. A damaged record was of no use before, either.
func readOldCalls(dir string) (calls []*oldCall, err error) {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		call, file := &oldCall{}, filepath.Join(dir, entry.Name())
		if _, id, _ := strings.Cut(entry.Name(), "-"); !IsID(id) {
			continue
		}
		problem := readJSON(file, call)
		if _, cannotRead := errors.AsType[*fs.PathError](problem); cannotRead {
			return nil, problem
		} else if problem == nil && call.Project != "" {
			call.isSettled = readJSON(file+".end", &call.outcome) == nil
			calls = append(calls, call)
		}
	}
	return calls, err
}
