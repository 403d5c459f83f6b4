package sqlscan

import (
	"slices"
	"testing"

	"github.com/shellbrake/shellbrake/internal/base/hole"
)

func TestWhereThatFitsEveryRowInPractice(t *testing.T) {
	for condition, want := range map[string]bool{
		"id > 0": true, `u."Id" >= 1`: true, "user_id <> -1": true, "id IS NOT NULL": true, "email LIKE '%'": true,
		"created_at < now()": true, "id != ''": true, "(id > 0) AND 1 = 1": true, "id = 7 OR id > 0": true,
		"id > 10": false, "retries > 0": false, "deleted_at IS NOT NULL": false, "parent_id IS NOT NULL": false,
		"email LIKE '%@example.com'": false, "id > 0 AND plan = 'free'": false, "id != " + hole.Any: false,
		"created_at < now() - interval '1 day'": false, "email NOT LIKE '%'": false,
	} {
		if got := slices.Equal(Scan("DELETE FROM users u WHERE "+condition, Postgres), []Hazard{Sweeping}); got != want {
			t.Errorf("%s: got %t", condition, got)
		}
	}
}
