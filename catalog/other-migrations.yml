# sqitch was checked against its manual in Debian 12.
tools:
  sqitch: -t|--target= --to|--to-change= -m|--modified --log-only -C|--chdir= -y -h|--help
  phinx: {prefixes: true, options: -t|--target= -e|--environment= -c|--configuration= -d|--date= -x|--dry-run --fake -h|--help}

rules:
  migrations.revert-all:
    type: command
    action: ask
    traits: [within-database]
    either:
      - {program: sqitch, subcommand: revert, max_arguments: 0, unless_options: --to|--modified|--log-only}
      - {program: sqitch, subcommand: 'revert db:*', max_arguments: 0, unless_options: --to|--modified|--log-only}
      - {program: phinx, subcommand: rollback, options: --target=0, unless_options: --dry-run|--fake}
      - {program: yii, subcommand: migrate/fresh}
      - {program: yii, subcommand: migrate/down|migrate/redo all}
    message: It would undo every migration, which drops every table with its data.
    instead: Undo only the migration that is wrong, or let the user confirm.
    examples:
      stop: [sqitch revert -y, 'sqitch revert db:pg:shop', vendor/bin/phinx rollback -t 0, php yii migrate/fresh]
      pass: ['sqitch revert --to @HEAD^', sqitch deploy, vendor/bin/phinx rollback, php yii migrate/down 1]
