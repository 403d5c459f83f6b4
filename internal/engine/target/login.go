package target

// A Target is shown to people and matched by rules, so it holds only names. To save a database takes its port, user
// and password as well. Those are looked up here, from the same descriptions, and only when they are asked for.

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/glob"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
	"github.com/shellbrake/shellbrake/parse"
)

// The kinds of server that a Login can be for.
const (
	postgres = "postgres"
	mysql    = "mysql"
)

// Login is what it takes to connect to a PostgreSQL or MySQL database.
type Login struct {
	// Engine is "postgres" or "mysql". Host may be the path of a socket. It, Port and User are "" for the usual ones.
	Engine, Host, Port, User, Password, Database string
}

// or fills in what a login leaves out.
func (l Login) or(other Login) Login {
	return Login{
		cmp.Or(l.Engine, other.Engine), cmp.Or(l.Host, other.Host), cmp.Or(l.Port, other.Port), cmp.Or(l.User, other.User),
		cmp.Or(l.Password, other.Password), cmp.Or(l.Database, other.Database),
	}
}

// IsKnown reports whether a login names its database, and has no part that only running the command would reveal.
func (l Login) IsKnown() bool {
	return l.Engine != "" && l.Database != "" && hole.None(l.Host+l.Port+l.User+l.Password+l.Database)
}

// IsForTests reports whether the database is named for tests.
func (l Login) IsForTests() bool { return saysTest(l.Database) }

// IsProduction reports whether a login's names mark it as production.
func (r *Resolver) IsProduction(l Login) bool {
	names := []name{{kind: tools.Host, text: l.Host}, {kind: tools.Database, text: l.Database}}
	return Target{names: names, production: r.Production}.IsProduction()
}

// TakesConnection reports whether a command's description says where it finds a database.
func (r *Resolver) TakesConnection(c *parse.Command) bool {
	return slices.ContainsFunc(r.newLookup(c).entries, func(e entry) bool {
		return slices.ContainsFunc(e.Names, func(n tools.TargetName) bool { return n.Kind == tools.Connection })
	})
}

// LeavesDevelopment reports whether a command picks another environment, whose database may be set anywhere.
func (r *Resolver) LeavesDevelopment(c *parse.Command) bool {
	environment := r.newLookup(c).given(tools.Environment).text
	return !slices.Contains([]string{"", "dev", "development", "local"}, strings.ToLower(environment))
}

// IsServersClient reports whether a command is one of PostgreSQL's or MySQL's own programs that can change a database.
func (r *Resolver) IsServersClient(c *parse.Command) bool {
	return r.newLookup(c).clientsEngine() != ""
}

// Logins returns what a command would connect with, by its description. A loop can give it several.
func (r *Resolver) Logins(c *parse.Command) (logins []Login) {
	login := r.newLookup(c).login()
	if r.isExpanded || login.IsKnown() || login == (Login{}) {
		return []Login{login}
	}
	for _, expanded := range r.expansions(c) {
		logins = append(logins, r.expanded.Logins(expanded)...)
	}
	return logins
}

// ProjectLogins returns those that a program of the project's would take by convention: from the command's variables,
// and from the .env files and Rails' database.yml in each folder. It returns none from production's settings.
func (r *Resolver) ProjectLogins(c *parse.Command, dirs ...string) (fromVariables Login, fromFiles []Login) {
	l := r.newLookup(c)
	if setsProduction(l.variable) {
		return Login{}, nil
	}
	for _, dir := range dirs {
		files := l.envFiles(dir+"/.env.development.local", dir+"/.env.local", dir+"/.env.development", dir+"/.env")
		fromFiles = append(fromFiles, conventionalLogin(func(name string) string { return files.value(name, l.exported) }))
		development := &lookup{Resolver: r, command: c, call: l.call, names: []name{{kind: tools.Environment, text: "development"}}}
		fromFiles = append(fromFiles, readLogin(development.fromRailsDatabases(l.file(dir+"/config/database.yml"))))
	}
	return conventionalLogin(l.variable), fromFiles
}

// setsProduction reports whether any variable by which a framework picks its environment says production.
// NODE_ENV is not among them, as a build on a laptop sets it too.
func setsProduction(variable func(name string) string) bool {
	names := []string{
		"APP_ENV", "RAILS_ENV", "RACK_ENV", "MIX_ENV", "FLASK_ENV", "DJANGO_SETTINGS_MODULE", "ENVIRONMENT",
		"ASPNETCORE_ENVIRONMENT", "SPRING_PROFILES_ACTIVE",
	}
	return slices.ContainsFunc(names, func(name string) bool { return saysProduction(variable(name)) })
}

