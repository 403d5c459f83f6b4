# Checked against the command manifest of heroku 11.10.0. A space can stand for each colon in a command's name.
tools:
  heroku:
    options: -a|--app= -r|--remote= -c|--confirm= -h|--help
    subcommands:
      'psql|pg:psql|data:pg:psql': &psql -c|--command= -f|--file= --credential= --channel-binding=
      pg: {subcommands: {psql: *psql}}
      'run|run:detached|run:inside|rake': -e|--env= -s|--size= --type= -x|--exit-code -t|--tail --no-tty --no-launcher
      'ps:exec': -d|--dyno=
      'local:run': -e|--env= -p|--port=
    runs:
      - {subcommand: 'run:inside', operands: joined_code, skip: 1, remote: true}
      - {subcommand: run inside, operands: joined_code, skip: 1, remote: true}
      - {subcommand: run detached, operands: joined_code, remote: true}
      - {subcommand: 'run|run:detached|ps:exec', operands: joined_code, remote: true}
      - {subcommand: rake, operands: subcommand, remote: true}
      - {subcommand: 'local:run', operands: command}
      - {subcommand: 'redis:cli', language: redis, stdin: true, remote: true}
      - {subcommand: redis cli, language: redis, stdin: true, remote: true}
    sql:
      - {subcommand: 'psql|pg:psql|data:pg:psql', code: -c, file: -f}
      - {subcommand: pg psql, code: -c, file: -f}
    target: [{app: [--app, --remote, $HEROKU_APP]}, {arguments: '*psql', host: heroku.com}]
    files:
      - {effect: unknown, unless_arguments: 'logs|ps|apps|addons|releases|config|config:*|*:info|status|whoami'}

rules:
  heroku.destroy:
    type: command
    action: ask
    program: heroku
    either:
      - subcommand: destroy|*:destroy|apps:delete|addons:remove|config:unset|config:remove
      - subcommand: domains:clear|pg:reset|pg:copy|pg:backups:restore|pg:backups:delete
      - subcommand: apps|addons|pipelines|spaces|data:pg destroy|delete
      - subcommand: addons|config remove|unset
      - subcommand: data pg destroy
      - subcommand: pg reset|copy
      - subcommand: pg:backups restore|delete
      - subcommand: pg backups restore|delete
    message: It would permanently delete an app, an add-on or a stored value, or wipe or overwrite a database.
    instead: See what the app has with `{program} addons {options --app|--remote}`. Let the user confirm.
    examples:
      stop:
        - 'heroku apps:destroy shop --confirm shop'
        - 'heroku pg:reset DATABASE -a shop'
        - 'heroku addons:destroy heroku-postgresql'
        - heroku pg backups restore b101 -a shop
        - 'heroku config:unset STRIPE_KEY -a shop'
      pass: ['heroku ps:restart -a shop', 'heroku pg:backups:capture', 'heroku help pg:reset', heroku pipelines remove -a shop]
