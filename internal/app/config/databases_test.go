package config

import (
	"reflect"
	"testing"
)

func TestDatabasesSetting(t *testing.T) {
	const off, listed = "undo: {databases: false}", "undo: {databases: ['devbox:5432', /run/db]}"
	for l, want := range map[layers]Databases{
		{}:               {Saved: true},
		{user: off}:      {},
		{shared: off}:    {Saved: true},
		{shared: listed}: {Saved: true},
		{local: listed}:  {true, []string{"devbox:5432", "/run/db"}},

		{user: "undo: {databases: 'localhost:6432'}"}:  {true, []string{"localhost:6432"}},
		{system: off, user: "undo: {databases: true}"}: {},
	} {
		if got := l.load(t).Databases(); !reflect.DeepEqual(got, want) {
			t.Errorf("%+v: got %+v, want %+v", l, got, want)
		}
	}
}
