package target

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/shellbrake/shellbrake/internal/engine/tools"
)

func (l *lookup) runsTests() bool {
	return slices.ContainsFunc(l.entries, func(e entry) bool { return e.Tests })
}

// frameworksFiles returns the settings that an application loads as it starts, as it does under a test runner too.
func (l *lookup) frameworksFiles(e entry) envFiles {
	switch e.Framework {
	case tools.Compose:
		return l.composeService()
	case tools.Laravel:
		return l.laravelFiles()
	case tools.Symfony:
		return l.symfonyFiles()
	case tools.Rails:
		if l.runsTests() && l.file("Gemfile") != "" && !l.mentions("Gemfile", "dotenv") {
			return nil
		}
		return l.cascade(l.railsEnvironment(), ".env.local", ".env.{}")
	case tools.AnyPHP:
		if l.exists("artisan") {
			return l.laravelFiles()
		}
		if l.exists("bin/console") {
			return l.symfonyFiles()
		}
		return envFiles{l.phpunitSettings()}
	case tools.AnyRuby:
		if l.mentions("Gemfile", "dotenv") {
			return l.cascade(l.railsEnvironment(), ".env.local", ".env.{}")
		}
	case tools.AnyNode:
		loaders := []string{`"prisma"`, `"@prisma/client"`, `"next"`, `"@nestjs/config"`, `"@adonisjs/core"`, `"dotenv"`}
		if l.exists("prisma/schema.prisma") || l.mentions("package.json", loaders...) {
			return l.cascade("test", ".env.{}")
		}
	case tools.AnyPython:
		loaders := []string{"pytest-dotenv", "python-dotenv", "pydantic-settings"}
		if l.exists("manage.py") || l.mentions("pyproject.toml", loaders...) || l.mentions("requirements.txt", loaders...) {
			return append(envFiles{l.pytestSettings()}, l.envFiles(".env.test", ".env")...)
		}
	}
	return nil
}

// cascade lists an environment's local file, some others, and .env. {} stands for the environment.
// Tests are to be the same for everyone, so they leave out .env.local.
func (l *lookup) cascade(environment string, between ...string) (files envFiles) {
	for _, name := range slices.Concat([]string{".env.{}.local"}, between, []string{".env"}) {
		if name != ".env.local" || environment != "test" {
			files = append(files, l.envFile(strings.ReplaceAll(name, "{}", environment)))
		}
	}
	return files
}

func (l *lookup) railsEnvironment() string {
	if l.runsTests() {
		return cmp.Or(l.named(tools.Environment), "test")
	}
	return cmp.Or(l.named(tools.Environment), "development")
}

// givenEnvironment is the one that PHP's frameworks know before they read a file, or "".
func (l *lookup) givenEnvironment() string {
	option, _ := l.call.Value("--env")
	return cmp.Or(option, l.exported("APP_ENV"))
}

// laravelFiles has one .env file: that of the environment if it is there, and else the plain one.
func (l *lookup) laravelFiles() (files envFiles) {
	environment := l.givenEnvironment()
	if l.runsTests() {
		files = envFiles{l.phpunitSettings()}
		environment = cmp.Or(environment, files[0].values["APP_ENV"], "testing")
	}
	if environment != "" && l.exists(".env."+environment) {
		files = append(files, l.envFile(".env."+environment))
	} else {
		files = append(files, l.envFile(".env"))
	}
	if cmp.Or(l.exported("DB_CONNECTION"), files.value("DB_CONNECTION", l.exported)) == "sqlite" { // which has no host
		files = slices.Insert(files, 0, envFile{values: map[string]string{"DB_HOST": localhost}})
	}
	return files
}

func (l *lookup) symfonyFiles() envFiles {
	if l.runsTests() {
		environment := cmp.Or(l.givenEnvironment(), "test")
		return append(envFiles{l.phpunitSettings()}, l.cascade(environment, ".env.{}", ".env.local")...)
	}
	environment := cmp.Or(l.givenEnvironment(), l.envFiles(".env.local", ".env").value("APP_ENV", l.exported), "dev")
	return l.cascade(environment, ".env.{}", ".env.local")
}

// phpunitSettings returns the variables that PHPUnit sets before the application starts.
func (l *lookup) phpunitSettings() envFile {
	type setting struct {
		Name  string `xml:"name,attr"`
		Value string `xml:"value,attr"`
	}
	var document struct {
		Env    []setting `xml:"php>env"`
		Server []setting `xml:"php>server"`
	}
	chosen, _ := l.call.Value("--configuration")
	text := cmp.Or(l.file(cmp.Or(chosen, "phpunit.xml")), l.file("phpunit.dist.xml"), l.file("phpunit.xml.dist"))
	_ = xml.Unmarshal([]byte(text), &document) // PHPUnit runs nothing if it is broken
	values := map[string]string{}
	for _, s := range slices.Concat(document.Env, document.Server) {
		values[s.Name] = s.Value
	}
	return envFile{chosen, values}
}

// pytestSettings returns the variables that pytest-env sets before the application starts.
func (l *lookup) pytestSettings() envFile {
	var project struct {
		Tool struct {
			Env    map[string]any `toml:"pytest_env"`
			Pytest struct {
				Options struct{ Env []string } `toml:"ini_options"`
			}
		}
	}
	_ = toml.Unmarshal([]byte(l.file("pyproject.toml")), &project) // pytest runs nothing if it is broken
	lines := slices.Concat(project.Tool.Pytest.Options.Env, []string{l.file("pytest.ini")})
	// The first may share a line with its key, and D: or R: says how a value is set.
	text := strings.NewReplacer("\nenv =", "\n", "D:", "", "R:", "").Replace(strings.Join(lines, "\n"))
	values := parseDotenv(text)
	for name, value := range project.Tool.Env {
		if table, isTable := value.(map[string]any); isTable {
			value = table["value"]
		}
		values[name] = fmt.Sprint(value)
	}
	return envFile{values: values}
}

func (l *lookup) exists(name string) bool {
	if l.command.Remote || l.Files == nil {
		return false
	}
	_, exists := l.Files.Stat(l.command.Path(name))
	return exists
}

func (l *lookup) mentions(file string, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(l.file(file), word) })
}
