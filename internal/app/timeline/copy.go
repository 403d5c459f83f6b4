package timeline

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"math"
	"os"
	"slices"
	"time"

	"github.com/shellbrake/shellbrake/internal/app/vault"
)

// copier stores the content of a survey's files, the most valuable first, for as long as there are time and room.
type copier struct {
	*survey
	ctx   context.Context
	terms terms
	space space
	// ceiling is the usage up to which the present file may fill the store.
	ceiling int64
	// What is left of one look's allowances.
	sweepBytes, outputBytes int64
	outputFiles             int
}

// terms are what the call that is about to start asks of the copies.
type terms struct {
	// inPlace may be written to, which a link does not survive, and noLink must not have one at all.
	inPlace, noLink pathSet
	// named are the paths that it names, and output is where it is known to delete or overwrite output.
	named, output pathSet
	// verify reads again what has been stored before, and unlimited ignores the cap.
	verify, unlimited bool
}

func (s *survey) copyFiles(ctx context.Context, t terms) {
	const outputBytes, outputFiles = 50 << 20, 2000
	c := &copier{survey: s, ctx: ctx, terms: t, space: s.space(s.vault), outputBytes: outputBytes, outputFiles: outputFiles}
	c.sweepBytes = c.space.ownShare(sweepShare)
	usedBefore, allowed := s.vault.Usage(), c.space.spare
	if !t.unlimited {
		allowed = min(allowed, c.space.allowed)
	}
	s.vault.Room = func() int64 {
		used := s.vault.Usage()
		return min(c.ceiling-used, allowed-(used-usedBefore))
	}
	const patience = 3
	patient, cancel := context.WithDeadline(context.Background(), s.began.Add(patience*s.Budget))
	defer cancel()
	done := map[*candidate]bool{}
	for _, first := range s.byValue() {
		if !first.HasContent() || done[first] {
			continue
		}
		u := s.unitOf(first)
		for _, member := range u {
			done[member] = true
		}
		c.ctx = ctx
		if slices.ContainsFunc(u, c.needsFullCopy) {
			c.ctx = patient
		}
		c.copyUnit(u)
	}
	c.ceiling = c.space.capacity
}

// needsFullCopy reports whether the call that is about to start may well write into a large file. The background would
// come too late for that, so the copy is worth a longer wait.
func (c *copier) needsFullCopy(file *candidate) bool {
	old := c.Files[file.path]
	isSameFile := file.Size >= largeFile && old.Type == Regular && old.Stamp.Inode == file.Stamp.Inode
	file.Rewritten = isSameFile && (old.Rewritten || !old.LooksLike(file.Version))
	isStart := c.terms.named != nil && !c.terms.verify && !c.terms.unlimited // those two have the time already
	return isStart && file.Size >= largeFile && (file.Rewritten || !c.mayLink(file))
}

// unit is files that are saved together or not at all. Most are one file, and the others a database.
type unit []*candidate

func (s *survey) unitOf(c *candidate) (u unit) {
	if c.Whole != DatabaseOf(c.path) {
		return unit{c}
	}
	for _, path := range DatabaseFiles(c.Whole) {
		if member := s.files[path]; member != nil && member.HasContent() {
			u = append(u, member)
		}
	}
	return u
}

// copyUnit counts a copy only if no file of the unit moved while it was made.
func (c *copier) copyUnit(u unit) {
	const attempts = 5
	err := c.admit(u)
	for attempt := 1; err == nil; attempt++ {
		if err = c.tryUnit(u); !errors.Is(err, unsteady) || attempt == attempts {
			break
		}
		for _, file := range u {
			file.Version = lstat(file.path)
		}
		err = nil
	}
	if err == nil {
		return
	}
	reason := c.reasonFor(err)
	for _, file := range u {
		file.Content, file.Linked, file.Missing = "", false, reason
		if old := c.Files[file.path]; !reason.IsIntended() && old.LooksLike(file.Version) && c.vault.Has(old.Content) {
			file.Content, file.Linked, file.Racy, file.Missing = old.Content, old.Linked, old.Racy, ""
		}
	}
	if errors.Is(err, vault.ErrFull) && !u[0].Scratch {
		c.askForRoom(u[0].Size, c.space)
	}
	c.unfinished = c.unfinished || reason == outOfTime && !u[0].Scratch
}

// errNotWanted is for output that no call is about to destroy.
var errNotWanted = Reason("it looks like output")

// admit counts a unit against the allowances, or says why it is not to be copied.
func (c *copier) admit(u unit) error {
	first, size := u[0], int64(0)
	for _, file := range u {
		size += file.Size
	}
	isBulk := first.rank >= rankCrowd || size > c.space.share(reserveShare)
	switch c.ceiling = c.space.capacity; {
	case c.terms.unlimited:
		c.ceiling = math.MaxInt64
	case isBulk:
		c.ceiling = c.space.share(bulkShare)
	}
	switch {
	case slices.ContainsFunc(c.scope.Shred, func(path Name) bool { return Within(first.path, path) }):
		return Shredded
	case slices.ContainsFunc(u, func(file *candidate) bool { return c.excludes(string(file.path)) }):
		return Excluded
	case first.Scratch && !c.terms.output.covers(first.path):
		return errNotWanted
	case first.Scratch && (size > c.outputBytes || c.outputFiles == 0):
		return tooMuch
	case first.Scratch:
		c.outputBytes, c.outputFiles = c.outputBytes-size, c.outputFiles-1
	case first.covers&NamedFiles != 0:
	case size > c.sweepBytes:
		return storeFull
	default:
		c.sweepBytes -= size
	}
	return nil
}

