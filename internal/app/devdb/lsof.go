package devdb

import (
	"context"
	"errors"
	"os/exec"
	"strings"
	"time"
)

// askLsof finds listeners where there is no /proc. It sees only this user's processes.
func askLsof(lsof string, selection ...string) (listeners []listener, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()
	output, err := exec.CommandContext(ctx, lsof, append([]string{"-nPw", "+c0", "-Fct"}, selection...)...).Output()
	if _, foundNone := errors.AsType[*exec.ExitError](err); err != nil && !foundNone {
		return nil, errors.New("this system does not tell what listens there")
	}
	var kind holder
	for line := range strings.Lines(string(output)) {
		switch value := strings.TrimSpace(line[1:]); line[0] {
		case 'c':
			kind = holderNamed(value)
		case 't':
			listeners = append(listeners, listener{kind, value == "IPv6"})
		}
	}
	return listeners, nil
}
