# The options of mongosh were checked against its parser, @mongosh/arg-parser 5.6.0.
tools:
  mongorestore|mongoimport:
    options: -h|--host= --port= --uri= -d|--db= -c|--collection= -u|--username= -p|--password= --drop --dryRun
    secrets: --password
    target:
      - {connection: --uri}
      - {arguments: 'mongodb*://*', connection: operand 1}
      - {host: [--host, localhost], port: [--port, '27017'], database: --db}
  mongodump|mongoexport|mongostat|mongotop|mongofiles:
    options: -p|--password=
    secrets: --password
  mongosh|mongo:
    options: >-
      --eval= -f|--file= -u|--username= -p|--password= --host= --port= --authenticationDatabase= --authenticationMechanism=
      --apiVersion= --tlsCAFile= --tlsCertificateKeyFile= --tlsCertificateKeyFilePassword= --tlsCRLFile= --awsAccessKeyId=
      --awsSecretAccessKey= --awsSessionToken= --awsIamSessionToken= --quiet --tls --norc --nodb --shell --json=? -h|--help
    secrets: --password|--tlsCertificateKeyFilePassword|--awsSecretAccessKey|--awsSessionToken|--awsIamSessionToken
    runs: {language: javascript, code: --eval, file: -f, operands: each_file, stdin: true}
    target:
      - {arguments: '*[!s]|*[!j]s', connection: operand 1} # unless there are only scripts, which end in js
      - {host: [--host, localhost], port: [--port, '27017']}

rules:
  mongodb.restore-drop:
    type: command
    action: ask
    traits: [local]
    program: mongorestore|mongoimport
    options: --drop
    unless_options: --dryRun
    message: It would drop the collections that are there now, and all that was written to them since the dump.
    instead: Load into a new database without --drop, or save a copy with mongodump and let the user confirm.
    examples:
      stop: [mongorestore --drop dump/, mongoimport -d shop -c users --drop users.json]
      pass: [mongorestore dump/, mongorestore --drop --dryRun dump/]

  mongodb.atlas-delete:
    type: command
    action: ask
    program: atlas
    either:
      - subcommand: backup|backups restore|restores start automated|pointInTime # these erase the target first
      - subcommand: cluster|clusters|project|projects|deployment|deployments|backup|backups|org|orgs|organizations|dbuser|dbusers ** delete|rm
    message: It would permanently delete or overwrite a hosted cluster, project or backup.
    instead: Look at it with `atlas clusters list`, and let the user confirm.
    examples:
      stop:
        - atlas clusters delete main --force
        - atlas backups snapshots delete 5f40 --clusterName main
        - atlas backups restores start automated --clusterName main --targetClusterName prod
      pass: [atlas clusters pause main, atlas config delete old]
