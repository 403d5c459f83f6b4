package workspace

import (
	"context"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/shellbrake/shellbrake/internal/base/gitformat"
	"github.com/shellbrake/shellbrake/internal/base/timelimit"
)

// GitCommand prepares a run of git in dir that takes no optional lock, runs no hook and uses no network.
// Variables such as GIT_INDEX_FILE are not passed on, since they would point git at other files.
func GitCommand(ctx context.Context, dir string, args ...string) *exec.Cmd {
	// Unlike settings in the environment, -c outranks all others and is understood by every version of git.
	options := []string{
		"--no-pager", "-c", "core.fsmonitor=", "-c", "core.quotePath=false", "-c", "log.showSignature=false",
		"-c", "core.hooksPath=" + os.DevNull,
		// Git LFS has its own client. With no server, it gives the pointer for an object that is not on this machine.
		"-c", "lfs.url=file:///dev/null", "-c", "lfs.skipDownloadErrors=true",
	}
	if slices.ContainsFunc(args, mayFireHook) {
		options = append(options, configuredHooksOff(ctx, dir)...)
	}
	cmd := exec.CommandContext(ctx, "git", append(options, args...)...)
	// The delay ends the wait for a child that git has left behind. A shorter one cuts output off on a busy machine.
	cmd.Dir, cmd.WaitDelay = dir, timelimit.Of(500*time.Millisecond)
	cmd.Env = slices.DeleteFunc(os.Environ(), func(pair string) bool {
		name, isGits := strings.CutPrefix(pair, "GIT_")
		return isGits && !strings.HasPrefix(name, "CONFIG_") && !strings.HasPrefix(name, "CEILING_")
	})
	// A partial clone would fetch what it lacks, through a transport that the repository names.
	cmd.Env = append(cmd.Env, "LC_ALL=C", "GIT_OPTIONAL_LOCKS=0", "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=none")
	cmd.Env = append(cmd.Env, falseVariable+"=false")
	return cmd
}

// mayFireHook reports whether a subcommand can write refs or the index. The others are spared a second run of git.
func mayFireHook(subcommand string) bool {
	return slices.Contains([]string{
		"add", "apply", "branch", "checkout", "checkout-index", "commit", "fetch", "gc", "read-tree", "reflog", "reset",
		"restore", "rm", "stash", "switch", "symbolic-ref", "tag", "update-index", "update-ref", "worktree", "write-tree",
	}, subcommand)
}

// falseVariable serves --config-env, which unlike -c can spell a name with "=" in it.
const falseVariable = "SHELLBRAKE_FALSE"

// configuredHooksOff switches off each hook in git's settings. Git 2.54, the first to run them, has no switch for all.
func configuredHooksOff(ctx context.Context, dir string) (options []string) {
	// It fails if there are none, and any other failure awaits the command itself too.
	listed, _ := GitCommand(ctx, dir, "config", "-z", "--get-regexp", `^hook\..*\.event$`).Output()
	for _, setting := range gitformat.ParseSettings(string(listed)) {
		options = append(options, "--config-env="+strings.TrimSuffix(setting.Key, "event")+"enabled="+falseVariable)
	}
	return options
}
