tools:
  mix:
    options: -r|--repo= --to= --to-exclusive= -n|--step= --all
    target: [{subcommand: test, variables: tests}, {environment: $MIX_ENV, connection: $DATABASE_URL}]

rules:
  ecto.drop:
    type: command
    action: ask
    traits: [within-database]
    program: mix
    unless_target: environment=test
    either:
      - subcommand: ecto.drop|ecto.reset|ash.reset|ash.tear_down|ash_postgres.drop
      - {subcommand: do, arguments: 'ecto.drop|ecto.drop,|ecto.reset|ecto.reset,'}
      - {subcommand: ecto.rollback, options: &all '--all|--all,'}
      - {subcommand: ecto.rollback, options: &first '--to|--to-exclusive=0|0,'}
      - {subcommand: do, arguments: ecto.rollback, options: *all}
      - {subcommand: do, arguments: ecto.rollback, options: *first}
    message: It would drop the database or every table in it, with all of their data.
    instead: Apply what is new with `{program} ecto.migrate {options --repo}`. If the data must go, let the user confirm.
    examples:
      stop:
        - mix ecto.reset
        - 'mix do ecto.drop, ecto.create'
        - mix ecto.rollback -r Shop.Repo --all
        - mix ecto.rollback --to 0
        - 'mix do ecto.rollback --all + ecto.migrate'
      pass:
        - mix ecto.migrate
        - mix ecto.rollback --step 1
        - mix help ecto.drop
        - MIX_ENV=test mix ecto.reset
        - mix ecto.rollback --to 20240101120000
