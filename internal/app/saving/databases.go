package saving

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/internal/app/config"
	"github.com/shellbrake/shellbrake/internal/app/devdb"
	"github.com/shellbrake/shellbrake/internal/app/display"
	"github.com/shellbrake/shellbrake/internal/app/timeline"
)

// Database dumps one for the call, which it begins if there were no files to save. dir is where the call finds it.
func (s *Saver) Database(ctx context.Context, d config.Decision, action catalog.Action, db *devdb.Database, dir string) (devdb.Snapshot, error) {
	return within(s.LongestWait(), func() (devdb.Snapshot, error) {
		if !s.Store.IsRunning(s.Key) {
			q := s.request(d, 0)
			q.Asked = action == catalog.Ask
			if _, err := s.Store.Begin(q.Request); err != nil {
				return devdb.Snapshot{}, err
			}
		}
		return s.Store.SaveDatabase(ctx, s.Key, db, dir)
	})
}

// databaseNews tells of the tables that a call has dropped or nearly emptied without naming them.
func (s *Saver) databaseNews(ending timeline.Ending) (lines []string) {
	for _, db := range ending.Databases {
		name := display.Line(string(db.Name), 200)
		if db.Err != nil && s.isNews("unchecked "+string(db.Name)) {
			lines = append(lines, "shellbrake could not see what that call did to the database "+name+" ("+
				display.Line(db.Err.Error(), maxCause)+"). `shellbrake undo "+ending.ID+" --force` brings back what it held before.")
		}
		if db.Dumps == nil {
			continue
		}
		lost := slices.DeleteFunc(db.Dumps.Tables(), func(t devdb.Change) bool { return !t.LosesMost() || s.namesTable(t.Name) })
		if len(lost) > 0 {
			lines = append(lines, "shellbrake: that call lost rows in the database "+name+": "+display.Line(devdb.Summary(lost), 600)+".",
				"If that was not intended, `shellbrake undo "+ending.ID+" --yes` brings them back.")
		}
	}
	return lines
}

// namesTable reports whether a table's name, without its schema, is a word of the call.
func (s *Saver) namesTable(table string) bool {
	table = table[strings.LastIndexByte(table, '.')+1:]
	words := strings.FieldsFunc(cmp.Or(s.Call.Command, s.Call.Input), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !slices.Contains([]rune{'_', '/', '-'}, r)
	})
	return slices.ContainsFunc(words, func(word string) bool { return strings.EqualFold(word, table) })
}
