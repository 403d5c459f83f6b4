package gitrepo

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/shellbrake/shellbrake/internal/base/gitformat"
)

// ErrNoObject reports that the repository lacks a blob.
var ErrNoObject = errors.New("it was committed, but git no longer has it")

// Form is how much of a checkout's work is done on a committed file.
type Form int

const (
	// AsCommitted is the quickest. Only an LFS pointer is replaced.
	AsCommitted Form = iota
	// Converted has git's own conversions, such as that of line ends, and runs no program that the repository names.
	Converted
	// Filtered has been through the repository's smudge filter too.
	Filtered
)

// Blobs reads many committed files with two processes. It is not safe for concurrent use.
type Blobs struct {
	repo                Repo
	form                Form
	ctx                 context.Context
	objects, attributes *dialogue
	convertsAll         func() bool
}

// Blobs starts reading. The caller closes the result.
func (r Repo) Blobs(ctx context.Context, form Form) *Blobs {
	return &Blobs{repo: r, form: form, ctx: ctx, convertsAll: sync.OnceValue(func() bool {
		autoCRLF, _ := r.git(ctx, "config", "core.autocrlf")
		autoCRLF = strings.TrimSpace(autoCRLF)
		return autoCRLF != "" && autoCRLF != "input" && !gitformat.IsOff(autoCRLF)
	})}
}

// Close ends the processes.
func (b *Blobs) Close() {
	b.objects.end()
	b.attributes.end()
	b.objects, b.attributes = nil, nil
}

// lfsPointer matches the blob that Git LFS commits in place of a file.
const lfsPointer = `^version https://git-lfs\.github\.com/spec/v1\noid sha256:([0-9a-f]{64})\n`

// Write writes a blob as a checkout would at a path, or as it is if the path is "". Like a checkout without a network,
// it gives the pointer for an LFS file that is not on this machine.
func (b *Blobs) Write(to io.Writer, id, path string) error {
	size, err := b.open(id)
	if err != nil {
		return err
	}
	const longestPointer = 1024
	start, _ := b.objects.answers.Peek(int(min(size, longestPointer)))
	lfsObject := b.lfsObject(start)
	isConverted := path != "" && (lfsObject != "" || b.converts(path))
	raw := to
	if isConverted {
		raw = io.Discard
	}
	if _, err = io.CopyN(raw, b.objects.answers, size); err == nil {
		_, err = b.objects.answers.Discard(len("\n"))
	}
	switch {
	case err != nil:
		b.Close() // the rest of the answer would be taken for the next
		return err
	case !isConverted:
		return nil
	case lfsObject != "":
		file, err := os.Open(lfsObject)
		if err != nil {
			return err
		}
		defer file.Close()
		_, err = io.Copy(to, file)
		return err
	}
	return b.convert(to, id, path)
}

func (b *Blobs) convert(to io.Writer, id, path string) (err error) {
	var options []string
	if b.form != Filtered {
		if options, _, err = b.repo.FiltersOff(b.ctx); err != nil {
			return err
		}
	}
	cmd := b.repo.command(b.ctx, append(options, "cat-file", "--filters", "--path="+b.repo.Relative(path), id)...)
	cmd.Stdout, cmd.WaitDelay = to, 0
	return cmd.Run()
}

// open asks for a blob, whose bytes are then the next to be read.
func (b *Blobs) open(id string) (size int64, err error) {
	if b.objects == nil {
		if b.objects, err = startDialogue(b.repo.command(b.ctx, "cat-file", "--batch=%(objectsize)")); err != nil {
			return 0, err
		}
	}
	fmt.Fprintln(b.objects.questions, id)
	answer, err := b.objects.answers.ReadString('\n')
	if err != nil { // a damaged object ends the process
		b.Close()
	}
	if size, err = strconv.ParseInt(strings.TrimSpace(answer), 10, 64); err != nil {
		return 0, ErrNoObject
	}
	return size, nil
}

// lfsObject returns the local file that a pointer stands for, or "". It goes by the blob and not by the attributes,
// which the call may have taken away.
func (b *Blobs) lfsObject(blob []byte) string {
	if !bytes.HasPrefix(blob, []byte("version ")) {
		return ""
	}
	match := regexp.MustCompile(lfsPointer).FindSubmatch(blob)
	if match == nil {
		return ""
	}
	id := string(match[1])
	if dir := filepath.Join(b.repo.CommonDir, "lfs", "objects", id[:2], id[2:4]); exists(dir, id) {
		return filepath.Join(dir, id)
	}
	return ""
}

// converts reports whether a file in the form that is wanted may have other bytes than its blob.
func (b *Blobs) converts(path string) bool {
	if b.form == AsCommitted {
		return false
	}
	names := []string{"filter", "eol", "ident", "working-tree-encoding"}
	if runtime.GOOS == "windows" {
		names = append(names, "text")
	}
	if b.convertsAll() {
		return true
	}
	if b.attributes == nil {
		var err error
		cmd := b.repo.command(b.ctx, append([]string{"check-attr", "-z", "--stdin"}, names...)...)
		if b.attributes, err = startDialogue(cmd); err != nil {
			return true
		}
	}
	fmt.Fprint(b.attributes.questions, b.repo.Relative(path), "\x00")
	isSet := false
	for i := range 3 * len(names) { // the path, the name and the value
		item, err := b.attributes.answers.ReadString(0)
		if err != nil {
			return true
		}
		if isValue := i%3 == 2; isValue && !slices.Contains([]string{"unspecified\x00", "unset\x00", "lf\x00"}, item) {
			isSet = true
		}
	}
	return isSet
}

// dialogue is a process that answers each question as it comes.
type dialogue struct {
	cmd       *exec.Cmd
	questions io.WriteCloser
	answers   *bufio.Reader
}

func startDialogue(cmd *exec.Cmd) (*dialogue, error) {
	questions, inErr := cmd.StdinPipe()
	answers, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
		return nil, err
	}
	return &dialogue{cmd, questions, bufio.NewReader(answers)}, nil
}

func (d *dialogue) end() {
	if d != nil {
		_, _ = d.cmd.Process.Kill(), d.cmd.Wait() // it only reads
	}
}
