package gitrepo

import (
	"os"
	"path/filepath"
	"strings"
	"time"
)

// workFolders begins the names of the private folders in the temp folder, in which git gets saved work unsealed. They
// cannot be in the store, which an agent's sandbox may not let it write.
const workFolders = "shellbrake-work-"

// RemoveLeftovers removes the work folders of processes that were killed.
func RemoveLeftovers() {
	const longestUse = time.Hour
	entries, _ := os.ReadDir(os.TempDir())
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), workFolders) {
			continue
		}
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > longestUse {
			_ = os.RemoveAll(filepath.Join(os.TempDir(), entry.Name())) // it may be another user's
		}
	}
}
