// Package match fits rules to commands and paths, for built-in and configured rules alike.
// The built-in ones are generated from the catalog's YAML.
package match

import (
	"github.com/shellbrake/shellbrake/internal/engine/tools"
	"github.com/shellbrake/shellbrake/parse"
)

// Scanned is a parsed command with its options read.
type Scanned struct {
	*parse.Command
	tools.Invocation
}

// Read scans a program's arguments with a tool's grammar. The tool may be nil.
func Read(c *parse.Command, tool *tools.Tool) *Scanned {
	return &Scanned{c, tools.Read(c.Words, tool, c)}
}
