package devdb

import (
	"cmp"
	"net"
	"slices"
	"strings"
)

// Engine is a kind of database server.
type Engine string

// The engines whose databases can be saved. MySQL stands for MariaDB too.
const (
	Postgres Engine = "postgres"
	MySQL    Engine = "mysql"
)

// IsTransactional reports whether the engine restores all of a dump or none of it.
func (e Engine) IsTransactional() bool { return e == Postgres }

// Login is what it takes to connect to a database. Neither String nor JSON shows its password.
type Login struct {
	Engine Engine `json:"engine"`
	// Host is a name, an address, the path of a socket or of its folder, or "" for the usual socket.
	Host string `json:"host,omitempty"`
	// Port and User may be "" for the usual ones.
	Port     string `json:"port,omitempty"`
	User     string `json:"user,omitempty"`
	Password string `json:"-"`
	Database string `json:"database"`
}

// String names the database. It is the same for every user, and for every spelling of loopback.
func (l Login) String() string { return l.Database + " on " + l.address() }

// WithPasswordFrom fills in the password of the first of some logins that is for the same user of the same server.
func (l Login) WithPasswordFrom(others []Login) Login {
	for _, other := range others {
		isSameHost := other.Host == l.Host || other.isLocal() && l.isLocal()
		isSameServer := isSameHost && other.Engine == l.Engine && other.port() == l.port()
		if isSameServer && other.User == l.User && other.Password != "" {
			l.Password = other.Password
			break
		}
	}
	return l
}

// PasswordVariable is where the engine's client programs look for a password.
func (e Engine) PasswordVariable() string {
	if e == MySQL {
		return "MYSQL_PWD"
	}
	return "PGPASSWORD"
}

// address is the server as undo.databases spells it.
func (l Login) address() string {
	switch {
	case strings.HasPrefix(l.Host, "/") && l.Engine == MySQL: // PostgreSQL names its socket after its port
		return l.Host
	case l.isLocal():
		return "localhost:" + l.port()
	}
	return l.Host + ":" + l.port()
}

// isAt reports whether an entry of undo.databases names the login's server.
func (l Login) isAt(entry string) bool {
	host, port, err := net.SplitHostPort(entry)
	if err != nil { // the path of a socket
		return entry == l.Host
	}
	return strings.EqualFold(Login{Host: host, Port: port}.address(), l.address())
}

func (l Login) port() string {
	if l.Engine == MySQL {
		return cmp.Or(l.Port, "3306")
	}
	return cmp.Or(l.Port, "5432")
}

func (l Login) usesSocket() bool { return l.Host == "" || strings.HasPrefix(l.Host, "/") }

func (l Login) isLocal() bool {
	isLoopback := strings.HasPrefix(l.Host, "127.") && strings.Trim(l.Host, "0123456789.") == ""
	return l.usesSocket() || isLoopback || slices.Contains([]string{"localhost", "::1", "0.0.0.0"}, strings.ToLower(l.Host))
}
