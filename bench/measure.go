//go:build unix

package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/shellbrake/shellbrake/internal/testkit/fixture"
)

// subject is a program that is timed over some calls.
type subject struct {
	name  string
	argv  []string
	at    fixture.Sandbox
	calls []call
	runs  int
	// want is a regular expression for the reply. If it is empty, so must the reply be.
	want string
	// edits changes a file before each run.
	edits bool
	// events are those whose times add up to a run's. If it is nil, that is the one before the call.
	events []string
	// base is the subject that its time is divided by.
	base *subject

	// times are what the agent waits, and lingering how long the work that was left to the background then went on.
	times, lingering samples
}

const anyReply = "(?s).*"

type samples []time.Duration

// mean is in milliseconds, as percentile is.
func (s samples) mean() (ms float64) {
	for _, took := range s {
		ms += took.Seconds() * 1000 / float64(len(s))
	}
	return ms
}

func (s samples) percentile(p int) float64 {
	return slices.Sorted(slices.Values(s))[min(len(s)*p/100, len(s)-1)].Seconds() * 1000
}

// outcome is what one process, or the processes of one call, did.
type outcome struct {
	reply          string
	took, lingered time.Duration
}

// turnsPerCopy is how many processes are timed before the programs are installed again.
const turnsPerCopy = 150

// measure runs the subjects in shuffled order, so that changes in the machine's speed touch them alike.
func measure(subjects []*subject, programs []program) error {
	var turns []*subject
	for _, s := range subjects {
		turns = append(turns, slices.Repeat([]*subject{s}, s.runs)...)
	}
	rand.Shuffle(len(turns), func(i, j int) { turns[i], turns[j] = turns[j], turns[i] })
	for i, s := range turns {
		if i%turnsPerCopy == 0 {
			if err := install(programs); err != nil {
				return err
			}
		}
		c := s.calls[len(s.times)%len(s.calls)]
		o, err := s.run(s.argv, c)
		if err != nil {
			return fmt.Errorf("%s, on %v: %w", s.name, c, err)
		}
		if !regexp.MustCompile(cmp.Or(s.want, "^$")).MatchString(o.reply) {
			return fmt.Errorf("%s answered %v with %q", s.name, c, o.reply)
		}
		s.times, s.lingering = append(s.times, o.took), append(s.lingering, o.lingered)
	}
	return nil
}

// run times the events of one call, each in a process that argv starts.
func (s *subject) run(argv []string, c call) (sum outcome, err error) {
	if s.edits {
		if err := edit(s.at, 4000); err != nil {
			return sum, err
		}
	}
	events, id := s.events, fmt.Sprint(rand.Int())
	if events == nil {
		events = beforeEvent
	}
	for _, event := range events {
		o, err := s.start(argv, c.payload(s.at, event, id))
		if err != nil {
			return sum, err
		}
		sum = outcome{sum.reply + o.reply, sum.took + o.took, sum.lingered + o.lingered}
	}
	return sum, nil
}

// largestCommand keeps a payload within the smallest pipe, of 16 KB.
const largestCommand = 8 << 10

// start times one process. The payload and the reply fit in their pipes, so no copying of ours falls in that time.
// It then waits for what the process has left running, as the model's thinking would, so that it slows no other.
func (s *subject) start(argv []string, payload []byte) (o outcome, err error) {
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Dir, cmd.Env = s.at.Project, s.at.Environ()
	input, inputErr := cmd.StdinPipe()
	replies, output, outputErr := os.Pipe()
	ended, inherited, endedErr := os.Pipe() // every descendant holds it open
	if err := errors.Join(inputErr, outputErr, endedErr); err != nil {
		return o, err
	}
	defer replies.Close()
	defer ended.Close()
	cmd.Stdout, cmd.ExtraFiles = output, []*os.File{inherited}
	_, err = input.Write(payload)
	if err = errors.Join(err, input.Close()); err != nil {
		return o, err
	}
	began := time.Now()
	err = cmd.Run()
	output.Close()
	inherited.Close()
	reply, readErr := io.ReadAll(replies) // a client too waits until the output is closed
	o.reply, o.took = string(reply), time.Since(began)
	_, endedErr = io.ReadAll(ended)
	o.lingered = time.Since(began) - o.took
	return o, errors.Join(err, readErr, endedErr)
}

// peakMemory returns the most bytes that any call takes, git included.
func (s *subject) peakMemory(meter string) (most float64, err error) {
	for i := 0; i < min(len(s.calls), callsPerRound) && err == nil; i++ {
		var o outcome
		var peak float64
		o, err = s.run(append([]string{meter}, s.argv...), s.calls[i])
		if err == nil {
			peak, err = strconv.ParseFloat(strings.TrimSpace(o.reply), 64)
		}
		most = max(most, peak)
	}
	return most, err
}
