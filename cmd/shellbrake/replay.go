package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"github.com/shellbrake/shellbrake/internal/app/display"
	"github.com/shellbrake/shellbrake/internal/app/replay"
)

func replayCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "replay [PATH...]",
		Short: "Show what would have been stopped in past conversations",
	}
	flags := cmd.Flags()
	filter := filterFlags(flags)
	options := policyFlags(flags)
	verbose := flags.BoolP("verbose", "v", false, "show every stop, and not only the last three of each rule")
	asJSON := flags.Bool("json", false, "print each stop as a line of JSON, as in the log")
	cmd.RunE = func(_ *cobra.Command, paths []string) error {
		g, err := newGuard(*options)
		if err != nil {
			return err
		}
		reportProblems(g)
		r := replayReport{Replay: replay.New(*options, replay.Filter{Calls: filter.fitsPlace, Stops: filter.fits})}
		r.Compares = !*asJSON
		files, err := replay.Transcripts(paths, r.skip)
		if err != nil {
			return err
		}
		for i, file := range files {
			if err := r.Read(file); err != nil {
				r.skip(file, err)
			} else {
				r.transcripts++
			}
			showProgress(i+1, len(files), "transcripts")
		}
		if *asJSON {
			return printJSONLines(r.Stops())
		}
		r.print(*verbose)
		return nil
	}
	return cmd
}

// replayReport is a replay, and how many files it has and has not read.
type replayReport struct {
	*replay.Replay
	transcripts, skipped int
}

func (r *replayReport) skip(file string, cause error) {
	const mostNamed = 10
	r.skipped++
	if pathError, ok := errors.AsType[*fs.PathError](cause); ok {
		cause = pathError.Err
	}
	if r.skipped <= mostNamed {
		fmt.Fprintf(os.Stderr, "shellbrake: skipped %s: %s\n",
			display.Line(file, 400), display.Line(cause.Error(), 400))
	}
}
