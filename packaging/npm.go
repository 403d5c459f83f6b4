package main

import (
	_ "embed"
	"fmt"
	"maps"
	"strings"
)

//go:embed files/shellbrake.js
var npmLauncher []byte

// writeNpmPackages writes one package for each platform's binary, and `shellbrake`, which starts the one that fits.
// npm picks that among the optional dependencies, so no install script is needed.
func (r *release) writeNpmPackages() error {
	asNode := strings.NewReplacer("windows", "win32", "amd64", "x64").Replace
	binaries := object{}
	for _, p := range r.platforms {
		system, cpu := asNode(p.OS), asNode(p.Arch)
		name := fmt.Sprintf("@shellbrake/%s-%s", system, cpu)
		binaries[name] = r.version
		// preferUnplugged keeps Yarn from leaving the binary in a zip file.
		manifest := object{"os": []string{system}, "cpu": []string{cpu}, "preferUnplugged": true}
		if err := r.writeNpmPackage(name, manifest, r.binary(p), r.notices); err != nil {
			return err
		}
	}
	return r.writeNpmPackage("shellbrake",
		object{"bin": object{"shellbrake": "shellbrake.js"}, "optionalDependencies": binaries},
		file{name: "shellbrake.js", data: npmLauncher, executable: true}, r.readme)
}

func (r *release) writeNpmPackage(name string, particular object, files ...file) error {
	manifest := object{
		"name": name, "version": r.version, "description": summary, "license": "MIT", "homepage": homepage,
		"repository": object{"type": "git", "url": "git+" + homepage + ".git"},
	}
	maps.Copy(manifest, particular)
	files = append(files, jsonFile("package.json", manifest), r.licence)
	data, err := r.tarball(below("package", files...))
	if err != nil {
		return err
	}
	flat := strings.NewReplacer("@", "", "/", "-").Replace(name) // as `npm pack` names it
	return writeFiles(r.out, file{name: fmt.Sprintf("npm/%s-%s.tgz", flat, r.version), data: data})
}
