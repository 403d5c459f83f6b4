version: "2"
run:
  build-tags: [e2e, manpages]
linters:
  default: standard
  enable: [depguard, errorlint, forbidigo, gocritic, misspell, modernize, nilerr, nolintlint, revive, unconvert, unparam, usetesting]
  settings:
    modernize:
      disable: [stringsbuilder] # a message of a few lines reads better with +=
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln, (*os.File).Close]
    forbidigo:
      forbid: [{pattern: ^os\.ReadFile$, msg: "on Windows it fails while another hook replaces the file; use atomicfile.Read"}]
    # The import directions of CONTRIBUTING.md.
    depguard:
      rules:
        engine-does-no-io:
          files: ["**/parse/**", "**/detectors/**", "**/catalog/*.go", "**/internal/base/**", "**/internal/engine/**", "!$test"]
          deny:
            - {pkg: os, desc: facts come through an interface}
            - {pkg: net$, desc: facts come through an interface}
            - {pkg: syscall, desc: facts come through an interface}
            - {pkg: github.com/shellbrake/shellbrake/internal/app, desc: the engine knows nothing of agents or configuration}
        base-is-the-ground:
          files: ["**/internal/base/**", "!$test"]
          list-mode: lax
          deny: [{pkg: github.com/shellbrake/shellbrake, desc: everything else stands on base}]
          allow: [github.com/shellbrake/shellbrake/internal/base]
        parse-has-no-opinion:
          files: ["**/parse/**", "**/internal/engine/**", "!**/internal/engine/match/**", "!**/internal/engine/respell/**", "!$test"]
          deny:
            - {pkg: github.com/shellbrake/shellbrake/catalog, desc: parse knows programs but no rules}
            - {pkg: github.com/shellbrake/shellbrake/detectors, desc: parse knows programs but no rules}
            - {pkg: github.com/shellbrake/shellbrake/internal/engine/match, desc: parse knows programs but no rules}
        catalog:
          files: ["**/catalog/*.go", "!$test"]
          list-mode: lax
          deny: [{pkg: github.com/shellbrake/shellbrake, desc: the catalog is data}]
        guard-is-the-top:
          files: ["**/internal/**", "!**/internal/app/replay/**", "!$test"]
          list-mode: lax
          deny: [{pkg: github.com/shellbrake/shellbrake/internal/app/guard, desc: only the commands and replay call the guard}]
        hook-stays-small:
          files: ["!$test"]
          list-mode: lax
          deny:
            - {pkg: net/http, desc: linking it slows every hook call}
            - {pkg: html/template, desc: linking it slows every hook call}
  exclusions:
    generated: strict
    rules: # only these packages keep files that hooks replace while others read them
      - {linters: [forbidigo], path-except: internal/app/(audit|guard|session|timeline|vault)/}
      - {linters: [forbidigo], path: _test\.go}
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
