# Clients for S3 and its kin. As with the aws command, removing one named object passes.
tools:
  s3cmd: -c|--config= -r|--recursive -f|--force -n|--dry-run --delete-removed -h|--help
  s5cmd: --endpoint-url= --profile= --dry-run --delete --all-versions -h|--help
  mc|mcli: -C|--config-dir= -r|--recursive --force --dry-run|--fake --remove --purge --versions -h|--help
  b2: -r|--recursive --versions --delete --dry-run|--dryRun -h|--help

rules:
  object-store.delete:
    type: command
    action: ask
    either:
      - {program: s3cmd|mc|mcli|b2, subcommand: del|rm, options: --recursive|--versions, unless_options: --dry-run}
      - {program: s3cmd|s5cmd, subcommand: del|rm, arguments: '*[*]*', unless_options: --dry-run}
      - {program: s3cmd|s5cmd|b2, subcommand: sync, options: --delete|--delete-removed, unless_options: --dry-run}
      - {program: mc|mcli, subcommand: mirror, options: --remove, unless_options: --dry-run}
      - {program: s5cmd, subcommand: rb, unless_options: --dry-run}
      # These take no notice of --dry-run.
      - {program: s3cmd|mc|mcli, subcommand: rb}
      - {program: mc|mcli, subcommand: rm, options: --purge}
      - {program: b2, subcommand: bucket delete}
      - {program: b2, subcommand: delete-bucket}
      # OpenStack's client has the name of Apple's compiler. With a second argument, it deletes one object.
      - {program: swift, subcommand: delete, max_arguments: 1}
    message: It would delete a bucket or many objects, which only versioning could bring back.
    instead: List them first, with the tool's ls subcommand or with --dry-run, and let the user confirm.
    examples:
      stop:
        - s3cmd del -r s3://assets/
        - s3cmd sync --delete-removed dist/ s3://assets
        - s5cmd rm 's3://assets/*'
        - mc rb --force prod/assets
        - mc mirror --remove dist prod/assets
        - b2 rm --recursive --versions b2://assets
        - s3cmd rb --dry-run s3://assets
        - mc rm --force --purge prod/assets/2024
        - swift delete --all
      pass:
        - 's3cmd del s3://assets/old.css'
        - mc rm -r --force --dry-run prod/assets
        - mc alias rm old
        - 's5cmd --dry-run rm ''s3://assets/*'''
        - swift build
        - swift delete assets old.css
