package target

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"go.yaml.in/yaml/v3"

	"github.com/shellbrake/shellbrake/internal/base/glob"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
	"github.com/shellbrake/shellbrake/parse"
)

// saved returns a name that a program keeps on disk, as the earlier commands of the line would leave it.
func (l *lookup) saved(store tools.Store, kind tools.NameKind) string {
	text := l.switchedTo(store, kind)
	if text == "" {
		text = l.onDisk(store, kind)
	}
	var localEngines = []string{"default", "desktop-linux", "colima", "orbstack", "rancher-desktop", "rootless"}
	if store == tools.DockerConfig && slices.Contains(localEngines, text) {
		return ""
	}
	return text
}

// switchedTo finds the last earlier command, such as `kubectl config use-context`, that saves a name.
func (l *lookup) switchedTo(store tools.Store, kind tools.NameKind) string {
	l.index()
	before, _ := slices.BinarySearchFunc(l.switchers, l.position[l.command], func(c *parse.Command, position int) int {
		return l.position[c] - position
	})
	const most = 64 // which keeps a long line linear
	for _, c := range slices.Backward(l.switchers[max(0, before-most):before]) {
		if l.remoteWrapper(c) != l.remoteWrapper(l.command) || l.command.FollowsFailureOf(c) {
			continue
		}
		if text, isDecided := l.newLookup(c).switches(store, kind); isDecided {
			return text
		}
	}
	return ""
}

// switches returns the name of some kind that the command saves in a store.
func (l *lookup) switches(store tools.Store, kind tools.NameKind) (text string, isDecided bool) {
	for _, e := range l.entries {
		if e.Switches != store || l.call.WantsHelp() {
			continue
		}
		for _, wanted := range e.Names {
			if slices.ContainsFunc(wanted.Sources, func(s tools.Source) bool { return s.Store != "" }) {
				continue // it would lead back here
			}
			switch n := l.first(e, wanted); {
			case n.text == "":
			case n.kind == kind:
				return n.text, true
			case n.kind == tools.Context, n.kind == tools.Configuration: // each has settings of its own
				isDecided = true
			}
		}
	}
	return "", isDecided
}

// config returns the file or folder in which the program keeps its settings.
func (l *lookup) config() string {
	for _, e := range l.entries {
		sources := slices.DeleteFunc(slices.Clone(e.Config), func(s tools.Source) bool { return s.Store != "" })
		if found := l.first(e, tools.TargetName{Sources: sources}); found.text != "" {
			return found.text
		}
	}
	return "."
}

func (l *lookup) onDisk(store tools.Store, kind tools.NameKind) string {
	config := l.config()
	if !hole.None(config) {
		return hole.Any
	}
	switch store {
	case tools.Kubeconfig:
		return l.fromKubeconfig(config, kind)
	case tools.GcloudConfig:
		if kind == tools.Configuration {
			return strings.TrimSuffix(strings.TrimSpace(l.file(config+"/active_config")), "default")
		}
		configuration := cmp.Or(l.named(tools.Configuration), "default")
		return iniValue(l.file(config+"/configurations/config_"+configuration), "core", "project")
	case tools.AzureProfile:
		if kind == tools.Group {
			return iniValue(l.file(config+"/config"), "defaults", "group")
		}
		return gjson.Get(l.file(config+"/azureProfile.json"), "subscriptions.#(isDefault==true).name").Str
	case tools.DockerConfig:
		return gjson.Get(l.file(config+"/config.json"), "currentContext").Str
	case tools.TerraformDir:
		data := cmp.Or(l.variable("TF_DATA_DIR"), ".terraform")
		if !path.IsAbs(data) {
			data = config + "/" + data
		}
		return strings.TrimSpace(l.file(data + "/environment"))
	case tools.AlembicIni:
		// `alembic init` writes this one, and projects that set the real one in env.py leave it there.
		const sample = "driver://user:pass@localhost/dbname"
		return strings.TrimPrefix(iniValue(l.file(config), "alembic", "sqlalchemy.url"), sample)
	case tools.PrismaSchema:
		return l.fromPrismaSchema(l.file(config))
	case tools.RailsDatabases:
		return l.fromRailsDatabases(l.file("config/database.yml"))
	case tools.MCPServers:
		return l.mcpSetting(l.calledMCPServer(), kind)
	case tools.MySQLOptions:
		options := l.file(config)
		return strings.Trim(cmp.Or(iniValue(options, "mysql", "host"), iniValue(options, "client", "host")), `"'`)
	case tools.SSHConfig:
		return cmp.Or(sshSettings(l.file(config), l.named(tools.Host), "hostname")...)
	}
	return ""
}

