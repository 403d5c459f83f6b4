// Package fuzz holds the tests that generate their input: every rule's examples in other spellings, arbitrary bytes,
// and comparisons with real shells, git and SQLite.
//
// Catalog examples and fuzzed bytes are only ever judged. What the real shells run comes from
// their own small grammars, in a scratch folder with an empty environment.
package fuzz
