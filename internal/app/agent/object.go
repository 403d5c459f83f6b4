package agent

import (
	"github.com/tidwall/gjson"
)

// object holds the last value of each key, as the clients' own JSON readers do.
type object map[string]gjson.Result

func fieldsOf(value gjson.Result) object {
	fields := object{}
	if value.IsObject() {
		for key, field := range value.ForEach {
			fields[key.Str] = field
		}
	}
	return fields
}

// keys are the names that one thing may go by, the likeliest first.
type keys []string

// first returns the value of the first key that is there.
func (o object) first(names ...string) gjson.Result {
	for _, key := range names {
		if value, ok := o[key]; ok {
			return value
		}
	}
	return gjson.Result{}
}

func (o object) has(names ...string) bool { return o.first(names...).Exists() }

// fill gives a key that is missing or empty the value of the first of some others.
func (o object) fill(key string, from ...string) {
	if value := o.first(from...); value.Exists() && o[key].String() == "" {
		o[key] = value
	}
}

func (o object) setText(key, text string) { o[key] = gjson.Result{Type: gjson.String, Str: text} }
