tools:
  hg|chg:
    abbreviations: true
    options: -R|--repository= --cwd= --config= -h|--help
    subcommands:
      update|up|checkout|co: -C|--clean -c|--check -r|--rev=
      revert: -C|--no-backup -a|--all -n|--dry-run -r|--rev=
      purge|clean: -p|--print -0|--print0 --all -i|--ignored -X|--exclude=
      strip|debugstrip: -r|--rev= -f|--force -k|--keep --no-backup

rules:
  hg.discard:
    type: command
    action: ask
    traits: [local]
    program: hg|chg
    either:
      - {subcommand: update|up|checkout|co, options: --clean}
      - {subcommand: revert, options: --no-backup, unless_options: --dry-run}
      - {subcommand: purge|clean, unless_options: --print|--print0}
      - {subcommand: strip|debugstrip, options: --no-backup|--force}
      - {subcommand: shelve, options: --cleanup|--delete|-d}
    message: It would discard edits, files or changesets of which Mercurial keeps no copy.
    instead: Look with `{program} status`. Commit or shelve the work first, or let the user confirm.
    examples:
      stop: [hg update -C, hg revert --all --no-backup, hg -R lib purge --all, hg strip -r 7 --no-backup]
      pass: [hg update default, hg revert src/app.py, hg purge --print, hg strip -r 7, hg purge -0]
