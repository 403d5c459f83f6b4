package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"
	"go.yaml.in/yaml/v3"
)

// goreleaserVersion is also in .ci/run and the release workflow, which install conda-forge's build of it.
const goreleaserVersion = "2.11.2"

// goreleaser returns the pinned version: the one on the PATH, or else one that Go downloads and compiles.
func goreleaser(args ...string) *exec.Cmd {
	about, _ := exec.Command("goreleaser", "--version").Output()
	// conda-forge's build knows only the commit of its tag.
	const commit = "8ff2830570738849367aada08b7a35ddb12febc1"
	if strings.Contains(string(about), goreleaserVersion+"\n") || strings.Contains(string(about), commit) {
		return exec.Command("goreleaser", args...)
	}
	fmt.Println("GoReleaser", goreleaserVersion, "is not on the PATH. Go builds it, which takes minutes the first time.")
	const module = "github.com/goreleaser/goreleaser/v2@v" + goreleaserVersion
	return exec.Command("go", append([]string{"run", module}, args...)...)
}

// runGoreleaser builds what .goreleaser.yaml describes, in the scratch folder.
func (r *release) runGoreleaser() error {
	config, err := r.writeGoreleaserConfig()
	if err != nil {
		return err
	}
	// A snapshot takes our version in place of a tag's, and publishes nothing.
	cmd := goreleaser("release", "--snapshot", "--config", config)
	if !slices.ContainsFunc(r.platforms, func(p platform) bool { return p.OS != "windows" }) {
		cmd.Args = append(cmd.Args, "--skip", "homebrew")
	}
	cmd.Env = append(os.Environ(), "VERSION="+r.version, "DOWNLOAD_URL="+r.downloadURL,
		"DATE="+r.date.UTC().Format(time.RFC3339), r.dateVariable())
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("goreleaser: %w", err)
	}
	return nil
}

func (r *release) goreleaserDir() string { return filepath.Join(r.scratch, "dist") }

// writeGoreleaserConfig adds the two settings that GoReleaser takes from neither a flag nor a variable.
func (r *release) writeGoreleaserConfig() (path string, err error) {
	var config struct {
		Builds []object
		Others object `yaml:",inline"`
	}
	data, err := os.ReadFile(".goreleaser.yaml")
	if err != nil {
		return "", err
	}
	if err := yaml.Unmarshal(data, &config); err != nil {
		return "", err
	}
	var targets []string
	for _, p := range r.platforms {
		targets = append(targets, p.OS+"_"+p.Arch)
	}
	config.Others["dist"], config.Builds[0]["targets"] = r.goreleaserDir(), targets
	if data, err = yaml.Marshal(config); err != nil {
		return "", err
	}
	path = filepath.Join(r.scratch, "goreleaser.yaml")
	return path, os.WriteFile(path, data, 0o600)
}

// collectPackages copies GoReleaser's packages to the output folder, and keeps its binaries for our own.
func (r *release) collectPackages() error {
	list, err := os.ReadFile(filepath.Join(r.goreleaserDir(), "artifacts.json"))
	if err != nil {
		return err
	}
	for _, artifact := range gjson.ParseBytes(list).Array() {
		data, err := os.ReadFile(artifact.Get("path").Str)
		if err != nil {
			return err
		}
		switch name := artifact.Get("name").Str; artifact.Get("type").Str {
		case "Binary":
			r.binaries[platform{artifact.Get("goos").Str, artifact.Get("goarch").Str}] = data
		case "Archive", "Linux Package", "Checksum":
			err = writeFiles(r.out, file{name: name, data: data})
		case "Homebrew Formula":
			err = writeFiles(r.out, file{name: "homebrew/" + name, data: data})
		}
		if err != nil {
			return err
		}
	}
	return nil
}
