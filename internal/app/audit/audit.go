// Package audit keeps the log of decisions: JSON lines, rotated by size.
package audit

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"github.com/shellbrake/shellbrake/internal/app/atomicfile"
	"github.com/shellbrake/shellbrake/internal/app/display"
	"github.com/shellbrake/shellbrake/internal/app/redact"
	"github.com/shellbrake/shellbrake/internal/base/timelimit"
)

const (
	formatVersion = 1
	maxSize       = 10 << 20
	keptFiles     = 5
	maxCommand    = 2000
	// entryStart cannot occur inside an entry, where quotes are escaped.
	entryStart = `{"v":`
)

// Entry is one line of the log.
type Entry struct {
	Version int       `json:"v"`
	Time    time.Time `json:"time"`
	Agent   string    `json:"agent"`
	Session string    `json:"session,omitempty"`
	Project string    `json:"project,omitempty"`
	Dir     string    `json:"cwd,omitempty"`
	Tool    string    `json:"tool,omitempty"`
	// Command is the shell command, or the files of another tool.
	Command string `json:"command,omitempty"`
	Action  string `json:"action"`
	Rule    string `json:"rule,omitempty"`
	Reason  string `json:"reason,omitempty"`

	// Release is the program's version, and Policy the SHA-256 of each policy file.
	Release string `json:"version,omitempty"`
	Policy  string `json:"policy,omitempty"`
	Host    string `json:"host,omitempty"`
	User    string `json:"user,omitempty"`
}

// The actions of the entries that are no verdicts.
const (
	// Approved and Declined follow up a question: its call has run, or the conversation has ended without that.
	Approved = "approved"
	Declined = "declined"
	// Trust and Mode record the person's use of those commands.
	Trust = "trust"
	Mode  = "mode"
)

// IsVerdict reports whether the entry is the guard's answer to a call.
func (e Entry) IsVerdict() bool {
	return !slices.Contains([]string{Approved, Declined, Trust, Mode}, e.Action)
}

// Redacted returns the entry without its secrets, and cut to size.
func (e Entry) Redacted() Entry {
	e.Command = redact.Line(e.Command, maxCommand)
	e.Version, e.Reason, e.Session = formatVersion, redact.Secrets(e.Reason), display.Line(e.Session, 200)
	return e
}

// Log is the log in a state directory.
type Log struct{ Dir string }

// Path is the current file. Older ones add .1 to .5 to its name.
func (l Log) Path() string { return filepath.Join(l.Dir, "log.jsonl") }

func (l Log) generation(n int) string {
	if n == 0 {
		return l.Path()
	}
	return fmt.Sprintf("%s.%d", l.Path(), n)
}

// Append adds an entry, without its secrets.
// Writers take turns, since Windows neither opens a file that is being renamed nor renames one that is open.
// One that cannot get its turn soon writes all the same: in append mode, parallel lines do not mix.
func (l Log) Append(e Entry) error {
	e.Time, e.User = time.Now().UTC(), cmp.Or(os.Getenv("USER"), os.Getenv("USERNAME"), os.Getenv("LOGNAME"))
	e.Host, _ = os.Hostname() // the line is of use without it
	if err := os.MkdirAll(l.Dir, 0o700); err != nil {
		return err
	}
	entry := e.Redacted()
	ctx, cancel := context.WithTimeout(context.Background(), timelimit.Of(200*time.Millisecond))
	defer cancel()
	lock := flock.New(filepath.Join(l.Dir, "log.lock"))
	if locked, _ := lock.TryLockContext(ctx, time.Millisecond); locked {
		defer func() { _ = lock.Unlock() }()
		l.rotateIfFull()
	}
	file, err := os.OpenFile(l.Path(), os.O_APPEND|os.O_CREATE|os.O_RDWR, 0o600)
	if err != nil {
		return err
	}
	var line bytes.Buffer
	if endsMidLine(file) {
		line.WriteByte('\n')
	}
	if err = display.JSON(&line, entry); err == nil {
		_, err = file.Write(line.Bytes())
	}
	return errors.Join(err, file.Close())
}

// endsMidLine reports whether the last write was cut short, as by a full disk or a crash.
func endsMidLine(file *os.File) bool {
	info, err := file.Stat()
	if err != nil || info.Size() == 0 {
		return false
	}
	var last [1]byte
	_, err = file.ReadAt(last[:], info.Size()-1)
	return err == nil && last[0] != '\n'
}

func (l Log) isFull() bool {
	info, err := os.Stat(l.Path())
	return err == nil && info.Size() >= maxSize
}

func (l Log) rotateIfFull() {
	if !l.isFull() {
		return
	}
	for n := l.firstFreeGeneration(); n > 0; n-- {
		if os.Rename(l.generation(n-1), l.generation(n)) != nil {
			return // a reader may have it open, and the next entry goes on from here
		}
	}
}

// firstFreeGeneration returns the gap that an unfinished rotation has left, or else the oldest, which is given up.
func (l Log) firstFreeGeneration() int {
	for n := 1; n < keptFiles; n++ {
		if _, err := os.Lstat(l.generation(n)); err != nil {
			return n
		}
	}
	return keptFiles
}

// Read visits every entry, oldest first, and counts the lines that are not entries.
func (l Log) Read(visit func(Entry)) (damaged int, err error) {
	for n := keptFiles; n >= 0; n-- {
		data, err := atomicfile.Read(l.generation(n))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return damaged, err
		}
		for line := range bytes.Lines(bytes.TrimPrefix(data, []byte("\uFEFF"))) {
			// A torn line may have a whole entry joined to it.
			if start := bytes.LastIndex(line, []byte(entryStart)); start > 0 && !json.Valid(line) {
				damaged++
				line = line[start:]
			}
			var e Entry
			if json.Unmarshal(line, &e) == nil {
				visit(e)
			} else if len(bytes.TrimSpace(line)) > 0 {
				damaged++
			}
		}
	}
	return damaged, nil
}
