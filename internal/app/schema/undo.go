package schema

import (
	"net"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"
)

// Undo holds the settings of the safety net, as one file gives them.
type Undo struct {
	Enabled *bool
	Keep    time.Duration
	// MaxSize is in bytes.
	MaxSize int64
	Exclude []string
	// Databases says whether development databases are saved, and Servers lists more of their servers, as host:port.
	Databases *bool
	Servers   []string
}

func (d *decoder) undo(node *yaml.Node) *Undo {
	var u Undo
	if node.Kind == yaml.ScalarNode { // `undo: false` is short for `undo: {enabled: false}`
		return &Undo{Enabled: new(d.boolean(node))}
	}
	keys := []string{"enabled", "keep", "max_size", "exclude", "databases"}
	d.fields(node, "undo", keys, func(key string, value *yaml.Node) {
		switch key {
		case "enabled":
			u.Enabled = new(d.boolean(value))
		case "keep":
			u.Keep = d.duration(value, d.text(value))
		case "max_size":
			u.MaxSize = d.size(value)
		case "exclude":
			u.Exclude = d.texts(value)
		case "databases":
			u.Databases, u.Servers = d.databases(value)
		}
	})
	return &u
}

// databases reads true, false or a list of servers.
func (d *decoder) databases(node *yaml.Node) (saves *bool, servers []string) {
	if node.Kind == yaml.ScalarNode && !strings.ContainsAny(node.Value, ":/") {
		return new(d.boolean(node)), nil
	}
	d.items(node, func(item *yaml.Node) {
		server := strings.TrimSpace(d.text(item))
		_, port, _ := net.SplitHostPort(server)
		if _, err := strconv.ParseUint(port, 10, 16); err != nil && !strings.HasPrefix(server, "/") {
			// The text is not repeated, since a URL may hold a password.
			d.fault(item, "write a database server as host:port, like localhost:5432, or as the path of its socket")
			return
		}
		servers = append(servers, server)
	})
	return new(true), servers
}

// size reads a positive number of bytes, which has a unit.
func (d *decoder) size(node *yaml.Node) int64 {
	text := strings.ToLower(strings.TrimSpace(d.text(node)))
	name := strings.TrimLeft(text, "0123456789.")
	number, err := strconv.ParseFloat(strings.TrimSuffix(text, name), 64)
	total := number * float64(sizeUnit(strings.TrimSpace(name)))
	if err != nil || total < 1 || total > 1<<62 {
		d.fault(node, "%q is not a size; write it like 500MB or 2GB", node.Value)
		return 0
	}
	return int64(total)
}

func sizeUnit(name string) int64 {
	switch name {
	case "b":
		return 1
	case "k", "kb", "kib":
		return 1 << 10
	case "m", "mb", "mib":
		return 1 << 20
	case "g", "gb", "gib":
		return 1 << 30
	case "t", "tb", "tib":
		return 1 << 40
	}
	return 0
}
