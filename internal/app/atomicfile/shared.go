package atomicfile

import "github.com/rogpeppe/go-internal/robustio"

// Hooks run side by side. Windows refuses to read a file while another process renames it, and to replace or remove
// one while another reads it. These functions wait out that moment. A lasting refusal costs them two seconds.

// Read is os.ReadFile for a file that another process may be replacing.
func Read(path string) ([]byte, error) { return robustio.ReadFile(path) }

// Rename is os.Rename for files that another process may be reading. The file and the target's folder must exist,
// or else macOS and Windows spend the two seconds waiting for them.
func Rename(from, to string) error { return robustio.Rename(from, to) }

// Remove is os.RemoveAll for a file that another process may be reading.
func Remove(path string) error { return robustio.RemoveAll(path) }
