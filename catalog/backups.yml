tools:
  restic|rustic: -r|--repo= -p|--password-file= --tag= --host= -t|--target= -n|--dry-run --prune --forget --delete -h|--help
  borg|borgmatic: -r|--repo= -c|--config= -n|--dry-run --cache-only -h|--help
  velero: -n|--namespace= --confirm --all -h|--help
  duplicity: --force --dry-run -h|--help
  duplicacy: {single_dash: true, options: -d|-debug -h|-help, options_first: true, subcommands: {prune: -d|-dry-run -keep= -h|-help}}
  kopia|snapper|pgbackrest|wal-g|barman: -c|--config= --dry-run -h|--help
  tarsnap: -d -f= -c -x -t --nuke --dry-run

rules:
  backup.delete:
    type: command
    action: ask
    unless_options: --dry-run|-dry-run
    either:
      - {program: restic|rustic, subcommand: forget}
      - {program: restic|rustic, subcommand: rewrite|repair, options: --forget}
      - {program: restic|rustic, subcommand: key remove}
      - {program: borg|borgmatic, subcommand: delete|prune|repo-delete|rdelete|recreate, unless_options: --cache-only}
      - {program: velero, subcommand: '** delete|uninstall', unless_after: help|restore|restores|plugin|create|get|describe}
      # These three only list what would go until they are told otherwise.
      - {program: duplicity, subcommand: remove-*, options: --force}
      - {program: kopia, subcommand: snapshot|snap delete|expire, options: --delete|--unsafe-ignore-source}
      - {program: wal-g, subcommand: delete, options: --confirm}
      - {program: duplicacy, subcommand: prune}
      - {program: tarsnap, options: -d|--nuke}
      - {program: pgbackrest, subcommand: expire|stanza-delete}
      - {program: barman, subcommand: delete}
    message: It would permanently delete backups, which may be the only copy of what they hold.
    instead: List what would go, with the tool's dry run if it has one, and let the user confirm.
    examples:
      stop:
        - restic -r /backups forget --keep-last 3 --prune
        - borg prune --keep-daily 7 /backups
        - velero backup delete nightly --confirm
        - duplicity remove-older-than 30D --force s3://backups
        - tarsnap -d -f monday
        - pgbackrest --stanza=main expire
        - duplicacy -d prune -keep 0:30
        - kopia snap delete k1a2 --delete
      pass:
        - restic forget --keep-last 3 -n
        - restic prune
        - borg prune --list --dry-run --keep-daily 7 /backups
        - duplicity remove-older-than 30D s3://backups
        - duplicacy prune -keep 0:30 -d

  backup.snapshot-delete:
    type: command
    action: ask
    either:
      - {program: snapper, subcommand: delete|remove|rm|delete-config|undochange}
      - {program: timeshift, options: --delete|--delete-all|--restore}
      - {program: tmutil, subcommand: delete|deletelocalsnapshots|thinlocalsnapshots|deleteinprogress}
    message: It would delete snapshots of this machine, or roll its files back to one.
    instead: Tell the user which snapshots they are, and let them confirm.
    examples:
      stop: [sudo snapper -c root delete 10-20, sudo timeshift --delete-all, tmutil deletelocalsnapshots /]
      pass: [snapper list, sudo timeshift --create, tmutil listlocalsnapshots /]
