package saving

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/shellbrake/shellbrake/internal/app/display"
	"github.com/shellbrake/shellbrake/internal/app/session"
	"github.com/shellbrake/shellbrake/internal/app/timeline"
	"github.com/shellbrake/shellbrake/internal/base/gitformat"
	"github.com/shellbrake/shellbrake/internal/base/paths"
	"github.com/shellbrake/shellbrake/internal/engine/junk"
)

// What a call destroys comes back, or the person is told that it will not. A file that the call names and would
// destroy, and that neither the receipt nor git covers, is worth a question. Any other gap is only a risk, and is told
// once in a conversation.

// Gaps say what a save lacks, in words for people. The zero value is a complete save.
type Gaps struct {
	// Loss, if not empty, names what the call would destroy for good.
	Loss    string
	Notices []string
}

func (s *Saver) gaps(q *requester, misses []timeline.Miss) (gaps Gaps) {
	var lost []string
	var cause timeline.Reason
	others := map[timeline.Reason][]string{}
	for _, miss := range misses {
		isNamed := miss.Lacks&timeline.NamedFiles != 0
		switch {
		case miss.Reason.IsIntended(), isNamed && s.gitHas(miss.Path):
		case isNamed && q.destroys(miss.Path):
			lost, cause = append(lost, miss.Path), cmp.Or(cause, miss.Reason)
		case miss.Pending: // should the call take it first, that is told afterwards
		default:
			others[miss.Reason] = append(others[miss.Reason], miss.Path)
		}
	}
	if len(lost) > 0 {
		gaps.Loss = s.loss(lost, string(cause))
	}
	for _, reason := range slices.Sorted(maps.Keys(others)) {
		// A sweep that runs out of time or room stops at another file each time, which is no news.
		topic, files := s.Project+string(reason), others[reason]
		if len(q.Sweep) == 0 {
			topic += files[0]
		}
		if s.isNews(topic) {
			gaps.Notices = append(gaps.Notices, "shellbrake could not save "+s.names(files)+
				" ("+display.Line(string(reason), maxCause)+"), so `shellbrake undo` cannot bring that back.")
		}
	}
	if err := s.Store.KeyProblem(); err != nil && s.isNews("key") {
		gaps.Notices = append(gaps.Notices, "shellbrake: "+display.Line(err.Error(), maxCause)+". Saving goes on.")
	}
	return gaps
}

const maxCause = 300

func (s *Saver) loss(files []string, cause string) string {
	return "It would destroy " + s.names(files) + ", which git does not have and shellbrake could not save (" +
		display.Line(cause, maxCause) + ")."
}

// failure is the gaps of a save that stored nothing. Only deletions ask then, or else every edit would.
func (s *Saver) failure(q *requester, cause error) (gaps Gaps) {
	var lost []string
	for file, op := range q.doomed {
		if op.Deletes() && hasContent(file) && q.destroys(file) && !s.excludes(file) && !s.gitHas(file) {
			lost = append(lost, file)
		}
	}
	if slices.Sort(lost); len(lost) > 0 {
		gaps.Loss = s.loss(lost, cause.Error())
	}
	if s.isNews("failure") {
		gaps.Notices = []string{"shellbrake could save nothing before this call (" + display.Line(cause.Error(), maxCause) +
			"). While that lasts, `shellbrake undo` cannot take calls back. `shellbrake doctor` checks it."}
	}
	return gaps
}

func (s *Saver) excludes(file string) bool { return s.Store.Excluded != nil && s.Store.Excluded(file) }

// destroys reports whether the call is sure to delete or overwrite a file that someone would miss.
func (q *requester) destroys(file string) bool {
	for ; file != filepath.Dir(file); file = filepath.Dir(file) {
		if junk.IsJunk(filepath.Base(file)) {
			return false
		}
		if _, isDoomed := q.doomed[file]; isDoomed {
			return true
		}
	}
	return false
}

// gitHas reports whether all at or below a path is as committed, in a repository that lies outside it.
func (s *Saver) gitHas(file string) bool {
	root := s.Facts.FindProject(filepath.Dir(file), "").Root
	relative, err := filepath.Rel(root, file)
	relative = filepath.ToSlash(relative)
	if err != nil || paths.Within(relative, ".git") {
		return false
	}
	status, known := s.Facts.Git(root, "status", "--porcelain=v2", "-z", "--no-renames", "--ignored", "-unormal")
	return known && !slices.ContainsFunc(gitformat.ParseStatus(status).Changes, func(c gitformat.Change) bool {
		changed := path.Clean(c.Path)
		return paths.Within(relative, changed) || paths.Within(changed, relative)
	})
}

// isNews reports whether a topic comes up for the first time in the conversation.
func (s *Saver) isNews(topic string) bool {
	key := session.Key("saving", topic)
	isFirst, err := s.Conversation.IsFirst(key)
	if err != nil { // the state folder is the very thing that cannot be written
		spare := session.Store{Dir: filepath.Join(os.TempDir(), fmt.Sprint("shellbrake-", os.Getuid()))}
		isFirst, err = spare.Conversation(s.Conversation.ID).IsFirst(key)
	}
	return isFirst || err != nil
}
