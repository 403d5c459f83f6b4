package session

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/shellbrake/shellbrake/internal/app/atomicfile"
)

const (
	codes    = "codes"
	grants   = "grants"
	codeLife = time.Hour
	// latest starts the name of a file, among the codes, that holds the newest code for one stop.
	latest = "latest-"
	// Characters that cannot be mistaken for one another.
	codeAlphabet = "23456789ABCDEFGHJKMNPQRSTVWXYZ"
	codeLength   = 6
)

// Stop is a stopped call that a code stands for.
type Stop struct {
	// Call is the command, or another tool's name and what it acts on, without its secrets.
	Call string `json:"call"`
	Dir  string `json:"dir"`
	// Hash identifies what was stopped, however the agent spells its next try.
	Hash  string   `json:"hash"`
	Rules []string `json:"rules,omitempty"`
	// Session and Note locate what the conversation remembers about the call.
	Session string `json:"session,omitempty"`
	Note    string `json:"note,omitempty"`
	// Project is the root that the exceptions' paths are relative to.
	Project string `json:"project,omitempty"`
	// Exceptions would let the call through from now on. If there can be none, NoException says why.
	Exceptions  []Exception `json:"exceptions,omitempty"`
	NoException string      `json:"no_exception,omitempty"`

	// Code and At come from the file's name and time.
	Code string    `json:"-"`
	At   time.Time `json:"-"`
}

// Exception is an entry for one rule's `except` list.
type Exception struct {
	Rule string `json:"rule"`
	// Entry is one line of YAML for the project's local file, and UserEntry one for the user's.
	Entry     string `json:"entry"`
	UserEntry string `json:"user_entry"`
}

// Hash identifies a list of texts without revealing them.
func Hash(texts ...string) string {
	h := sha256.New()
	for _, text := range texts {
		fmt.Fprintf(h, "%d:%s", len(text), text)
	}
	return hex.EncodeToString(h.Sum(nil))
}

// Offer returns a new code with which the person can let a call through. stop.Call must hold no secrets.
func (s Store) Offer(stop Stop) (string, error) {
	letters := make([]byte, codeLength)
	for i := range letters {
		letters[i] = codeAlphabet[rand.N(len(codeAlphabet))]
	}
	code := string(letters)
	_ = os.Remove(s.path(codes, latest+stop.Hash)) // quicker than replacing it, which ext4 flushes
	return code, errors.Join(save(s.path(codes, code), stop), save(s.path(codes, latest+stop.Hash), code))
}

// Pending lists the stops that can still be allowed, newest first. A stop that came up again is listed once.
func (s Store) Pending() (stops []Stop) {
	for _, file := range list(s.path(codes), latest) {
		var code string
		if load(file, &code) != nil {
			continue
		}
		if stop, err := s.Lookup(code); err == nil {
			stops = append(stops, stop)
		}
	}
	slices.SortFunc(stops, func(a, b Stop) int { return b.At.Compare(a.At) })
	return stops
}

// Lookup returns the stop that a code stands for.
func (s Store) Lookup(code string) (Stop, error) {
	stop := Stop{Code: strings.ToUpper(strings.Trim(code, " \t\r\n."))} // a client may end its sentence after the code
	isForeign := func(r rune) bool { return !strings.ContainsRune(codeAlphabet, r) }
	if len(stop.Code) != codeLength || strings.ContainsFunc(stop.Code, isForeign) {
		return stop, fmt.Errorf("%q is not a code; one has %d letters and digits, and `shellbrake allow` lists them",
			stop.Code, codeLength)
	}
	file := s.path(codes, stop.Code)
	if err := load(file, &stop); err != nil {
		return stop, stop.failure(err)
	}
	stop.At, _ = modified(file)
	if time.Since(stop.At) > codeLife {
		return stop, fmt.Errorf("code %s is more than an hour old; let the agent try again for a new one", stop.Code)
	}
	return stop, nil
}

func (stop Stop) failure(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("code %s is not known, or has been used", stop.Code)
	}
	return fmt.Errorf("code %s: %w", stop.Code, err)
}

// Grant uses up a stop's code, and lets its call through once.
func (s Store) Grant(stop Stop) error {
	if err := os.MkdirAll(s.path(grants), 0o700); err != nil {
		return err
	}
	file, now := s.path(codes, stop.Code), time.Now()
	if err := os.Chtimes(file, now, now); err != nil {
		return stop.failure(err)
	}
	if err := atomicfile.Rename(file, s.path(grants, stop.Hash)); err != nil {
		return stop.failure(err)
	}
	s.settle(stop)
	return nil
}

// Dismiss uses up the code of a stop that an exception has put an end to.
func (s Store) Dismiss(stop Stop) {
	_ = atomicfile.Remove(s.path(codes, stop.Code)) // it expires in any case
	s.settle(stop)
}

// settle forgets a stop that the person has agreed to, so that it is neither listed nor held against later calls.
func (s Store) settle(stop Stop) {
	_ = atomicfile.Remove(s.path(codes, latest+stop.Hash))
	conversation := s.Conversation(stop.Session)
	conversation.dropAlike(Stopped, stop.Note) // the agent may have tried several spellings before it asked
	conversation.Drop(stop.Note, Asked)
}

// Spend uses up the grant for the stop with this hash, if there is one.
func (s Store) Spend(hash string) bool {
	file := s.path(grants, hash)
	at, _ := modified(file)
	return time.Since(at) <= codeLife && s.useUp(file)
}
