package guard

import (
	"context"
	"errors"
	"io"
	"slices"

	"github.com/shellbrake/shellbrake/catalog"
	"github.com/shellbrake/shellbrake/detectors"
	"github.com/shellbrake/shellbrake/internal/app/devdb"
	"github.com/shellbrake/shellbrake/internal/app/display"
	"github.com/shellbrake/shellbrake/internal/app/session"
	"github.com/shellbrake/shellbrake/internal/app/timeline"
	"github.com/shellbrake/shellbrake/internal/base/hole"
	"github.com/shellbrake/shellbrake/internal/base/paths"
	"github.com/shellbrake/shellbrake/internal/base/timelimit"
)

// DatabaseHealth says whether one development database can be saved.
type DatabaseHealth struct {
	Name string
	// Obstacle is nil if it can.
	Obstacle error
}

// DatabasesHealth tries a dump of each database that the project's settings name, and keeps none.
func (g *Guard) DatabasesHealth() (health []DatabaseHealth) {
	for _, login := range g.projectDatabases(g.dir) {
		health = append(health, DatabaseHealth{login.String(), g.tryDump(login)})
	}
	return health
}

func (g *Guard) tryDump(login devdb.Login) error {
	ctx, cancel := context.WithTimeout(context.Background(), timelimit.Of(devdb.Budget))
	defer cancel()
	db, err := devdb.Open(login, g.databaseOptions())
	if err != nil {
		return err
	}
	if _, err := db.Version(ctx); err != nil {
		return err
	}
	_, err = db.Dump(ctx, io.Discard)
	return err
}

func (g *Guard) databaseOptions() devdb.Options {
	return devdb.Options{Project: paths.Native(g.Project.Root), Listed: g.Config.Databases().Servers}
}

// projectDatabases returns those that a program would find in a folder of the project.
func (g *Guard) projectDatabases(dir string) (logins []devdb.Login) {
	there := *g
	there.dir = dir
	for _, login := range there.Check(Shell("true")).Report.ProjectDatabases() {
		logins = append(logins, loginOf(login))
	}
	return logins
}

func loginOf(l detectors.Login) devdb.Login {
	return devdb.Login{
		Engine: devdb.Engine(l.Engine), Host: l.Host, Port: l.Port, User: l.User, Password: l.Password, Database: l.Database,
	}
}

// databaseOpener opens a database of the timeline's again, with a password from the project's settings or from others.
func (g *Guard) databaseOpener(maxSize int64, others func() []devdb.Login) func(timeline.Source) (*devdb.Database, error) {
	return func(source timeline.Source) (*devdb.Database, error) {
		if !g.Config.Databases().Saved {
			return nil, errors.New("undo.databases is false")
		}
		login := source.Login.WithPasswordFrom(append(others(), g.projectDatabases(string(source.Dir))...))
		options := g.databaseOptions()
		options.MaxSize = maxSize
		return devdb.Open(login, options)
	}
}

// ownDatabases are those that the call itself gives a login for.
func (h *Hook) ownDatabases() (own []devdb.Login) {
	for _, write := range h.Check(h.Call.Tool).Report.WrittenDatabases() {
		own = append(own, loginOf(write.Login))
	}
	return own
}

// savedDatabase says how it went with a database that a call may write to.
type savedDatabase struct {
	Name string
	// Obstacle is "" if it is saved. WasDue is false if it is down, or on another machine.
	Obstacle string
	WasDue   bool
	// IsAtStake is set if the command that the person is asked about writes to it, and IsGuessed if that goes only by
	// the project's settings.
	IsAtStake, IsGuessed bool
}

// saveDatabases dumps those that a call may write to. A question says whether it can be undone, and any other dump
// that fails is told once in a conversation.
func (h *Hook) saveDatabases(r Result, a answer) answer {
	if a.action > catalog.Ask || r.IsReadOnly() || !h.Undo().Enabled || !h.Config.Databases().Saved {
		return a
	}
	writes := r.Report.WrittenDatabases()
	if len(writes) == 0 {
		return a
	}
	saved, _ := once(h, "save databases", func() ([]savedDatabase, error) { return h.dump(r, writes, a.action), nil })
	for _, db := range saved {
		name, why := display.Line(db.Name, 200), display.Line(db.Obstacle, 300)
		switch isAskedAbout := a.action == catalog.Ask && db.IsAtStake; {
		case isAskedAbout:
			a.reasons[0].Notes = append(a.reasons[0].Notes, undoNote(name, why, db.IsGuessed))
		case why != "" && db.WasDue:
			if isNews, _ := h.isFirst(session.Key("unsaved database", db.Name)); isNews {
				a.notices = append(a.notices, "shellbrake could not save the database "+name+" ("+why+
					"), so `shellbrake undo` cannot bring back what calls do to it.")
			}
		}
	}
	return a
}

func undoNote(database, obstacle string, isGuessed bool) string {
	switch {
	case obstacle != "":
		return "The database " + database + " is not saved (" + obstacle + "), so this cannot be undone."
	case isGuessed:
		return "The project's database " + database + " is saved, so `shellbrake undo` can bring back that one, and no other."
	}
	return "The database " + database + " is saved, so `shellbrake undo` can bring it back."
}

func (h *Hook) dump(r Result, writes []detectors.DatabaseWrite, action catalog.Action) (saved []savedDatabase) {
	var atStake []detectors.Login
	var isGuessed bool
	if stops := r.Stops(); len(stops) > 0 && stops[0].Command != nil {
		atStake, isGuessed = r.Report.DatabasesAtStake(stops[0].Command)
	}
	saver := h.saver()
	ctx, cancel := context.WithTimeout(context.Background(), timelimit.Of(devdb.Budget))
	defer cancel()
	for _, write := range writes {
		login, dir := loginOf(write.Login), h.dir
		if hole.None(write.Command.Dir) && !write.Command.Remote {
			dir = paths.Native(write.Command.Dir)
		}
		var now devdb.Snapshot
		db, err := devdb.Open(login, h.databaseOptions())
		if err == nil {
			now, err = saver.Database(ctx, r.Decision, action, db, dir)
		}
		result := savedDatabase{Name: login.String(), IsAtStake: slices.Contains(atStake, write.Login), IsGuessed: isGuessed}
		if err != nil {
			result.Obstacle, result.WasDue = err.Error(), !errors.Is(err, devdb.ErrDown) && !errors.Is(err, devdb.ErrElsewhere)
		}
		if err != nil || now.Exists() {
			saved = append(saved, result)
		}
	}
	return saved
}
