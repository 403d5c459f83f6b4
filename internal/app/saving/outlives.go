package saving

import (
	"slices"

	"github.com/shellbrake/shellbrake/internal/app/config"
	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/parse"
)

var (
	// detachers run a command so that it may go on after they have ended.
	detachers = []string{"nohup", "setsid", "tmux", "screen", "at", "batch", "systemd-run", "daemonize", "pm2", "forever"}
	// containerTools do so on request. A container can write to the folders that it has mounted.
	containerTools = []string{"docker", "docker-compose", "podman", "podman-compose", "nerdctl"}
)

// outlives reports whether a line may leave something running that changes files.
func outlives(d config.Decision) bool {
	var changers []*parse.Command
	for _, u := range d.Report.Unnamed() {
		changers = append(changers, u.Command)
	}
	for _, e := range d.Report.Effects {
		if e.Writes() {
			changers = append(changers, e.Command)
		}
	}
	return slices.ContainsFunc(slices.Compact(changers), func(c *parse.Command) bool {
		return isDetached(c) || c.Background && !isAwaited(c, d.Line)
	})
}

func isDetached(c *parse.Command) bool {
	if slices.Contains(containerTools, c.Name()) {
		words := argv.Texts(c.Words)
		starts := slices.Contains(words, "run") || slices.Contains(words, "up")
		return starts && argv.Scan("", c.Words[1:]).Has("-d|--detach|--wait")
	}
	return slices.Contains(detachers, c.Name()) || c.Parent != nil && isDetached(c.Parent)
}

// isAwaited reports whether a later `wait` of the same shell waits for all of its jobs.
func isAwaited(job *parse.Command, line parse.Line) bool {
	for job.Parent != nil && job.Parent.Background {
		job = job.Parent
	}
	for _, c := range line.Commands[slices.Index(line.Commands, job)+1:] {
		switch {
		case c.Parent != job.Parent || c.Background:
		case c.Name() == "disown":
			return false
		case c.Name() == "wait" && len(c.Words) == 1:
			return true
		}
	}
	return false
}
