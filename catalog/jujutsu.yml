tools:
  jj: -R|--repository= -r|--revisions= -m|--message= --at-operation|--at-op= --config= --expire= --dry-run --deleted -h|--help

rules:
  # abandon, restore and the rest pass, since `jj undo` takes them back.
  jj.discard:
    type: command
    action: ask
    traits: [local]
    program: jj
    either:
      - subcommand: op|operation abandon
      - {subcommand: util gc, options: --expire=now}
      - {subcommand: git push, options: --deleted, unless_options: --dry-run}
    message: It would delete the operation history that undoing depends on, or branches on the remote.
    instead: Look with `{program} op log`. Let the user confirm.
    examples:
      stop: [jj op abandon ..@-, jj util gc --expire now, jj git push --deleted]
      pass: [jj abandon, jj restore src/app.py, jj util gc, jj git push --deleted --dry-run]
