package session

import "github.com/shellbrake/shellbrake/internal/app/atomicfile"

// trustRecord holds a project's configuration files as the person trusted them, by their paths from its root.
type trustRecord struct {
	Project string            `json:"project"`
	Texts   map[string][]byte `json:"texts"`
}

func (s Store) trustFile(project string) string { return s.path("trusted", Key(project)) }

// TrustedTexts returns a project's files as they were trusted. The map is never nil.
func (s Store) TrustedTexts(project string) map[string][]byte {
	var record trustRecord
	if load(s.trustFile(project), &record) != nil || record.Project != project || record.Texts == nil {
		return map[string][]byte{}
	}
	return record.Texts
}

// TrustsFolder reports whether the record is of the first format, which names a project and holds no texts.
func (s Store) TrustsFolder(project string) bool {
	var stored string
	return load(s.trustFile(project), &stored) == nil && stored == project
}

// Trust replaces what TrustedTexts returns.
func (s Store) Trust(project string, texts map[string][]byte) error {
	return save(s.trustFile(project), trustRecord{project, texts})
}

// Distrust forgets all that was trusted in a project.
func (s Store) Distrust(project string) error { return atomicfile.Remove(s.trustFile(project)) }

// IsNews reports whether a file's text differs from what it was at the last such question.
func (s Store) IsNews(file string, text []byte) bool {
	record, hash := s.path("announced", Key(file)), Hash(string(text))
	var last string
	if load(record, &last) == nil && last == hash {
		return false
	}
	_ = save(record, hash) // failing that, it is news again
	return true
}
