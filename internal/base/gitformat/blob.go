package gitformat

import (
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
)

// SHA256Digits is the length of an id in a repository that does not use SHA-1.
const SHA256Digits = 64

// BlobID returns the id that git gives some content, in a repository whose ids are as long as the sample.
func BlobID(sampleID string, size int64, content io.Reader) (string, error) {
	digest := sha1.New()
	if len(sampleID) == SHA256Digits {
		digest = sha256.New()
	}
	fmt.Fprintf(digest, "blob %d\x00", size)
	_, err := io.Copy(digest, content)
	return hex.EncodeToString(digest.Sum(nil)), err
}
