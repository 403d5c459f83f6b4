package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
)

// file is a file in a package.
type file struct {
	name       string
	data       []byte
	executable bool
}

func (f file) mode() fs.FileMode {
	if f.executable {
		return 0o755
	}
	return 0o644
}

// below moves files into a directory.
func below(dir string, files ...file) []file {
	files = slices.Clone(files)
	for i := range files {
		files[i].name = path.Join(dir, files[i].name)
	}
	return files
}

type object = map[string]any

func jsonFile(name string, content object) file {
	data, _ := json.MarshalIndent(content, "", "  ") // texts, and lists and maps of them, always encode
	return file{name: name, data: append(data, '\n')}
}

func (r *release) binary(p platform) file {
	return file{name: p.binaryName(), data: r.binaries[p], executable: true}
}

func readFile(name string) (file, error) {
	data, err := os.ReadFile(name)
	return file{name: name, data: data}, err
}

func writeFiles(dir string, files ...file) error {
	for _, f := range files {
		path := filepath.Join(dir, f.name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(path, f.data, f.mode()); err != nil {
			return err
		}
	}
	return nil
}

func (r *release) tarball(files []file) ([]byte, error) {
	var packed bytes.Buffer
	archive := tar.NewWriter(&packed)
	for _, f := range files {
		header := tar.Header{
			Name: f.name, Size: int64(len(f.data)), Mode: int64(f.mode()), ModTime: r.date,
			Uname: "root", Gname: "root",
		}
		if err := archive.WriteHeader(&header); err != nil {
			return nil, err
		}
		if _, err := archive.Write(f.data); err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return gzipped(packed.Bytes()), err
}

func gzipped(data []byte) []byte {
	var packed bytes.Buffer
	compressor := gzip.NewWriter(&packed)
	_, _ = compressor.Write(data) // a Buffer takes all
	_ = compressor.Close()
	return packed.Bytes()
}
