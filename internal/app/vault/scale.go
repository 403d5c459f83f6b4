package vault

// Scale weighs a set of content, in which a piece that several share counts once. It is for planning what to keep.
type Scale struct {
	vault *Vault
	// parts are the files of each content, and users counts the contents that need each file.
	parts map[ID][]string
	users map[string]int
	sizes map[string]int64
	total int64
}

// NewScale returns a scale with nothing on it.
func (v *Vault) NewScale() *Scale {
	return &Scale{vault: v, parts: map[ID][]string{}, users: map[string]int{}, sizes: map[string]int64{}}
}

// Total is how many bytes the content on the scale takes.
func (s *Scale) Total() int64 { return s.total }

// Add puts content on the scale, unless it is there already. It returns the size that it would have alone.
func (s *Scale) Add(id ID) (size int64) {
	parts, isThere := s.parts[id]
	if !isThere {
		parts = s.vault.filesOf(id)
		s.parts[id] = parts
		for _, file := range parts {
			if s.users[file]++; s.users[file] == 1 {
				s.sizes[file] = blocks(sizeOf(file)) * blockSize
				s.total += s.sizes[file]
			}
		}
	}
	for _, file := range parts {
		size += s.sizes[file]
	}
	return size
}

// Remove takes content off the scale.
func (s *Scale) Remove(id ID) {
	for _, file := range s.parts[id] {
		if s.users[file]--; s.users[file] == 0 {
			s.total -= s.sizes[file]
		}
	}
	delete(s.parts, id)
}

func (v *Vault) filesOf(id ID) (files []string) {
	if v.isHeld(id) {
		return []string{v.heldPath(id)}
	}
	k, err := v.existingKey()
	if err != nil {
		return nil
	}
	objects, _ := k.objects(id) // what has gone weighs nothing
	for _, object := range objects {
		files = append(files, k.path(object))
	}
	return files
}
