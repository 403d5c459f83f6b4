package target

import (
	"cmp"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/glob"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
	"github.com/shellbrake/shellbrake/parse"
)

// forward is a local port, and the host that it leads to as the gateway knows it.
type forward struct{ port, host string }

// forwardsReader returns what reads the forwards of a program that opens tunnels, and nil for any other.
func forwardsReader(program string) func(*lookup) []forward {
	switch program {
	case "ssh", "autossh":
		return (*lookup).sshForwards
	case "kubectl":
		return (*lookup).kubectlForwards
	case "fly":
		return (*lookup).flyForwards
	case "aws":
		return (*lookup).ssmForwards
	case "gcloud":
		return (*lookup).gcloudForwards
	case "cloud-sql-proxy":
		return (*lookup).cloudSQLForwards
	case "pscale":
		return (*lookup).planetScaleForwards
	case "cloudflared":
		return (*lookup).cloudflaredForwards
	case "socat":
		return (*lookup).socatForwards
	}
	return nil
}

func mayOpenTunnel(c *parse.Command) bool {
	tool := tools.Find(c.Name())
	return tool != nil && !c.Remote && forwardsReader(tool.Name) != nil
}

func (l *lookup) forwards() []forward {
	read := forwardsReader(l.call.Tool.Name)
	if read == nil || l.call.Has("--help") {
		return nil
	}
	return slices.DeleteFunc(read(l), func(f forward) bool { return f.port == "" })
}

func (l *lookup) sshForwards() []forward {
	if l.call.Has("-G") { // it only prints its settings
		return nil
	}
	settings := strings.Join(append(argv.Texts(l.call.Values("-o")), l.file(l.config())), "\n")
	return localForwards(append(argv.Texts(l.call.Values("-L")), sshSettings(settings, readHost(l.call.Operand(0)), "localforward")...))
}

// localForwards reads ssh's [address:]port:host:port, and [address:]port:/socket for one on the gateway.
func localForwards(specs []string) (all []forward) {
	for _, spec := range specs {
		parts := strings.Split(spec, ":")
		switch last := len(parts) - 1; {
		case last >= 1 && strings.HasPrefix(parts[last], "/"):
			all = append(all, forward{parts[last-1], localhost})
		case last >= 2:
			all = append(all, forward{parts[last-2], parts[last-1]})
		}
	}
	return all
}

func (l *lookup) kubectlForwards() (all []forward) {
	if l.call.Operand(0) != "port-forward" {
		return nil
	}
	for _, ports := range l.call.From(2) {
		local, _, _ := strings.Cut(ports.Text, ":")
		all = append(all, forward{local, l.call.Operand(1)})
	}
	return all
}

func (l *lookup) flyForwards() []forward {
	if l.call.Operand(0) != "proxy" {
		return nil
	}
	local, _, _ := strings.Cut(l.call.Operand(1), ":")
	return []forward{{local, cmp.Or(l.call.Operand(2), hole.Any)}}
}

func (l *lookup) ssmForwards() []forward {
	if l.call.Operand(0) != "ssm" || l.call.Operand(1) != "start-session" {
		return nil
	}
	parameters, _ := l.call.Value("--parameters")
	return []forward{{ssmParameter(parameters, "localPortNumber"), cmp.Or(ssmParameter(parameters, "host"), hole.Any)}}
}

// ssmParameter reads JSON, or the shorthand `host=db,localPortNumber=5433`.
func ssmParameter(parameters, key string) string {
	for pair := range strings.SplitSeq(parameters, ",") {
		if value, isGiven := strings.CutPrefix(pair, key+"="); isGiven {
			return strings.Trim(value, `["]`)
		}
	}
	return gjson.Get(parameters, key+".0").Str
}

// gcloudForwards reads `compute start-iap-tunnel`, and what `compute ssh` hands to ssh after `--`.
func (l *lookup) gcloudForwards() []forward {
	operands := argv.Texts(l.call.From(0))
	if at := slices.Index(operands, "start-iap-tunnel"); at >= 0 {
		address, _ := l.call.Value("--local-host-port")
		return []forward{{address[strings.LastIndexByte(address, ':')+1:], l.call.Operand(at + 1)}}
	}
	at := slices.Index(operands, "ssh")
	if at < 0 {
		return nil
	}
	words := argv.Texts(l.command.Words)
	dashes := slices.Index(words, "--") // which stands in for the program's name
	if dashes < 0 {
		return nil
	}
	all := localForwards(argv.Texts(tools.Read(l.command.Words[dashes:], tools.Find("ssh"), nil).Values("-L")))
	for i := range all {
		if isLocalAddress(all[i].host) {
			all[i].host = readHost(l.call.Operand(at + 1))
		}
	}
	return all
}

// cloudSQLForwards counts up from --port for the instances that name none of their own.
// Without it the instance's engine picks the port, and only the cloud knows that.
func (l *lookup) cloudSQLForwards() (all []forward) {
	firstPorts := []int{5432, 3306}
	if given, isGiven := l.call.Value("--port"); isGiven {
		port, _ := strconv.Atoi(given) // no client connects to port 0
		firstPorts = []int{port}
	}
	counted := 0
	for _, operand := range l.call.Operands {
		instance, query, _ := strings.Cut(operand.Text, "?")
		own, _ := url.ParseQuery(query) // the proxy does not start if it is broken
		switch {
		case own.Has("port"):
			all = append(all, forward{own.Get("port"), instance})
		case !own.Has("unix-socket") && !l.call.Has("--unix-socket"):
			for _, first := range firstPorts {
				all = append(all, forward{strconv.Itoa(first + counted), instance})
			}
			counted++
		}
	}
	return all
}

func (l *lookup) planetScaleForwards() []forward {
	if l.call.Operand(0) != "connect" {
		return nil
	}
	port, _ := l.call.Value("--port")
	return []forward{{cmp.Or(port, "3306"), hole.Any}}
}

func (l *lookup) cloudflaredForwards() []forward {
	if l.call.Operand(0) != "access" {
		return nil
	}
	address, _ := l.call.Value("--url")
	host, _ := l.call.Value("--hostname")
	return []forward{{portOf(address), cmp.Or(host, hole.Any)}}
}

// socatForwards reads two addresses such as TCP-LISTEN:5433,fork and TCP:db:5432.
func (l *lookup) socatForwards() []forward {
	var f forward
	for _, operand := range l.call.Operands {
		address, _, _ := strings.Cut(operand.Text, ",")
		kind, rest, _ := strings.Cut(address, ":")
		switch kind = strings.ToLower(kind); {
		case !glob.MatchAny([]string{"tcp*", "openssl*", "ssl*"}, kind):
		case glob.MatchAny([]string{"*-listen", "*-l"}, kind):
			f.port = rest
		default:
			f.host, _, _ = strings.Cut(rest, ":")
		}
	}
	if f.host == "" || isLocalAddress(f.host) {
		return nil
	}
	return []forward{f}
}
