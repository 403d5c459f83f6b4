package target

import (
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/glob"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
)

// Location says on which machine a target is.
type Location uint8

// The locations.
const (
	Unknown Location = iota
	// ThisMachine takes in its containers and its clusters for development.
	ThisMachine
	// Elsewhere takes in production, wherever that is.
	Elsewhere
)

// localContexts are those that the programs which run a cluster on a developer's machine make.
var localContexts = []string{
	"kind-*", "k3d-*", "minikube", "docker-desktop", "rancher-desktop", "orbstack", "colima", "microk8s",
}

// serviceNames are what Compose files call their servers, so in a development container they may well be local.
var serviceNames = []string{"db", "database", "postgres", "postgresql", "pgsql", "mysql", "mariadb", "mongo", "mongodb", "redis"}

// Location tells where the target is from the hosts and clusters on the way to it.
func (t Target) Location() Location {
	if t.IsProduction() {
		return Elsewhere
	}
	location := Unknown
	for _, n := range t.names {
		isAddress := n.kind == tools.Host || n.kind == tools.Server
		// Containers and pods reach each other by bare names.
		isNeighbour := location == ThisMachine && (!strings.ContainsAny(n.text, ".:") || n.text == "host.docker.internal")
		switch {
		case n.kind == tools.Context && glob.MatchAny(localContexts, n.text), isAddress && isLocalAddress(n.text):
			location = ThisMachine
		case isAddress && n.isKnown() && !isNeighbour && !slices.Contains(serviceNames, n.text):
			return Elsewhere
		}
	}
	return location
}
