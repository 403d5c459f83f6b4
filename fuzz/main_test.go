package fuzz

import (
	"testing"

	"github.com/shellbrake/shellbrake/internal/testkit/verdict"
)

func TestMain(m *testing.M) { verdict.Run(m) }
