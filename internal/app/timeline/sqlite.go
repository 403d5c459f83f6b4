package timeline

import (
	"io"
	"os"
	"strings"
)

// An SQLite database may keep committed rows in a log, or half-written ones in a journal, beside its main file.
// Those files are saved and restored together.

// DatabaseFiles lists the main file and those two.
func DatabaseFiles(database Name) []Name {
	return []Name{database, database + "-wal", database + "-journal"}
}

// DatabaseOf returns the path of the main file that a file would belong to.
func DatabaseOf(path Name) Name {
	if database, ok := strings.CutSuffix(string(path), "-wal"); ok {
		return Name(database)
	}
	return Name(strings.TrimSuffix(string(path), "-journal"))
}

func isSQLite(path Name) bool {
	const magic = "SQLite format 3\x00"
	file, err := os.OpenFile(string(path), readFlags, 0)
	if err != nil {
		return false
	}
	defer file.Close()
	head := make([]byte, len(magic))
	_, err = io.ReadFull(file, head)
	return err == nil && string(head) == magic
}

// addDatabase adds the files that belong with one, if it is a part of a database. That stays so once it is emptied.
func (s *survey) addDatabase(c *candidate) {
	const smallestPage = 512
	database := DatabaseOf(c.path)
	main, old := s.view.At(database), s.Files[database]
	isNew := main.Type == Regular && main.Size > 0 && main.Size%smallestPage == 0 && !main.LooksLike(old.Version)
	if isPartOfOther := c.Whole != "" && c.Whole != database; isPartOfOther {
		return
	}
	if isDatabase := old.Whole == database || isNew && isSQLite(database); !isDatabase {
		return
	}
	for _, path := range DatabaseFiles(database) {
		if s.view.At(path).Type == Regular || s.Files[path].HasContent() {
			s.add(path, source{rank: c.rank, covers: c.covers, whole: database})
			s.files[path].Scratch = c.Scratch
		}
	}
	// The shared memory is rebuilt from the log, and an old copy would mislead.
	delete(s.files, database+"-shm")
	s.passed[database+"-shm"] = true
}
