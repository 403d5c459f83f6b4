package target

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
	"github.com/shellbrake/shellbrake/parse"
)

// mostTunnels bounds those of one line, and those that are remembered.
const mostTunnels = 32

// Tunnel is a port on this machine that leads to another.
type Tunnel struct {
	Port string `json:"port"`
	// Way names the gateway and then the far end.
	Way []Hop `json:"way"`
}

// Hop is one name on a tunnel's way.
type Hop struct {
	Kind string `json:"kind"`
	Name string `json:"name"`
}

// OpensTunnel reports whether the line opens any. It is cheap.
func (r *Resolver) OpensTunnel() bool {
	return slices.ContainsFunc(r.Line.Commands, func(c *parse.Command) bool {
		return mayOpenTunnel(c) && len(r.newLookup(c).forwards()) > 0
	})
}

// Tunnels returns those that are open once the line has run. Of two on one port, only the later is.
func (r *Resolver) Tunnels() []Tunnel { return r.tunnelsBefore(len(r.Line.Commands)) }

func (r *Resolver) tunnelsBefore(position int) (open []Tunnel) {
	if r.Opened != nil {
		open = slices.Clone(r.Opened())
	}
	r.index()
	for _, c := range r.tunnellers {
		if r.position[c] >= position {
			break
		}
		for _, tunnel := range r.tunnelsOf(c) {
			open = append(slices.DeleteFunc(open, func(old Tunnel) bool { return old.Port == tunnel.Port }), tunnel)
		}
	}
	return open[max(0, len(open)-mostTunnels):]
}

func (r *Resolver) tunnelsOf(c *parse.Command) (tunnels []Tunnel) {
	for _, f := range r.newLookup(c).forwards() {
		if !r.isExpanded && !hole.None(f.port+f.host) {
			if expanded := r.expansions(c); len(expanded) == 1 {
				return r.expanded.tunnelsOf(expanded[0])
			}
		}
		tunnel := Tunnel{Port: f.port}
		for _, n := range r.Of(c).names {
			tunnel.Way = append(tunnel.Way, Hop{string(n.kind), n.text})
		}
		if !isLocalAddress(f.host) { // else it is the gateway itself
			tunnel.Way = append(tunnel.Way, Hop{string(tools.Host), f.host})
		}
		tunnels = append(tunnels, tunnel)
	}
	return tunnels
}

// followTunnel puts a tunnel's way in the place of the local address at which it starts.
func (l *lookup) followTunnel() {
	host, port := slices.IndexFunc(l.names, name.isLocalHost), cmp.Or(l.port, l.usualPort)
	if host < 0 || port == "" || l.command.Remote || strings.HasPrefix(l.names[host].text, "/") {
		return
	}
	l.index()
	for _, tunnel := range l.tunnelsBefore(l.position[l.command]) {
		if tunnel.Port != port {
			continue
		}
		var way []name
		for _, hop := range tunnel.Way {
			way = append(way, name{kind: tools.NameKind(hop.Kind), text: hop.Name})
		}
		l.names = slices.Replace(l.names, host, host+1, way...)
	}
}
