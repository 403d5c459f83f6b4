# Linters and checkers. They run the project's own settings and plugins, so they are not under read_only, which can
# approve a call unseen. Checked against the help of ruff 0.16, mypy 2.3, black 26.5, ESLint 10.17, Prettier 3.10,
# Biome 2.6, TypeScript 7.1, stylelint 17.16, markdownlint-cli 0.48, golangci-lint 2.15, oxlint, isort and flake8.
tools:
  # Whether the settings of these two ask for fixes is in internal/engine/infer/linters.go.
  ruff:
    only_reads:
      - {subcommand: check, unless_options: --fix|--fix-only|--add-*|-o|--output-file|--config}
      - {subcommand: format, options: --check|--diff}
      - {subcommand: rule|linter|config}
  golangci-lint:
    only_reads:
      - {subcommand: run, unless_options: --fix|--output.*.path|--*-path|-c|--config}
      - {subcommand: version|linters|formatters|help}
  mypy: {only_reads: {unless_options: --ins*|--junit*|--*-report}}
  flake8: {only_reads: {unless_options: --o*}}
  black: {only_reads: {options: --check|--diff}}
  isort: # -rc and -ac are old options of their own, and no clusters
    single_dash: true
    only_reads: {options: -c|-check|-check-only|-diff|-df, unless_options: -interactive}
  shellcheck: {files: none}
  eslint|oxlint|stylelint: {only_reads: {unless_options: --fix*|--init|-o|--output-file|--suppress*|--prune-*}}
  markdownlint: {only_reads: {unless_options: -f|--fix|-o|--output}}
  prettier: {only_reads: {unless_options: -w|--write}}
  biome:
    only_reads: {subcommand: check|lint|format|ci, unless_options: --write|--fix|--apply*|--suppress|--*-file}
  tsc|vue-tsc:
    only_reads: {options: --noEmit, unless_options: -b|--build|--init|--generate*, unless_arguments: 'false'}
  json.tool: {only_reads: {max_arguments: 1}} # python -m; a second file is written
