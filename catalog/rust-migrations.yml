tools:
  diesel:
    synonyms: database|db
    options: --database-url= --config-file= --migration-dir= -a|--all -n|--number= -h|--help
    target: &url {connection: [--database-url, $DATABASE_URL], dotenv: .env}
  sqlx:
    options: -D|--database-url= --source= --target-version= --dry-run -y -h|--help
    target: *url
  cargo:
    options: --target-version= --name= --edition= --vcs=
    files: [{subcommand: new, operands: first, effect: make_dir}, {effect: unknown}]
    subcommands: {sqlx: -D|--database-url=}
    target: [{subcommand: sqlx, <<: *url}, {subcommand: test|t|nextest, variables: tests}]
  sea-orm-cli|sea:
    options: -u|--database-url= -d|--migration-dir= -h|--help
    target: *url

rules:
  diesel.reset:
    type: command
    action: ask
    traits: [within-database]
    program: diesel
    either:
      - subcommand: database reset|drop
      - {subcommand: migration revert|redo, options: --all}
    message: It would drop the database or every table in it, with all of their data.
    instead: Apply what is new with `{program} migration run {options --database-url}`. If the data must go, let the user confirm.
    examples:
      stop: [diesel database reset, diesel migration redo --all, diesel db drop]
      pass: [diesel migration run, diesel migration redo, diesel database setup]

  sqlx.drop:
    type: command
    action: ask
    traits: [within-database]
    unless_options: --dry-run
    either:
      - {program: sqlx, subcommand: database|db drop|reset}
      - {program: cargo, subcommand: sqlx database|db drop|reset}
      - {program: sqlx, subcommand: migrate|mig revert, options: --target-version=0}
      - {program: cargo, subcommand: sqlx migrate|mig revert, options: --target-version=0}
    message: It would drop the database or every table in it, with all of their data.
    instead: Apply what is new with sqlx's migrate run, or let the user confirm.
    examples:
      stop: [sqlx database drop -y, cargo sqlx db reset, sqlx migrate revert --target-version 0, cargo sqlx migrate revert --target-version 0]
      pass: [sqlx database create, sqlx migrate revert, cargo sqlx prepare]

  sea-orm.reset:
    type: command
    action: ask
    traits: [within-database]
    program: sea-orm-cli|sea
    subcommand: migrate fresh|refresh|reset
    message: It would drop every table in the database, with all of its data.
    instead: Apply what is new with `{group} up`. If the data must go, let the user confirm.
    examples:
      stop: [sea-orm-cli migrate fresh, sea-orm-cli migrate -d db refresh]
      pass: [sea-orm-cli migrate up, sea-orm-cli migrate down]
