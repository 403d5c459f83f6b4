package devdb

// A dump is read line by line as it is made, which tells what the database holds without another query.
// Each table gets the sum of its rows' hashes, so the order in which the server returns them does not matter.
// All other lines make up the schema, apart from comments and the positions of sequences: those move on even
// when a transaction is rolled back.

import (
	"bufio"
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/shellbrake/shellbrake/internal/app/display"
)

// Contents sums up a dump. Two databases with equal Contents hold the same.
type Contents struct {
	Schema uint64 `json:"schema"`
	// Tables are sorted by name.
	Tables []Table `json:"tables"`
}

// Table sums up one table's rows.
type Table struct {
	Name   string `json:"name"`
	Rows   int64  `json:"rows"`
	Digest uint64 `json:"digest"`
}

// Equal reports whether two dumps have the same schema and rows.
func (c Contents) Equal(other Contents) bool {
	return c.Schema == other.Schema && slices.Equal(c.Tables, other.Tables)
}

// Change is a table that differs between two dumps. Before or After is nil where it does not exist.
type Change struct {
	Name          string
	Before, After *Table
}

// ChangesTo lists the tables that differ in a later dump, those that lost most rows first.
func (c Contents) ChangesTo(later Contents) (changes []Change) {
	for _, table := range c.Tables {
		if after := later.table(table.Name); after == nil || *after != table {
			changes = append(changes, Change{table.Name, &table, after})
		}
	}
	for _, table := range later.Tables {
		if c.table(table.Name) == nil {
			changes = append(changes, Change{table.Name, nil, &table})
		}
	}
	slices.SortStableFunc(changes, func(a, b Change) int { return cmp.Compare(b.lostRows(), a.lostRows()) })
	return changes
}

func (c Contents) table(name string) *Table {
	i, found := slices.BinarySearchFunc(c.Tables, name, func(t Table, name string) int { return strings.Compare(t.Name, name) })
	if !found {
		return nil
	}
	return &c.Tables[i]
}

func (c Change) lostRows() int64 { return c.Before.rows() - c.After.rows() }

// LosesMost reports whether a table that had rows was dropped, or lost most of them.
func (c Change) LosesMost() bool { return 2*c.lostRows() > c.Before.rows() }

// String is like "people (500 rows to 0)".
func (c Change) String() string {
	switch {
	case c.Before == nil:
		return fmt.Sprintf("%s (made, with %s)", c.Name, c.After.counted())
	case c.After == nil:
		return fmt.Sprintf("%s (dropped, with %s)", c.Name, c.Before.counted())
	case c.lostRows() == 0:
		return fmt.Sprintf("%s (changed, %s)", c.Name, c.After.counted())
	}
	return fmt.Sprintf("%s (%s to %d)", c.Name, c.Before.counted(), c.After.Rows)
}

// Summary lists the first few of some changes.
func Summary(changes []Change) string { return display.Few(changes, Change.String) }

func (t *Table) rows() int64 {
	if t == nil {
		return 0
	}
	return t.Rows
}

func (t *Table) counted() string { return display.Count(t.Rows, "row") }

// tally reads one kind of server's dumps.
type tally interface {
	// read tells the counter about a line. It reports false for one that would get in the way of a restore.
	read(line []byte, c *counter) (keep bool)
}

// counter is the writer that a dump goes through.
type counter struct {
	tally tally
	kept  *bufio.Writer
	// partial is the start of a line whose end has yet to come.
	partial []byte
	sums    Contents
	// earlier is another dump of the database, and extended counts its tables whose rows this one starts with.
	earlier  Contents
	extended int
	// awaited is the table of earlier that is being read.
	awaited Table
	// disowns leaves out who owns what, where a tally can, so that all belongs to whoever restores it.
	disowns bool
	// isComplete is set by the comment that ends a dump.
	isComplete bool
}

func (c *counter) Write(data []byte) (int, error) {
	for line := range bytes.Lines(data) {
		c.partial = append(c.partial, line...)
		if line[len(line)-1] != '\n' {
			break
		}
		if c.tally.read(bytes.TrimRight(c.partial, "\r\n"), c) {
			if _, err := c.kept.Write(c.partial); err != nil {
				return 0, err
			}
		}
		c.partial = c.partial[:0]
	}
	return len(data), nil
}

func (c *counter) startTable(name string) {
	c.sums.Tables, c.awaited = append(c.sums.Tables, Table{Name: name}), *cmp.Or(c.earlier.table(name), &Table{})
}

// keepsRows reports whether every row of the earlier dump is known to be in this one.
func (c *counter) keepsRows() bool {
	filled := slices.DeleteFunc(slices.Clone(c.earlier.Tables), func(t Table) bool { return t.Rows == 0 })
	return c.extended == len(filled)
}

// addRow adds to the table that was started last.
func (c *counter) addRow(row []byte) {
	if last := len(c.sums.Tables) - 1; last >= 0 {
		c.sums.Tables[last].Rows++
		c.sums.Tables[last].Digest += hash(row)
		if c.sums.Tables[last] == c.awaited {
			c.extended++
		}
	}
}

func (c *counter) addSchema(line []byte) {
	if len(line) > 0 {
		c.sums.Schema += hash(line)
	}
}

func (c *counter) contents() (Contents, error) {
	if !c.isComplete {
		return Contents{}, errors.New("the dump is cut short")
	}
	slices.SortFunc(c.sums.Tables, func(a, b Table) int { return strings.Compare(a.Name, b.Name) })
	return c.sums, c.kept.Flush()
}

func hash(text []byte) uint64 {
	sum := sha256.Sum256(text)
	return binary.BigEndian.Uint64(sum[:])
}

func digestOf(text string) string { return strconv.FormatUint(hash([]byte(text)), 16) }