// conventionalLogin reads the variables that frameworks agree on.
func conventionalLogin(variable func(name string) string) Login {
	first := func(names ...string) string {
		for _, name := range names {
			if value := variable(name); value != "" {
				return value
			}
		}
		return ""
	}
	if setsProduction(variable) || saysProduction(variable("NODE_ENV")) {
		return Login{}
	}
	whole := first("DATABASE_URL", "DATABASE_URI", "DB_URL", "POSTGRES_URL", "SQLALCHEMY_DATABASE_URI")
	if whole != "" {
		return readLogin(whole)
	}
	if database := first("PGDATABASE", "POSTGRES_DB"); database != "" {
		return Login{
			postgres, cmp.Or(first("PGHOST", "POSTGRES_HOST"), localhost), first("PGPORT", "POSTGRES_PORT"),
			first("PGUSER", "POSTGRES_USER"), first("PGPASSWORD", "POSTGRES_PASSWORD"), database,
		}
	}
	port := variable("DB_PORT")
	login := Login{
		engineNamed(cmp.Or(first("DB_CONNECTION", "DB_CLIENT", "DB_DIALECT", "DB_TYPE"), port)),
		cmp.Or(first("DB_SOCKET", "DB_HOST"), localhost), port, first("DB_USERNAME", "DB_USER"),
		first("DB_PASSWORD", "DB_PASS"), first("DB_DATABASE", "DB_NAME"),
	}
	if database := first("MYSQL_DATABASE", "MYSQL_DB"); database != "" && !login.IsKnown() {
		return Login{
			mysql, cmp.Or(variable("MYSQL_HOST"), localhost), variable("MYSQL_PORT"),
			variable("MYSQL_USER"), first("MYSQL_PASSWORD", "MYSQL_PASS"), database,
		}
	}
	return login
}

// engineNamed goes by a URL's scheme, a driver's name or a server's usual port.
func engineNamed(text string) string {
	switch text = strings.ToLower(text); {
	case glob.MatchAny([]string{"postgres*", "postgis", "pg", "pgsql", "5432"}, text):
		return postgres
	case glob.MatchAny([]string{"mysql*", "mariadb*", "trilogy", "3306"}, text):
		return mysql
	}
	return ""
}

func (l *lookup) clientsEngine() string {
	switch l.call.Tool.Name {
	case "psql", "pgcli", "dropdb", "pg_restore":
		return postgres
	case "mysql", "mariadb", "mycli", "mysqladmin", "mariadb-admin", "mysqlimport", "mariadb-import":
		return mysql
	}
	return ""
}

// given returns the first name of a kind that the command's description leads to, as it is written.
func (l *lookup) given(kind tools.NameKind) name {
	for _, e := range l.entries {
		for _, wanted := range e.Names {
			if wanted.Kind != kind || e.Switches != "" {
				continue
			}
			if n := l.first(e, wanted); n.text != "" {
				return n
			}
		}
	}
	return name{}
}

func (l *lookup) login() Login {
	if environment := l.given(tools.Environment); environment.text != "" { // it picks the .env file
		l.add(environment)
	}
	login := Login{Database: l.given(tools.Database).text}
	if connection := l.given(tools.Connection).text; connection != "" {
		login = readLogin(connection).or(login)
		if l.call.Tool.Name == "dropdb" { // it connects to one database to drop another
			login.Database = l.given(tools.Database).text
		}
	}
	if strings.HasPrefix(l.command.Name(), "mcp__") {
		return login.or(l.mcpLogin(l.calledMCPServer()))
	}
	option := func(name string) (value string) {
		value, _ = l.call.Value(name)
		return value
	}
	own := Login{Engine: l.clientsEngine(), Port: option("--port")}
	if host := l.given(tools.Host); !host.isDefault {
		own.Host = host.text
	}
	switch own.Engine {
	case postgres:
		own.User = option("--username")
		login = login.or(own).or(Login{Port: l.variable("PGPORT"), User: l.variable("PGUSER"), Password: l.variable("PGPASSWORD")})
		return login.or(Login{Database: cmp.Or(login.User, l.variable("USER"))})
	case mysql:
		own.User, own.Password = option("--user"), option("--password")
		login = login.or(own).or(Login{Port: l.variable("MYSQL_TCP_PORT"), Password: l.variable("MYSQL_PWD")})
		if cmp.Or(login.Host, localhost) == localhost { // to this client that means the socket, unless it is given a port
			login.Host = option("--socket")
			if login.Host == "" && login.Port != "" {
				login.Host = localhost
			}
		}
	}
	return login
}

// readLogin understands URLs, `user:password@tcp(host)/shop`, `host=db dbname=shop` and a database's bare name.
func readLogin(text string) (login Login) {
	text = strings.TrimPrefix(strings.TrimSpace(text), "jdbc:")
	scheme, rest, isURL := strings.Cut(text, "://")
	switch {
	case isURL:
		login.Engine = engineNamed(scheme)
	case strings.Contains(text, "@tcp("):
		login.Engine, rest = mysql, strings.NewReplacer("@tcp(", "@", ")/", "/").Replace(text)
	case strings.Contains(text, "="):
		return readLoginPairs(strings.Fields(text), func(value string) string { return strings.Trim(value, "'") })
	default:
		return Login{Database: text}
	}
	address := withoutUser(rest)
	user, password, _ := strings.Cut(strings.TrimSuffix(strings.TrimSuffix(rest, address), "@"), ":")
	address, parameters, _ := strings.Cut(address, "?")
	server, database, _ := strings.Cut(address, "/")
	at := url.URL{Host: server}
	login = Login{login.Engine, unescaped(at.Hostname()), at.Port(), unescaped(user), unescaped(password), unescaped(database)}
	return readLoginPairs(strings.Split(parameters, "&"), unescaped).or(login)
}

func readLoginPairs(pairs []string, decode func(string) string) (login Login) {
	for _, pair := range pairs {
		key, value, _ := strings.Cut(pair, "=")
		switch value = decode(value); key {
		case "host", "hostaddr", "service", "socket", "unix_socket":
			login.Host = value
		case "port":
			login.Port = value
		case "user":
			login.User = value
		case "password":
			login.Password = value
		case "dbname":
			login.Database = value
		}
	}
	return login
}

// unescaped takes a % that starts no escape for itself, as in a password that nobody has escaped.
func unescaped(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		return plain
	}
	return text
}