type kubeconfig struct {
	Current  string `yaml:"current-context"`
	Contexts []struct {
		Name    string
		Context struct{ Cluster, Namespace string }
	}
	Clusters []struct {
		Name    string
		Cluster struct{ Server string }
	}
}

// fromKubeconfig takes a list of files, in which the first to set something wins.
func (l *lookup) fromKubeconfig(files string, kind tools.NameKind) string {
	separator := ":"
	if strings.Contains(files, ";") || strings.IndexByte(files, ':') == 1 { // on Windows, a colon follows the drive
		separator = ";"
	}
	for file := range strings.SplitSeq(files, separator) {
		config := l.kubeconfig(l.file(file))
		if kind == tools.Context && config.Current != "" {
			return config.Current
		}
		for _, entry := range config.Clusters {
			if kind == tools.Server && entry.Name == l.named(tools.Cluster) {
				return entry.Cluster.Server
			}
		}
		for _, entry := range config.Contexts {
			switch {
			case entry.Name != l.named(tools.Context):
			case kind == tools.Cluster:
				return entry.Context.Cluster
			case kind == tools.Namespace:
				return entry.Context.Namespace
			}
		}
	}
	return ""
}

func (r *Resolver) kubeconfig(text string) kubeconfig {
	config, isDecoded := r.kubeconfigs[text]
	if !isDecoded {
		_ = yaml.Unmarshal([]byte(text), &config) // kubectl does nothing with a file that it cannot read
		if r.kubeconfigs == nil {
			r.kubeconfigs = map[string]kubeconfig{}
		}
		r.kubeconfigs[text] = config
	}
	return config
}

// fromPrismaSchema finds the URL that migrations use: `directUrl` or else `url`, as text or as env("NAME").
func (l *lookup) fromPrismaSchema(schema string) string {
	for _, key := range []string{"directUrl", "url"} {
		value := iniValue(schema, "", key)
		if quoted := strings.Split(value, `"`); len(quoted) >= 3 && quoted[0] == "env(" {
			return l.variable(quoted[1])
		} else if len(quoted) >= 3 {
			return quoted[1]
		}
	}
	return ""
}

// sshSettings returns the values that an ssh configuration gives a keyword for a host.
func sshSettings(config, host, keyword string) (values []string) {
	applies := true
	for line := range strings.Lines(config) {
		words := strings.Fields(strings.Replace(line, "=", " ", 1))
		switch {
		case len(words) < 2:
		case strings.EqualFold(words[0], "host"):
			applies = glob.MatchAny(words[1:], host)
		case strings.EqualFold(words[0], "match"):
			applies = false
		case applies && strings.EqualFold(words[0], keyword):
			values = append(values, strings.Join(words[1:], ":"))
		}
	}
	return values
}

// iniValue finds `key = value` below `[section]`.
func iniValue(text, section, key string) string {
	current := ""
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		name, value, _ := strings.Cut(line, "=")
		if strings.HasPrefix(line, "[") {
			current = strings.Trim(line, "[]")
		} else if current == section && strings.TrimSpace(name) == key {
			return strings.TrimSpace(value)
		}
	}
	return ""
}
