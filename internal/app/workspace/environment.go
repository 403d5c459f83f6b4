package workspace

import (
	"cmp"
	"os"
)

// Getenv returns an Exported variable, or one of the hook's own process. The agent starts its shell with the
// same ones, so they tell which cluster, account or database a command would reach.
func (w *Workspace) Getenv(name string) string { return cmp.Or(w.Exported[name], os.Getenv(name)) }
