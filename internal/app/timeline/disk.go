package timeline

import (
	"context"
	"errors"
	"io"
	"io/fs"
)

// readWithin reads a file until the context ends, even if the disk does not answer, as a network's may not.
// Such a read cannot be interrupted, so it is left behind.
func readWithin(ctx context.Context, open func() (io.ReadCloser, error)) io.Reader {
	reader, writer := io.Pipe()
	context.AfterFunc(ctx, func() { _ = writer.CloseWithError(ctx.Err()) })
	go func() { _ = writer.CloseWithError(readInto(writer, open)) }()
	return reader
}

func readInto(to io.Writer, open func() (io.ReadCloser, error)) error {
	content, err := open()
	if errors.Is(err, fs.ErrNotExist) {
		return unsteady
	} else if err != nil {
		return unreadable
	}
	defer func() { _ = content.Close() }()
	_, err = io.Copy(to, content)
	return err
}
