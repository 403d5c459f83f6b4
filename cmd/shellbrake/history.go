package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/shellbrake/shellbrake/internal/app/display"
	"github.com/shellbrake/shellbrake/internal/app/guard"
	"github.com/shellbrake/shellbrake/internal/app/timeline"
	"github.com/shellbrake/shellbrake/internal/app/undo"
	"github.com/shellbrake/shellbrake/internal/app/workspace"
)

type historyFlags struct {
	diff, json, deleted, all, purge bool
	grep, session                   string
	since                           moment
	limit                           uint
}

func historyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "history [ID] [WORD | PATH...]",
		Short: "List the prompts and calls that changed something here",
		Long: "List the prompts and calls that changed something here, the latest first.\n" +
			"A word finds part of a file's name.",
	}
	flags := cmd.Flags()
	var options guard.Options
	var f historyFlags
	flags.BoolVar(&f.diff, "diff", false, "show the lines that changed; piped, as a patch for git apply -R")
	flags.StringVar(&f.grep, "grep", "", "only files whose saved content has this `TEXT`")
	flags.BoolVar(&f.deleted, "deleted", false, "only what was deleted or emptied")
	flags.Var(&f.since, "since", "only calls since an age such as 2h, or a date")
	flags.StringVar(&f.session, "session", "", "only the conversation whose `ID` starts with this")
	flags.BoolVar(&f.all, "all", false, "every project")
	flags.UintVarP(&f.limit, "limit", "n", 20, "only the last `N` calls, or 0 for all")
	flags.BoolVar(&f.json, "json", false, "print JSON lines")
	flags.BoolVar(&f.purge, "purge", false, "delete what is saved for this project, or every copy of the given paths")
	configFlag(flags, &options)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if slices.Contains(args, "") {
			return errors.New("a path is empty")
		}
		w, err := openSavedWork(options)
		if err != nil {
			return err
		}
		if f.purge {
			return w.purge(args, slices.ContainsFunc([]string{"grep", "deleted", "since", "session", "all", "limit"}, flags.Changed))
		}
		if f.json && !flags.Changed("limit") {
			f.limit = 0
		}
		return w.history(f, args)
	}
	return cmd
}

func (w *savedWork) history(f historyFlags, args []string) error {
	ctx := context.Background()
	filter := undo.Filter{Grep: f.grep, Deleted: f.deleted, Since: f.since.Time}
	filter.MayRead = func(path timeline.Name) bool { return w.unreadable(path) == "" }
	isElsewhere := false
	for _, arg := range args {
		path := w.Resolve(arg)
		filter.Paths = append(filter.Paths, path)
		if _, err := os.Lstat(arg); err != nil {
			filter.Words = append(filter.Words, filepath.ToSlash(arg))
		}
		isElsewhere = isElsewhere || timeline.IsID(arg) || !timeline.Within(path, workspace.RealPath(w.Project))
	}
	histories, err := w.Histories(ctx, filter.Paths, f.all || isElsewhere)
	for _, h := range histories {
		defer h.Close()
		if h.Damaged > 0 {
			fmt.Fprintf(os.Stderr, "shellbrake: skipped %s of the timeline that cannot be read\n",
				display.Count(h.Damaged, "line"))
		}
	}
	if err != nil {
		return err
	}
	if len(args) > 0 && undo.Find(histories, strings.ToLower(args[0])) != nil {
		filter.ID, filter.Paths = strings.ToLower(args[0]), filter.Paths[1:]
		filter.Words = slices.DeleteFunc(filter.Words, func(word string) bool { return word == args[0] })
		f.limit = 0
	}
	if f.session != "" {
		if filter.Conversation, err = undo.Conversation(histories, f.session); err != nil {
			return err
		}
	}

	var calls []undo.Listed
	hasMore := false
	for listed := range undo.List(ctx, histories, filter) {
		if listed.Changes = shownEntries(listed.Changes); len(listed.Changes) == 0 || f.json && listed.Call == nil {
			continue
		}
		if hasMore = uint(len(calls)) == f.limit && f.limit > 0; hasMore {
			break
		}
		calls = append(calls, listed)
	}
	switch {
	case f.json:
		err = w.printJSON(calls, f.diff)
	case f.diff && !isTerminal(os.Stdout):
		w.printPatch(calls)
	case len(calls) == 0:
		w.printNothingFound("No saved call has changed anything", args)
	default:
		w.printCalls(calls, f.diff, filter.ID != "")
	}
	if hasMore {
		fmt.Fprintln(os.Stderr, dim.paint("There are older calls; --limit 0 lists them all."))
	}
	return err
}

// purge takes no filter, since one that was ignored would delete more than was meant.
func (w *savedWork) purge(args []string, hasFilter bool) error {
	if err := requirePerson(); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	var paths []string
	for _, arg := range args {
		paths = append(paths, string(w.Resolve(arg)))
	}
	histories, err := w.Histories(ctx, nil, false)
	switch {
	case err != nil:
		return err
	case hasFilter || len(args) > 0 && undo.Find(histories, strings.ToLower(args[0])) != nil:
		return errors.New("--purge takes paths, or nothing for the whole project, and no id or filter")
	}
	count, err := w.Store.Purge(ctx, w.Project, paths)
	if err != nil {
		return err
	}
	if len(paths) > 0 {
		fmt.Printf("Deleted %s. To keep new ones from being made, set undo.exclude.\n",
			display.Count(count, "saved version"))
	} else {
		fmt.Printf("Deleted what was saved for %s in %s.\n", display.Count(count, "call"), display.Line(w.Project, 400))
	}
	return nil
}
