# Questions to compilers and package managers that run none of the project's code.
tools:
  go:
    single_dash: true
    options: -C= -f= -tags= -json -m -deps -u -w -ldflags= -mod= -o=
    runs: {subcommand: tool|run, operands: package}
    target: {subcommand: test, variables: tests}
    only_reads:
      - {subcommand: vet, unless_options: -fix|-vettool|-toolexec|-mod}
      # Several packages are only compiled. An executable never takes the place of a file that is none.
      - {subcommand: build, arguments: '*...', unless_options: -o|-toolexec|-mod}
      - {subcommand: build, options: '-o=/dev/null|/tmp/*', unless_options: -toolexec|-mod}

read_only:
  - program: go
    unless_options: -toolexec|-export|-compiled|-mod|-modfile|-overlay|-debug*
    either:
      - subcommand: list
      - subcommand: mod graph|why
    examples:
      accept: [go list ./..., go list -m -json all, go mod why golang.org/x/sys]
      reject: [go list -export -toolexec ./run ., go list -mod=mod all, go mod tidy, go vet ./...]

  # cargo tree and a full cargo metadata are left out: they can write Cargo.lock, and run the project's rustc-wrapper.
  - either:
      - {program: cargo, subcommand: metadata, options: --no-deps, unless_options: --config|-Z}
      - {program: cargo, subcommand: locate-project, unless_options: --config|-Z}
      - {program: rustup, subcommand: toolchain list}
    examples:
      accept: [cargo metadata --no-deps --format-version 1, rustup toolchain list]
      reject: [cargo metadata, cargo tree, cargo check, rustup update]

  - program: pip|pip3
    subcommand: list|show|freeze|check
    unless_options: --py*|--lo*|--cac*|--pro*|--ind*|--ext*|--fi*|--ke*|-i|-f
    examples:
      accept: [pip list, pip3 show requests, pip freeze]
      reject: [pip install requests, pip list --log out.txt, pip --python ./run list]

  - program: >-
      pip|pip3|java|javac|gcc|g++|cc|clang|clang++|cmake|ninja|swift|rustup|gem|dotnet|bun|ruff|shellcheck|golangci-lint|curl|wget|aws|az|gcloud|podman|docker-compose|redis-cli|pg_restore|rclone|svn|glab
    options: --version
    max_arguments: 0
    unless_options: '-?|--[!v]*|--v[!e]*|--ve[!r]*|--ver[!s]*' # every other option
    examples:
      accept: [gcc --version, java --version, aws --version]
      reject: [gcc --version main.c, curl --version --output out.txt, gcc]

  - program: golangci-lint|ruff|pulumi|kind|minikube|zig
    subcommand: version
    max_arguments: 0
    unless_options: '-*'
    examples:
      accept: [golangci-lint version]
      reject: [golangci-lint run, ruff format]
