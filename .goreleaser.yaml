# The archives, the .deb and .rpm packages and the Homebrew formula. Run packaging/build, and not GoReleaser itself:
# it pins the version, sets the variables below, and makes the man pages, completions and notices in .extras.
version: 2
project_name: shellbrake

snapshot:
  version_template: '{{ .Env.VERSION }}'

builds:
  - main: ./cmd/shellbrake
    env: [CGO_ENABLED=0] # with cgo, every hook call would load libc
    flags: [-trimpath]
    ldflags: ['-s -w -X main.version={{ .Version }}']
    mod_timestamp: '{{ .Env.SOURCE_DATE_EPOCH }}'
    # packaging/build adds the targets.

archives:
  - format_overrides: [{goos: windows, formats: [zip]}]
    builds_info: &owned {owner: root, group: root, mtime: '{{ .Env.DATE }}'}
    files:
      - {src: LICENSE, info: *owned}
      - {src: README.md, info: *owned}
      - {src: CHANGELOG*, info: *owned}
      - {src: docs/*.*, info: *owned}
      - {src: .extras/NOTICES, dst: ., strip_parent: true, info: *owned}
      - {src: .extras/completions/*, dst: completions, strip_parent: true, info: *owned}
      - {src: .extras/man/*, dst: man, strip_parent: true, info: *owned}

nfpms:
  - formats: [deb, rpm]
    file_name_template: 'shellbrake_{{ .Version }}_{{ .Arch }}'
    maintainer: The shellbrake authors
    homepage: &homepage https://github.com/shellbrake/shellbrake
    description: |-
      Hook that stops a coding agent before it destroys work
      It parses each shell command, judges what would really run, and answers with
      a reason and a safe way forward. Run "shellbrake install" to turn it on.
    license: MIT
    section: devel
    priority: optional
    recommends: [git]
    mtime: '{{ .Env.DATE }}'
    contents:
      - {src: LICENSE, dst: /usr/share/doc/shellbrake/copyright}
      - {src: README.md, dst: /usr/share/doc/shellbrake/README.md}
      - {src: CHANGELOG.md, dst: /usr/share/doc/shellbrake/CHANGELOG.md}
      - {src: docs/*.*, dst: /usr/share/doc/shellbrake/docs/}
      - {src: .extras/NOTICES, dst: /usr/share/doc/shellbrake/NOTICES}
      - {src: .extras/man/*, dst: /usr/share/man/man1/}
      - {src: .extras/completions/shellbrake.bash, dst: /usr/share/bash-completion/completions/shellbrake}
      - {src: .extras/completions/shellbrake.fish, dst: /usr/share/fish/vendor_completions.d/shellbrake.fish}
      - {src: .extras/completions/shellbrake.zsh, dst: /usr/share/zsh/vendor-completions/_shellbrake, packager: deb}
      - {src: .extras/completions/shellbrake.zsh, dst: /usr/share/zsh/site-functions/_shellbrake, packager: rpm}

# A formula, and not the cask that GoReleaser now prefers: macOS would quarantine a cask's unsigned binary.
brews:
  - repository: {owner: shellbrake, name: homebrew-tap}
    skip_upload: true
    url_template: '{{ .Env.DOWNLOAD_URL }}/{{ .ArtifactName }}'
    homepage: *homepage
    description: Hook that stops a coding agent before it destroys work
    license: MIT
    install: |
      bin.install "shellbrake"
      bash_completion.install "completions/shellbrake.bash" => "shellbrake"
      zsh_completion.install "completions/shellbrake.zsh" => "_shellbrake"
      fish_completion.install "completions/shellbrake.fish"
      man1.install Dir["man/*"]
      doc.install "docs", "NOTICES"
    caveats: Run `shellbrake install` to turn it on in your coding agents.
    test: assert_match "git.push-force", shell_output("#{bin}/shellbrake check 'git push --force'", 1)

checksum:
  name_template: checksums.txt
