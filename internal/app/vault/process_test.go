package vault

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
)

const writerVariable = "VAULT_TEST_WRITER"

// TestMain lets the test binary stand in for a hook that stores content and prints each ID.
func TestMain(m *testing.M) {
	var count int
	dir := os.Getenv(writerVariable)
	if dir == "" {
		os.Exit(m.Run())
	}
	v, err := Open(dir)
	if err == nil {
		_, err = fmt.Sscan(os.Args[1], &count)
	}
	for i := 0; i < count && err == nil; i++ {
		var id ID
		id, err = v.Put(context.Background(), bytes.NewReader(writersContent(i)))
		fmt.Println(id, err)
	}
}

func writersContent(i int) []byte { return noise(byte(i), pieceSize+1) }

func writer(dir, count string) *exec.Cmd {
	cmd := exec.Command(os.Args[0], count)
	cmd.Env = append(os.Environ(), writerVariable+"="+dir)
	return cmd
}

func TestParallelWritersShareOneKey(t *testing.T) {
	dir, outputs := t.TempDir(), make([]bytes.Buffer, 50)
	var writers []*exec.Cmd
	for i := range outputs {
		cmd := writer(dir, "1")
		cmd.Stdout = &outputs[i]
		must(t, cmd.Start())
		writers = append(writers, cmd)
	}
	for i, cmd := range writers {
		must(t, cmd.Wait())
		id, _, _ := strings.Cut(outputs[i].String(), " ")
		wantContent(t, open(t, dir), ID(id), writersContent(0))
	}
	must(t, open(t, dir).KeyProblem())
}

func TestKilledWriterLeavesNothingHalfWritten(t *testing.T) {
	dir := t.TempDir()
	for round := range 4 {
		cmd := writer(dir, "200")
		output, err := cmd.StdoutPipe()
		must(t, err)
		must(t, cmd.Start())
		lines := bufio.NewScanner(output)
		for range 2*round + 1 {
			lines.Scan()
		}
		must(t, cmd.Process.Kill())
		_ = cmd.Wait()

		v := open(t, dir)
		id, _, _ := strings.Cut(lines.Text(), " ")
		wantContent(t, v, ID(id), writersContent(2*round))
		objects, err := idsIn(v.key.dir)
		must(t, err)
		for _, object := range objects {
			_, err := read(v, object)
			must(t, err)
		}
	}
	must(t, open(t, dir).Collect(func(ID) bool { return false }))
	if left := contents(t, dir); len(left) != secretSize {
		t.Errorf("%d bytes are left, want only the key", len(left))
	}
}

// On Windows, a file that one of them is renaming into place is closed to the others.
func TestParallelWritersOfOneFileAllSucceed(t *testing.T) {
	for range 20 {
		dir, errs := t.TempDir(), make([]error, 4)
		var writers sync.WaitGroup
		for i := range errs {
			v := open(t, dir)
			writers.Go(func() {
				id, putErr := v.Put(t.Context(), strings.NewReader("ship it"))
				flushErr := v.Flush()
				_, readErr := read(v, id)
				errs[i] = errors.Join(putErr, flushErr, readErr)
			})
		}
		writers.Wait()
		must(t, errors.Join(errs...))
		must(t, open(t, dir).KeyProblem())
	}
}
