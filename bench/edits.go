//go:build unix

package main

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"path/filepath"
	"strings"

	"github.com/shellbrake/shellbrake/internal/testkit/fixture"
)

// edit gives editedFile content that it has never had, of about this size.
func edit(at fixture.Sandbox, size int) error {
	return fixture.Write(at.Project, map[string]string{editedFile: fmt.Sprintln(rand.Int(), strings.Repeat("x", size))})
}

// printThousandEdits times both events of many Writes, whose copies come to several times the store's cap.
func printThousandEdits(dir string, hook []string) error {
	const edits, fileSize, capMB = 1000, 200 << 10, 50
	at, err := newPlace(dir, "edits", 0)
	if err != nil {
		return err
	}
	config := fmt.Sprintf("undo: {max_size: %dMB}\n", capMB)
	if err := fixture.Write(at.Home, map[string]string{".config/shellbrake/config.yml": config}); err != nil {
		return err
	}
	s, write := &subject{at: at}, writeCalls(at)[0]
	var largest int64
	for i := range edits {
		for _, event := range bothEvents {
			o, err := s.start(hook, write.payload(at, event, fmt.Sprint(i)))
			if err == nil && event == "PreToolUse" {
				err = edit(at, fileSize)
			}
			if err != nil {
				return err
			}
			s.times = append(s.times, o.took)
		}
		largest = max(largest, sizeOf(filepath.Join(at.Home, ".local/state/shellbrake")))
	}
	fmt.Printf("\n%d Writes of a %d KB file, with the store capped at %d MB: the state held %.1f MB at most.\n",
		edits, fileSize>>10, capMB, float64(largest)/(1<<20))
	fmt.Printf("An event took %.2f ms at the median, %.2f ms at the 99th percentile and %.2f ms at most.\n",
		s.times.percentile(50), s.times.percentile(99), s.times.percentile(100))
	return nil
}

// sizeOf adds up a folder's files. Eviction may be deleting some meanwhile.
func sizeOf(dir string) (size int64) {
	_ = filepath.Walk(dir, func(_ string, info fs.FileInfo, err error) error {
		if err == nil && info.Mode().IsRegular() {
			size += info.Size()
		}
		return nil
	})
	return size
}
