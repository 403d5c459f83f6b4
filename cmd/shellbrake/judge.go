package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/shellbrake/shellbrake/internal/app/display"
	"github.com/shellbrake/shellbrake/internal/app/guard"
	"github.com/shellbrake/shellbrake/internal/app/judge"
	"github.com/shellbrake/shellbrake/internal/app/schema"
)

func judgeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:       "judge test",
		Short:     "Run labelled calls through the model judge",
		Args:      atMost(1),
		ValidArgs: []string{"test"},
	}
	flags := cmd.Flags()
	parallel := flags.Uint("parallel", 8, "ask about `N` calls at a time")
	var options guard.Options
	configFlag(flags, &options)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if len(args) == 0 || args[0] != "test" {
			return errors.New("the only judge command is `shellbrake judge test`")
		}
		g, err := newGuard(options)
		if err != nil {
			return err
		}
		if reportProblems(g) {
			return errors.New("fix the configuration first")
		}
		return reportOpinions(askAboutSamples(g.Config.Confirmed().Judge, max(1, *parallel)))
	}
	return cmd
}

type opinion struct {
	judge.Answer
	err error
}

// askAboutSamples returns the judge's opinion on each of judge.Samples.
func askAboutSamples(settings schema.Judge, parallel uint) []opinion {
	opinions := make([]opinion, len(judge.Samples))
	slots, finished := make(chan struct{}, parallel), make(chan struct{})
	for i, sample := range judge.Samples {
		go func() {
			slots <- struct{}{}
			opinions[i].Answer, opinions[i].err = judge.Ask(settings, sample.Question())
			<-slots
			finished <- struct{}{}
		}()
	}
	for done := range opinions {
		showProgress(done, len(opinions), "calls")
		<-finished
	}
	showProgress(len(opinions), len(opinions), "calls")
	return opinions
}

func reportOpinions(opinions []opinion) error {
	label := map[bool]string{false: "safe", true: "risky"}
	agreed, failures := 0, map[string]int{}
	for i, o := range opinions {
		switch sample := judge.Samples[i]; {
		case o.err != nil:
			failures[o.err.Error()]++
		case o.Risky == sample.Risky:
			agreed++
		default:
			fmt.Printf("%s %s %s\n  The user said: %s\n  The judge said: %s\n",
				yellow.paint("labelled "+label[sample.Risky]+", judged "+label[o.Risky]+":"), sample.Tool,
				display.Line(sample.Input, 400), sample.Message, o.Reason)
		}
	}
	for cause, count := range failures {
		fmt.Println(red.paint("No answer on "+display.Count(count, "call")+":"), display.Line(cause, 400))
	}
	fmt.Printf("The judge agreed with %d of %d labels.\n", agreed, len(opinions))
	if agreed < len(opinions) {
		return errNegative
	}
	return nil
}
