package duration

import (
	"testing"
	"time"
)

func TestParse(t *testing.T) {
	for text, want := range map[string]time.Duration{
		"0": 0, "0d": 0, "500ms": time.Second / 2, "+2min": 2 * time.Minute, "1h30m": 90 * time.Minute,
		"1 Hour 30 minutes": 90 * time.Minute, "1.5d": 36 * time.Hour, "2W": 14 * 24 * time.Hour,
	} {
		if got, err := Parse(text); got != want || err != nil {
			t.Errorf("Parse(%q) = %v, %v; want %v", text, got, err, want)
		}
	}
	for _, text := range []string{"", "7", "d", "-1h", "1h30", "1.2.3s", "2 fortnights", "2026-03-01", "99999999w"} {
		if got, err := Parse(text); err == nil {
			t.Errorf("Parse(%q) = %v, want an error", text, got)
		}
	}
}
