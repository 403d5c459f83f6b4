# Partly checked against flyctl's source and manual: the top-level commands, postgres, storage and machine exec.
# Concourse's command is called fly too.
tools:
  fly:
    aliases: flyctl
    options: -a|--app= -c|--config= -t|--target|--access-token= -o|--org= -y|--yes -f|--force --debug --verbose -h|--help
    subcommands:
      ssh|console: -C|--command= -u|--user= -r|--region= --machine= --container= -g|--process-group= -A|--address=
      postgres|pg|mpg|managed-postgres: -d|--database= -u|--user= -p|--password= --cluster=
      machine|machines|m: --timeout= --container= -r|--region= --json
      proxy: -b|--bind-addr=
    secrets: --access-token|--password
    runs:
      - {subcommand: ssh console, code: -C, stdin: true, remote: true}
      - {subcommand: console, code: -C, remote: true}
      - {subcommand: machine|machines|m exec, operands: each_code, remote: true} # the machine's id may be left out
      - {subcommand: redis connect, language: redis, stdin: true, remote: true}
    sql: {subcommand: postgres|pg|mpg|managed-postgres connect}
    target:
      - {app: [--app, $FLY_APP], database: --database}
      - {subcommand: postgres|pg|mpg|managed-postgres connect, host: fly.io}
    files:
      - {effect: unknown, unless_arguments: status|logs|list|ls|releases|secrets|whoami|version}

rules:
  fly.destroy:
    type: command
    action: ask
    program: fly
    either:
      - subcommand: destroy
      - subcommand: app|apps|volume|volumes|vol|v|machine|machines|m|org|orgs destroy|delete|remove|rm
      - subcommand: postgres|pg|mpg|managed-postgres|mysql|redis|storage|tigris destroy|delete|remove|rm
      - subcommand: ext|extensions * destroy|delete|remove|rm
      - subcommand: litefs-cloud|lfsc clusters destroy|delete
      - subcommand: secret|secrets unset
      - {subcommand: postgres|pg import, options: --clean}
    message: It would permanently delete an app, machine, volume, database or secret.
    instead: See what the app has with `{program} status {options --app|--config}`. Let the user confirm.
    examples:
      stop:
        - fly apps destroy shop -y
        - flyctl volumes rm vol_123
        - fly -a shop machine destroy 148e --force
        - fly secrets unset DATABASE_URL
        - fly tigris destroy assets
        - fly ext storage destroy assets
        - fly pg import postgres://old.example.com/shop --clean -a shop-db
      pass: [fly deploy, fly machine stop 148e, fly apps restart shop, fly certs remove old.example.com]

  concourse.destroy:
    type: command
    action: ask
    program: fly
    subcommand: destroy-pipeline|dp|destroy-team|dt
    message: It would permanently delete pipelines with their build history.
    instead: The subcommand archive-pipeline retires a pipeline and keeps its history. Otherwise let the user confirm.
    examples:
      stop: [fly -t ci destroy-pipeline -p shop]
      pass: [fly -t ci pause-pipeline -p shop]
