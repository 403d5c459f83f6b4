# railway's command names were checked against its source at 00c84bd.
tools:
  railway:
    options: -s|--service= -e|--environment= -p|--project= -y|--yes -h|--help
    runs:
      - {subcommand: run|local, operands: command}
      - {subcommand: ssh, operands: joined_code, remote: true}
    sql: {subcommand: connect}
    target: [{environment: --environment}, {subcommand: connect, host: railway.com}]
  dokku:
    options: --force -h|--help
    runs: {subcommand: run, operands: command, skip: 1, remote: true}
  kamal:
    prefixes: true
    options: -d|--destination= -c|--config-file= -y|--confirmed
    target: {environment: --destination}
    runs:
      - {subcommand: app|server exec, operands: joined_code, remote: true}
      - {subcommand: accessory exec, operands: joined_code, skip: 1, remote: true}

rules:
  railway.delete:
    type: command
    action: ask
    program: railway
    either:
      - subcommand: delete|rm|remove|down
      - subcommand: project|environment|env|service|volume|volumes|bucket delete|rm|remove
      - subcommand: variable|variables|var|vars|function|functions|func|funcs|fn|fns delete|rm|remove
    message: It would take the deployment down, or delete a project, an environment, a volume or a stored value.
    instead: See what is linked with `{program} status`. Let the user confirm.
    examples:
      stop: [railway delete --yes, railway volume delete -v pgdata, railway down -y, railway vars rm API_KEY]
      pass: [railway up, railway redeploy, railway volume list]

  dokku.destroy:
    type: command
    action: ask
    program: dokku
    subcommand: '*:destroy'
    message: It would permanently delete an app, or a service with its data.
    instead: Tell the user which app or service it is, and let them confirm.
    examples:
      stop: ['dokku --force apps:destroy shop', 'ssh web dokku postgres:destroy shop-db']
      pass: ['dokku ps:restart shop']

  kamal.remove:
    type: command
    action: ask
    program: kamal
    either:
      - subcommand: remove
      - subcommand: app|accessory|proxy remove
      - subcommand: accessory remove_service_directory|remove-service-directory
    message: It would take the app off its servers, and removing an accessory deletes its data directories.
    instead: Tell the user which destination it is, and let them confirm.
    examples:
      stop: [kamal remove -y, bin/kamal accessory remove db -d production, kamal accessory remove_service_directory db]
      pass: [kamal deploy, kamal prune all, kamal accessory reboot db, kamal accessory remove_image db]
