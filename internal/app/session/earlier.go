package session

const earlierFile = "earlier"

// LoadEarlier decodes what the conversation's calls have left behind for the detectors.
func (c Conversation) LoadEarlier(into any) error { return load(c.file(earlierFile), into) }

// SaveEarlier replaces it.
func (c Conversation) SaveEarlier(earlier any) error { return save(c.file(earlierFile), earlier) }