func (c *copier) tryUnit(u unit) error {
	hasRead := false
	for _, file := range u {
		if !file.HasContent() || c.reuse(file) {
			continue
		}
		hasRead = true
		file.Racy = !file.Stamp.settledBy(time.Now())
		if err := c.copyFile(file); err != nil {
			return err
		}
	}
	hasMoved := func(file *candidate) bool { return !lstat(file.path).LooksLike(file.Version) }
	if hasRead && slices.ContainsFunc(u, hasMoved) {
		return unsteady
	}
	return nil
}

// reuse takes the state's copy of a file that has not changed.
func (c *copier) reuse(file *candidate) bool {
	old := c.Files[file.path]
	if old.Content == "" || !old.LooksLike(file.Version) {
		return false
	}
	isLarge := file.Size >= largeFile
	if sealed := old.Content; isLarge {
		if sealed = c.vault.Canonical(sealed); sealed != old.Content {
			old.Content, old.Linked = sealed, false
		}
	}
	isDoubtful := old.Racy || c.terms.verify
	switch {
	case isDoubtful && (!isLarge || old.Linked || c.fitsInTime(file)):
		return false
	case old.Linked && (c.fitsInTime(file) || !c.mayLink(file)): // a copy is better, and is worth another try
		return false
	case !c.vault.Has(old.Content):
		return false
	}
	file.Content, file.Linked = old.Content, old.Linked
	return true
}

// fitsInTime guesses whether a file can be read and sealed before the deadline.
func (c *copier) fitsInTime(file *candidate) bool {
	const bytesPerSecond = 150 << 20
	deadline, isLimited := c.ctx.Deadline()
	return !isLimited || float64(file.Size) < time.Until(deadline).Seconds()*bytesPerSecond
}

func (c *copier) mayLink(file *candidate) bool {
	return !c.terms.inPlace.covers(file.path) && !c.terms.noLink.covers(file.path)
}

func (c *copier) copyFile(file *candidate) (err error) {
	file.Content, file.Linked = "", false
	// What cannot fit must not take the room of others with its first pieces. With an older copy, a few pieces may do.
	const onePiece = 1 << 20
	if c.Files[file.path].Content == "" && file.Size > max(onePiece, c.vault.Room()) {
		return vault.ErrFull
	}
	if file.Size < largeFile {
		return c.put(file)
	}
	if info, err := os.Lstat(string(file.path)); err != nil || isInCloud(info) {
		return unreadable
	}
	mayHold := c.Hidden == nil || !c.Hidden(string(file.path))
	if mayHold && (!c.fitsInTime(file) || !c.mayLink(file)) && c.hold(file) == nil {
		return nil
	}
	if err = c.put(file); errors.Is(err, context.DeadlineExceeded) && mayHold && c.hold(file) == nil {
		return nil
	}
	return err
}

func (c *copier) put(file *candidate) (err error) {
	if err := c.ctx.Err(); err != nil {
		return err
	}
	if info, err := os.Lstat(string(file.path)); err == nil && isInCloud(info) {
		return unreadable
	}
	deadline, _ := c.ctx.Deadline()
	timeLeft := time.Until(deadline)
	if file.Size < largeFile { // one that hangs must leave time for the rest
		timeLeft /= 2
	}
	ctx, cancel := context.WithTimeout(c.ctx, timeLeft)
	defer cancel()
	path, version := file.path, file.Version
	content := readWithin(ctx, func() (io.ReadCloser, error) { return openOnDisk(path, version) })
	file.Content, err = c.vault.Put(ctx, content)
	return err
}

// hold keeps a file by a clone or a link, and leaves sealing it to the background.
func (c *copier) hold(file *candidate) error {
	hold := c.vault.Hold
	if !c.mayLink(file) {
		hold = c.vault.Clone
	}
	id, kind, err := hold(string(file.path))
	if err == nil {
		file.Content, file.Linked, file.Racy, c.unfinished = id, kind == vault.Linked, false, true
	}
	return err
}

func (c *copier) reasonFor(err error) Reason {
	reason, isReason := errors.AsType[Reason](err)
	_, isFilesFault := errors.AsType[*fs.PathError](err)
	switch {
	case isReason:
		return reason
	case errors.Is(err, context.DeadlineExceeded):
		return outOfTime
	case errors.Is(err, vault.ErrFull) && c.space.spare < c.ceiling-c.vault.Usage():
		return diskFull
	case errors.Is(err, vault.ErrFull):
		return storeFull
	case isFilesFault && errors.Is(err, fs.ErrPermission):
		return Reason("the store cannot be written to")
	}
	return Reason(err.Error())
}
