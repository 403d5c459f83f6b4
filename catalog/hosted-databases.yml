# neonctl was checked against the help of 5.0.1, and convex against the command list of 1.48.0.
tools:
  neonctl:
    aliases: neon
    options: >-
      --project-id= --api-key= -o|--output= --config-dir= --profile= --context-file= --parent --preserve-under-name=
      -X|--method= -h|--help
    secrets: --api-key
    sql: {subcommand: psql, operands: each_code} # psql's own arguments follow `--`
    target: {subcommand: psql, host: neon.tech}
  pscale:
    options: --org= -f|--format= --service-token= --api-token= --port= --host= --role= --force -h|--help
    secrets: --service-token|--api-token
    sql: {subcommand: shell, dialect: mysql}
    target:
      - {subcommand: shell|connect, database: operand 1, environment: operand 2} # the second is its branch
      - {subcommand: shell, host: psdb.cloud}
  turso:
    options: -y|--yes -h|--help
    sql: {subcommand: db shell, operands: each_code, skip: 1, dialect: sqlite}
    target: {subcommand: db shell, connection: operand 1, host: turso.io}
  convex: --table= --prod --replace --replace-all --append -y|--yes -h|--help

rules:
  neon.delete:
    type: command
    action: ask
    program: neonctl
    either:
      - subcommand: project|projects|branch|branches|database|databases|db|role|roles delete
      - subcommand: bucket|buckets|snapshot|snapshots|function|functions delete|rm
      - {subcommand: api, options: --method=DELETE}
      - {subcommand: branch|branches reset|restore, unless_options: --preserve-under-name}
    message: It would delete or overwrite a hosted database with its data.
    instead: Tell the user which project and branch it is, and let them confirm. A reset keeps the old state with --preserve-under-name.
    examples:
      stop: [neonctl projects delete shop-123, npx neonctl branches reset dev --parent]
      pass: [neonctl branches create --name try, neon branches reset dev --parent --preserve-under-name dev-old]

  planetscale.delete:
    type: command
    action: ask
    program: pscale
    subcommand: database|db|branch|backup|keyspace delete|rm
    message: It would permanently delete a hosted database, branch or backup.
    instead: Tell the user which database and branch it is, and let them confirm.
    examples:
      stop: [pscale database delete shop --force, pscale --org acme branch delete shop dev]
      pass: [pscale branch create shop dev, pscale deploy-request close shop 7]

  turso.destroy:
    type: command
    action: ask
    program: turso
    subcommand: db|group|org destroy
    message: It would permanently delete hosted databases with their data.
    instead: Look with `{program} db list`. Let the user confirm.
    examples:
      stop: [turso db destroy shop --yes, turso group destroy default]
      pass: [turso db show shop, turso db create try --from-db shop]

  convex.replace:
    type: command
    action: ask
    program: convex
    subcommand: import
    options: --replace|--replace-all
    message: It would delete the documents that the tables hold now.
    instead: Import with --append, which keeps them, or let the user confirm.
    examples:
      stop: [npx convex import --prod --replace-all backup.zip -y, npx convex import --table users --replace users.jsonl]
      pass: [npx convex import --table users --append users.jsonl, npx convex deploy]

  convex.env-remove:
    type: command
    action: ask
    program: convex
    subcommand: env remove|rm
    message: It would delete a stored value, which may exist nowhere else.
    instead: Name the variable and the deployment to the user, and let them confirm.
    examples:
      stop: [npx convex env remove STRIPE_KEY --prod]
      pass: [npx convex env list]
