package programs

import (
	"slices"
	"strings"

	"github.com/google/shlex"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
)

// query reports SQL, and follows the client's own commands in it.
func (p *program) query(sql argv.Word) {
	if sql.Text == "" || sql.Text == hole.Any {
		return
	}
	text, inside, ok := p.Enter(sql.Text)
	if !ok {
		return
	}
	sql.Text = text
	inside.Query(sql)
	for line := range strings.Lines(text) {
		command, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		file, _, _ := strings.Cut(rest, ";")
		file = strings.Trim(file, ` '"`)
		switch {
		case slices.Contains([]string{".read", `\i`, `\ir`, `\include`, "source", "SOURCE", `\.`, ":r"}, command):
			p.as(inside).codeFiles(tools.SQL, file)
		case slices.Contains([]string{".shell", ".system", `\!`}, command):
			inside.Shell(tools.Shell, rest, nil)
		case command == ".backup" || command == ".save": // SQLite copies one database over another
			inside.Report(argv.Of("cp", "--", p.call().Operand(0), strings.TrimPrefix(file, "main ")))
		case command == ".restore":
			inside.Report(argv.Of("cp", "--", strings.TrimPrefix(file, "main "), p.call().Operand(0)))
		case slices.Contains([]string{".output", ".once", `\o`}, command) && file != "" &&
			!strings.HasPrefix(file, "|") && file != "stdout":
			inside.Report(argv.Of("tee", "--", file))
		}
	}
}

// redis reports each line of commands as if it had been given to redis-cli as arguments.
func (p *program) redis(commands string) {
	if hole.Only(commands) {
		return
	}
	client := p.Words
	if p.name != "redis-cli" && !strings.HasSuffix(p.name, "-cli") { // a host's own way in, such as `heroku redis:cli`
		client = argv.Of("redis-cli")
	}
	for line := range strings.Lines(commands) {
		fields, err := shlex.Split(line)
		if !p.Spend(1) {
			return
		}
		if err == nil && len(fields) > 0 {
			p.Report(slices.Concat(client, argv.Of(fields...)))
		}
	}
}
