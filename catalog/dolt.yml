tools:
  dolt:
    options: -f|--force -d|--delete -D -m|--message= --hard --dry-run -h|--help
    subcommands: {sql: -q|--query= -f|--file=}
    sql: {subcommand: sql, code: -q, file: -f, dialect: mysql}

rules:
  dolt.discard:
    type: command
    action: ask
    traits: [local]
    program: dolt
    unless_options: --dry-run
    either:
      - {subcommand: reset, options: --hard}
      - {subcommand: push, options: --force}
      - {subcommand: branch, options: -D}
      - {subcommand: branch, options: [--delete, --force]}
      - {subcommand: checkout, options: --force}
      - subcommand: checkout .
      - subcommand: clean
      - subcommand: table rm
    message: It would discard rows that are not committed, or commits that no other branch has.
    instead: Look with `{program} status`. Commit the work first, or let the user confirm.
    examples:
      stop: [dolt reset --hard, dolt push -f origin main, dolt branch -D try, dolt clean, dolt checkout .]
      pass: [dolt reset users, dolt branch -d merged, dolt clean --dry-run]
