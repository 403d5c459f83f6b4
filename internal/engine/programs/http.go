package programs

import (
	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/engine/request"
)

// sqlOverHTTP reports the SQL that an HTTP client sends to a database's API.
func (p *program) sqlOverHTTP() {
	sent := request.Read(p.call(), func(file string) string {
		text, _ := p.Disk.Fill(p.Contents(file))
		return text
	})
	for _, sql := range sent.SQL() {
		p.Query(argv.Word{Text: sql})
	}
}
