//go:build !linux && !darwin

package vault

import "errors"

func clone(_, _ string) error { return errors.ErrUnsupported }

func flush(dir string, files func() []string) error {
	for _, path := range append(files(), dir) {
		if err := unlessMissing(syncFile(path)); err != nil {
			return err
		}
	}
	return nil
}
