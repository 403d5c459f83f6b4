package devdb

import (
	"bytes"
	"strings"
)

// mysqlTally finds the rows in INSERT statements. MariaDB gives each a line, and MySQL does not.
type mysqlTally struct{ inData, inRows bool }

func (t *mysqlTally) read(line []byte, c *counter) (keep bool) {
	if t.inData && !t.inRows && bytes.HasPrefix(line, []byte("INSERT INTO ")) {
		_, line, t.inRows = bytes.Cut(line, []byte(" VALUES"))
	}
	if t.inRows {
		addTuples(line, c)
		t.inRows = !bytes.HasSuffix(line, []byte(";"))
		return true
	}
	text := string(line)
	table, startsData := strings.CutPrefix(text, "-- Dumping data for table `")
	switch {
	case startsData:
		c.startTable(strings.ReplaceAll(strings.TrimSuffix(table, "`"), "``", "`"))
		t.inData = true
	case strings.HasPrefix(text, "-- Dump completed"):
		c.isComplete = true
	case strings.HasPrefix(text, "-- "):
		t.inData = false
	case strings.HasPrefix(text, "/*M!999999"), strings.HasPrefix(text, "/*!999999"): // only a new MariaDB client knows it
		return false
	case strings.HasPrefix(text, ") ENGINE="):
		before, after, _ := strings.Cut(text, " AUTO_INCREMENT=")
		c.addSchema([]byte(before + strings.TrimLeft(after, "0123456789")))
	case !strings.HasPrefix(text, "DO SETVAL("):
		c.addSchema(line)
	}
	return true
}

// addTuples counts each (...) of a line as a row.
func addTuples(line []byte, c *counter) {
	start, inString := 0, false
	for i := 0; i < len(line); i++ {
		switch char := line[i]; {
		case char == '\\':
			i++
		case char == '\'':
			inString = !inString
		case inString:
		case char == '(':
			start = i
		case char == ')':
			c.addRow(line[start:i])
		}
	}
}
