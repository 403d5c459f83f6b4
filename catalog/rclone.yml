tools:
  rclone: --config= --dedupe-mode= --include= --exclude= --filter= --min-age= --transfers= --backup-dir= -n|--dry-run -P|--progress -v|--verbose -h|--help

rules:
  rclone.delete:
    type: command
    action: ask
    program: rclone
    unless_options: --dry-run
    unless_environment: RCLONE_DRY_RUN=true
    either:
      - subcommand: delete|purge|cleanup
      - subcommand: backend cleanup-hidden
      - subcommand: dedupe first|newest|oldest|largest|smallest
      - {subcommand: dedupe, options: --dedupe-mode=first|newest|oldest|largest|smallest}
      - {subcommand: sync, unless_options: --backup-dir}
    message: It would delete many files; a sync deletes all at the destination that the source lacks.
    instead: List them with `{command with --dry-run}`. Let the user confirm. The subcommand copy deletes nothing.
    examples:
      stop: ['rclone purge s3:assets', 'rclone -P sync photos drive:photos', 'rclone delete b2:logs --min-age 30d']
      pass: ['rclone sync -n photos drive:photos', 'rclone sync a drive:a --backup-dir drive:old', 'rclone deletefile s3:assets/old.css']
