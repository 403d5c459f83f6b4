package replay

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/app/agent"
	"github.com/shellbrake/shellbrake/internal/app/workspace"
)

// Transcripts lists the given files and the transcripts below the given folders, or else the agents' own.
// skip is told of each folder that cannot be read.
func Transcripts(paths []string, skip func(path string, cause error)) (files []string, err error) {
	if len(paths) == 0 {
		home, _ := os.UserHomeDir()
		claude := filepath.Join(agent.Claude.Dir(home), "projects")
		codex := filepath.Join(agent.Codex.Dir(home), "sessions")
		archived := filepath.Join(agent.Codex.Dir(home), "archived_sessions")
		paths = slices.DeleteFunc([]string{claude, codex, archived}, isMissing)
		if len(paths) == 0 {
			return nil, fmt.Errorf("there are no transcripts to replay: neither %s nor %s exists", claude, codex)
		}
	}
	for _, root := range paths {
		root = workspace.RealPath(root)
		if isMissing(root) {
			return nil, fmt.Errorf("there are no transcripts to replay: %s does not exist", root)
		}
		_ = filepath.WalkDir(root, func(file string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				skip(file, err)
			case entry.IsDir():
			case file == root, strings.Contains(strings.ToLower(entry.Name()), ".jsonl"):
				// A compressed log is listed too, so that it counts as skipped.
				files = append(files, file)
			}
			return nil
		})
	}
	return files, nil
}

func isMissing(path string) bool {
	_, err := os.Stat(path)
	return errors.Is(err, fs.ErrNotExist)
}
