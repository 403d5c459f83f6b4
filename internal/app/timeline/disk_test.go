package timeline

import (
	"context"
	"errors"
	"io"
	"testing"
	"time"
)

func TestAReadThatHangsIsGivenUp(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
	defer cancel()
	silent, _ := io.Pipe()
	defer func() { _ = silent.Close() }()
	_, err := io.ReadAll(readWithin(ctx, func() (io.ReadCloser, error) { return silent, nil }))
	if !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("the read ends with %v", err)
	}
}
