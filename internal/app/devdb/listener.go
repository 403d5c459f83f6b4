package devdb

// A port on loopback may be the near end of a tunnel to production, and merely connecting through one can raise
// an alarm. So the system is asked which process listens, before any client is run.

import (
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/glob"
)

// holder is a kind of process that listens.
type holder uint8

const (
	stranger holder = iota
	databaseServer
	forwarder
)

// holderNamed goes by a process's name, which Linux cuts to 15 bytes. Lima and Colima forward with plain ssh,
// so they are strangers.
func holderNamed(name string) holder {
	forwarders := []string{
		"docker-proxy", "com.docker.*", "vpnkit*", "rootlesskit", "rootlessport*", "slirp4netns", "pasta*", "conmon",
		"gvproxy", "OrbStack*",
	}
	switch {
	case slices.Contains([]string{"postgres", "postmaster", "mysqld", "mariadbd"}, name):
		return databaseServer
	case glob.MatchAny(forwarders, name):
		return forwarder
	}
	return stranger
}

// listener is one listening socket.
type listener struct {
	holder holder
	isIPv6 bool
}

var errStranger = errors.New("what listens there is not known to be a database server, and may be a tunnel")

// findListener checks all that a local login could reach, and narrows its host down to one address or socket.
func (db *Database) findListener() (holder, error) {
	listeners, err := db.listeners()
	switch {
	case err != nil:
		return stranger, err
	case len(listeners) == 0:
		return stranger, ErrDown
	}
	if host := db.Login.Host; strings.EqualFold(host, "localhost") || host == "0.0.0.0" {
		db.Login.Host = "127.0.0.1"
		if !slices.ContainsFunc(listeners, func(l listener) bool { return !l.isIPv6 }) {
			db.Login.Host = "::1"
		}
	}
	if slices.ContainsFunc(listeners, func(l listener) bool { return l.holder == stranger }) {
		return stranger, errStranger
	}
	return listeners[0].holder, nil
}

func (db *Database) listeners() ([]listener, error) {
	if !db.Login.usesSocket() {
		return listenersOnPort(db.Login.Port)
	}
	for _, socket := range db.server.sockets(db.Login) {
		if _, err := os.Stat(socket); err == nil {
			db.Login.Host = socket
			return listenersOnSocket(socket)
		}
	}
	return nil, nil
}
