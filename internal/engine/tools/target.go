package tools

import (
	"slices"

	"github.com/shellbrake/shellbrake/internal/base/argv"
)

// Target says where a program finds the cluster, account or database that it acts on.
// Every entry of a tool that fits a call applies, and the first to give a name of some kind wins.
type Target struct {
	When  Spec
	Names []TargetName
	// Config is where the program keeps its Store, and Dotenv are the files from which it takes more variables.
	Config, Dotenv []Source
	// Framework loads further files, and Tests is set if it does so for a run of tests.
	Framework Framework
	Tests     bool
	// Switches is set if the call does not act on the names, but saves them in this store for later commands.
	Switches Store
}

// TargetName lists where one name is looked for, in the program's order of precedence.
type TargetName struct {
	Kind    NameKind
	Sources []Source
}

// NameKind says what a name stands for. People see it in front of the name.
type NameKind string

// The kinds of name that code refers to, as the catalog spells them.
const (
	Cluster       NameKind = "cluster"
	Configuration NameKind = "configuration"
	Context       NameKind = "context"
	Database      NameKind = "database"
	Environment   NameKind = "environment"
	Group         NameKind = "group"
	Host          NameKind = "host"
	Namespace     NameKind = "namespace"
	Profile       NameKind = "profile"
	Project       NameKind = "project"
	Workspace     NameKind = "workspace"
	// Server is the address that a cluster's or a host's name stands for.
	Server NameKind = "server"
	// File and Variable are what the other names come from. They count only if they say production.
	File     NameKind = "file"
	Variable NameKind = "variable"
	// Port is no name of the target. It tells whether a local address is a tunnel.
	Port NameKind = "port"
	// Connection is a URL or connection string, which gives a Host and a Database.
	Connection NameKind = "connection"
)

// Source is one place where a name may be. One of its fields is set.
type Source struct {
	// A * at the end of Variable stands for the call's first operand, as a variable's name would spell it.
	Option, Variable string
	// Operand counts from 1, after the subcommand.
	Operand int
	// Argument is the start of an operand whose rest is the name, such as RAILS_ENV=.
	Argument string
	Store    Store
	// Default is the name itself.
	Default string
}

// Store is a kind of file in which a program keeps its current target.
type Store string

// The stores, as the catalog spells them.
const (
	AlembicIni     Store = "alembic"
	AzureProfile   Store = "azure"
	DockerConfig   Store = "docker"
	GcloudConfig   Store = "gcloud"
	Kubeconfig     Store = "kubeconfig"
	MCPServers     Store = "mcp"
	MySQLOptions   Store = "mysql"
	RailsDatabases Store = "rails"
	SSHConfig      Store = "ssh"
	PrismaSchema   Store = "prisma"
	TerraformDir   Store = "terraform"
)

// Framework is a way in which an application picks its .env files.
type Framework string

// The frameworks, as the catalog spells them.
const (
	Compose Framework = "compose"
	Laravel Framework = "laravel"
	Rails   Framework = "rails"
	Symfony Framework = "symfony"
	// The others are for a test runner, and stand for whichever framework of that language the project uses.
	AnyNode   Framework = "node"
	AnyPHP    Framework = "php"
	AnyPython Framework = "python"
	AnyRuby   Framework = "ruby"
)

// TargetMatcher tries a Spec's globs on the target of a call.
type TargetMatcher interface {
	// Matches is for rules that stop, and Exempts, which is harder to satisfy, for those that let through.
	Matches(call Process, globs string) bool
	Exempts(call Process, globs string) bool
}

// SwitchesTarget reports whether a command line saves a target for later commands.
func (t *Tool) SwitchesTarget(words []argv.Word) bool {
	return slices.ContainsFunc(t.Target, func(target Target) bool {
		if target.Switches == "" {
			return false
		}
		call := Read(words, t, nil)
		_, fits := call.Fit(&target.When)
		return fits
	})
}
