package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/shellbrake/shellbrake/internal/app/display"
	"github.com/shellbrake/shellbrake/internal/app/guard"
	"github.com/shellbrake/shellbrake/internal/app/timeline"
	"github.com/shellbrake/shellbrake/internal/app/undo"
	"github.com/shellbrake/shellbrake/internal/base/argv"
)

func undoCommand() *cobra.Command {
	return goBackCommand(&undo.Command{}, &cobra.Command{
		Use:   "undo [ID] [PATH...]",
		Short: "Bring back what one call removed or changed",
		Long: "Bring back what one call removed or changed, and delete nothing.\n" +
			"With no id it takes the latest loss. With a path it takes that file's, whoever lost it.",
	})
}

func rewindCommand() *cobra.Command {
	return goBackCommand(&undo.Command{IsRewind: true}, &cobra.Command{
		Use:   "rewind [ID | AGE]",
		Short: "Take back all that an agent did since a prompt",
		Long: "Take back all that one conversation did since a turn, a call, or an age such as 20m.\n" +
			"By default that is its latest turn that changed something. Run it again for the one before.",
		Args: atMost(1),
	})
}

func goBackCommand(c *undo.Command, cmd *cobra.Command) *cobra.Command {
	var options guard.Options
	c.Declare(cmd.Flags())
	configFlag(cmd.Flags(), &options)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if cmd.Flags().Changed("to") && c.To == "" {
			return errors.New("--to needs a folder, or a name for a database")
		}
		if info, err := os.Stat(c.To); err == nil && !info.IsDir() {
			return fmt.Errorf("--to %s: it is not a folder", c.To)
		}
		w, err := openSavedWork(options)
		if err != nil {
			return err
		}
		c.Args = args
		return w.goBack(c)
	}
	return cmd
}

func (w *savedWork) goBack(c *undo.Command) error {
	w.Store.CatchUpTime = timeline.UndoDumpTime()
	w.RunsFilters = true
	plan, err := c.Plan(context.Background(), w.Caller)
	if id, isUnknown := errors.AsType[undo.UnknownID](err); isUnknown {
		fmt.Printf("No saved call has the id %s. `shellbrake history` lists them.\n", display.Line(string(id), 40))
		return errNegative
	} else if errors.Is(err, undo.ErrNothing) {
		w.printNothingFound("There is nothing to "+c.Name(), c.Args)
		return errNegative
	} else if err != nil {
		return err
	}
	defer plan.Close()
	if c.To != "" {
		plan = plan.Elsewhere(string(w.Resolve(c.To)), w.unreadable)
	}
	v := &planView{savedWork: w, plan: plan, command: c}
	v.print()
	switch {
	case plan.IsDone() && !v.hasDoubts():
		fmt.Println("There is nothing to restore.")
		return nil
	case plan.Count(undo.Ready) == 0:
		v.printWayOn()
		return errNegative
	case c.DryRun:
		fmt.Println("This was a dry run, so nothing was changed.")
		return nil
	case !c.Yes && !v.ask():
		fmt.Printf("Nothing was changed. To go ahead, run `%s`.\n", display.Line(v.again("--yes"), 2000))
		return errNegative
	}
	return v.apply()
}

// again spells the command that makes the same choice, with more flags.
func (v *planView) again(more ...string) string {
	c := v.command
	words := []string{"shellbrake", c.Name()}
	if v.plan.ID != "" {
		words = append(words, v.plan.ID)
	}
	words = append(words, more...)
	if c.Force {
		words = append(words, "--force")
	}
	if c.KeepNew {
		words = append(words, "--keep-new")
	}
	if c.To != "" {
		words = append(words, "--to="+c.To)
	}
	paths := slices.DeleteFunc(slices.Clone(c.Args), func(arg string) bool { return c.IsRewind || strings.EqualFold(arg, v.plan.ID) })
	if slices.ContainsFunc(paths, func(path string) bool { return path[0] == '-' }) {
		words = append(words, "--")
	}
	return argv.Line(append(words, paths...)...)
}

func (v *planView) apply() error {
	before := map[timeline.Subject]bool{}
	for _, step := range v.plan.Steps {
		before[step.Subject()] = before[step.Subject()] || step.State == undo.ChangedSince || step.State == undo.Blocked
	}
	id := ""
	v.plan.Warn = func(warning string) { fmt.Println(display.Line(warning, 800)) }
	if v.command.To != "" {
		v.plan.Copy()
	} else {
		id = v.plan.Apply(v.Store, v.again(), v.savedAs)
	}
	for _, step := range v.shown(undo.ChangedSince, undo.Blocked) {
		if !before[step.Subject()] {
			v.printStep(step)
		}
	}
	restored := len(v.shown(undo.Restored))
	text := green.paint("Restored " + display.Count(restored, "item") + ".")
	if v.plan.Count(undo.Restored) == 0 {
		text = "Nothing was restored."
		if slices.ContainsFunc(v.plan.Steps, func(s *undo.Step) bool { return s.IsHalfway }) {
			text = "The database is restored only in part."
		}
	}
	hasReplaced := slices.ContainsFunc(v.plan.Steps, func(s *undo.Step) bool {
		return s.State == undo.Restored && (s.Replaces() || v.plan.Removes)
	})
	if hasReplaced && id != "" {
		text += " `shellbrake undo " + id + "` takes this back."
	}
	fmt.Println(text)
	if v.plan.Count(undo.ChangedSince)+v.plan.Count(undo.Blocked) > 0 {
		return errNegative
	}
	return nil
}
