// Command packaging builds a release: GoReleaser makes the archives, .deb, .rpm and Homebrew formula, and this
// program the npm packages and the Claude Code plugin. packaging/build starts it in the repository's root.
package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/shellbrake/shellbrake/internal/base/glob"
)

const (
	homepage = "https://github.com/shellbrake/shellbrake"
	summary  = "Hook that stops a coding agent before it destroys work"

	mainPackage   = "./cmd/shellbrake"
	checksumsFile = "checksums.txt"
)

// platform is a GOOS and a GOARCH.
type platform struct{ OS, Arch string }

var allPlatforms = []platform{
	{"linux", "amd64"}, {"linux", "arm64"},
	{"darwin", "amd64"}, {"darwin", "arm64"},
	{"windows", "amd64"}, {"windows", "arm64"},
}

func (p platform) String() string { return p.OS + "/" + p.Arch }

func (p platform) binaryName() string {
	if p.OS == "windows" {
		return "shellbrake.exe"
	}
	return "shellbrake"
}

// release is what the packages are made from.
type release struct {
	version, downloadURL, out string
	// scratch is removed once the build is over.
	scratch   string
	platforms []platform
	// date is given to every file, so that a commit always yields the same bytes.
	date     time.Time
	binaries map[platform][]byte
	// notices holds the licences of what the binaries link.
	licence, readme, notices file
	pluginHooks              []byte
}

func main() {
	r := release{binaries: map[platform][]byte{}}
	flag.StringVar(&r.version, "version", "", "the `VERSION` to build, in place of the one that git's tags give")
	flag.StringVar(&r.out, "out", "dist", "the `DIR` for the packages, from the root of the repository")
	flag.StringVar(&r.downloadURL, "url", "", "the `URL` of the folder that Homebrew is to get the archives from")
	flag.Usage = func() {
		fmt.Printf("Usage: packaging/build [flags] [PLATFORM...]\n\nThe platforms are %s.\n\n", allPlatforms)
		flag.PrintDefaults()
	}
	flag.Parse()
	if err := r.build(flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "packaging/build:", err)
		os.Exit(1)
	}
}

func (r *release) build(platforms []string) (err error) {
	if err := r.choosePlatforms(platforms); err != nil {
		return err
	}
	if r.scratch, err = os.MkdirTemp("", "shellbrake-build-"); err != nil {
		return err
	}
	defer func() { _, _ = os.RemoveAll(r.scratch), os.RemoveAll(extrasDir) }()
	steps := []func() error{
		r.chooseVersion, r.checkOut, r.readTexts, r.makeExtras, r.runGoreleaser,
		r.clearOut, r.collectPackages, r.writeNpmPackages, r.writePlugin,
	}
	for _, step := range steps {
		if err := step(); err != nil {
			return err
		}
	}
	fmt.Printf("shellbrake %s is in %s\n", r.version, r.out)
	return nil
}

func (r *release) choosePlatforms(names []string) error {
	for _, name := range names {
		if !slices.ContainsFunc(allPlatforms, func(p platform) bool { return p.String() == name }) {
			return fmt.Errorf("%q is not one of the platforms %s", name, allPlatforms)
		}
	}
	r.platforms = slices.DeleteFunc(slices.Clone(allPlatforms), func(p platform) bool {
		return len(names) > 0 && !slices.Contains(names, p.String())
	})
	return nil
}

func (r *release) chooseVersion() error {
	// Outside a clone these print nothing.
	git := func(args ...string) string {
		output, _ := exec.Command("git", args...).Output()
		return strings.TrimSpace(string(output))
	}
	described := git("describe", "--tags", "--match", "v[0-9]*", "--long", "--always", "--dirty")
	r.version = strings.TrimPrefix(cmp.Or(r.version, versionOf(described)), "v")
	if !regexp.MustCompile(`^\d+\.\d+\.\d+(-[0-9A-Za-z.]+)?$`).MatchString(r.version) {
		return fmt.Errorf("%q is not a version such as 1.2.0 or 1.2.0-rc.1", r.version)
	}
	r.downloadURL = strings.TrimSuffix(cmp.Or(r.downloadURL, homepage+"/releases/download/v"+r.version), "/")
	r.date = time.Now()
	if seconds, err := strconv.ParseInt(git("log", "-1", "--format=%ct"), 10, 64); err == nil {
		r.date = time.Unix(seconds, 0)
	}
	return nil
}

// versionOf turns the output of `git describe --long` into a semantic version.
// A commit after a tag gets one that sorts between that release and the next.
func versionOf(described string) string {
	commit, isDirty := strings.CutSuffix(described, "-dirty")
	suffix := ""
	if isDirty {
		suffix = ".dirty"
	}
	found := regexp.MustCompile(`^v(\d+\.\d+\.)(\d+)(-.+)?-(\d+)-(g[0-9a-f]+)$`).FindStringSubmatch(commit)
	switch {
	case commit == "":
		return "0.0.0-dev"
	case found == nil: // there is no tag yet
		return "0.0.0-dev.g" + commit + suffix
	}
	series, patch, prerelease, distance, hash := found[1], found[2], found[3], found[4], found[5]
	switch number, _ := strconv.Atoi(patch); {
	case distance == "0" && !isDirty:
		return series + patch + prerelease
	case prerelease != "":
		return fmt.Sprintf("%s%s%s.dev.%s.%s%s", series, patch, prerelease, distance, hash, suffix)
	default:
		return fmt.Sprintf("%s%d-dev.%s.%s%s", series, number+1, distance, hash, suffix)
	}
}

// isPackage reports whether a name in the output folder is one that a build leaves there.
func isPackage(name string) bool {
	names := []string{
		"shellbrake_*.tar.gz", "shellbrake_*.zip", "shellbrake_*.deb", "shellbrake_*.rpm",
		"homebrew", "npm", "claude-plugin", ".DS_Store",
	}
	return name == checksumsFile || glob.MatchAny(names, name)
}

// checkOut makes sure that clearOut will remove nothing but an earlier build.
func (r *release) checkOut() error {
	entries, _ := os.ReadDir(r.out)
	_, unmarked := os.Stat(filepath.Join(r.out, checksumsFile)) // a folder named npm could be anybody's
	for _, entry := range entries {
		if unmarked != nil || !isPackage(entry.Name()) {
			return fmt.Errorf("%s holds %s, which is not from an earlier build; move it, or give --out",
				r.out, entry.Name())
		}
	}
	return nil
}

func (r *release) clearOut() error {
	entries, _ := os.ReadDir(r.out)
	var err error
	for _, entry := range entries {
		if isPackage(entry.Name()) {
			err = errors.Join(err, os.RemoveAll(filepath.Join(r.out, entry.Name())))
		}
	}
	return errors.Join(err, writeFiles(r.out, file{name: checksumsFile})) // marks the folder, should the build be cut short
}

// dateVariable is how other tools are told the date for their files.
func (r *release) dateVariable() string { return fmt.Sprint("SOURCE_DATE_EPOCH=", r.date.Unix()) }

// run returns a command's output. env adds to its variables.
func (r *release) run(cmd *exec.Cmd, env ...string) ([]byte, error) {
	cmd.Env, cmd.Stderr = slices.Concat(os.Environ(), []string{"CGO_ENABLED=0", r.dateVariable()}, env), os.Stderr
	output, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", cmd, err)
	}
	return output, nil
}
