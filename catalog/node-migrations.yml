# Undoing the last migration is part of writing one, so here and for other frameworks only undoing them all stops.
# Checked against the help of knex 3.3.0 and typeorm 1.1.4.
tools:
  knex:
    options: >-
      --env= --knexfile= --knexpath= --cwd= --client= --connection= --migrations-directory= --migrations-table-name=
      --specific= --esm --debug --all -h|--help
    target: {environment: [--env, $NODE_ENV], connection: --connection, variables: application, dotenv: .env}
  sequelize|sequelize-cli:
    options: --env= --config= --url= --to= --name= --seed= --options-path= --migrations-path= --seeders-path= -h|--help
    target: {environment: [--env, $NODE_ENV], connection: --url, variables: application, dotenv: .env}
  typeorm|typeorm-ts-node-commonjs|typeorm-ts-node-esm:
    options: -d|--dataSource= -h|--help
    sql: {subcommand: query, operands: each_code}
    target: &application {variables: application, dotenv: .env}
  mikro-orm|mikro-orm-esm:
    options: --config= -r|--run -d|--dump -t|--to= --safe -h|--help
    target: *application
  ace|ace.js:
    options: -c|--connection= --batch= --dry-run --force -h|--help
    target: [{subcommand: test, framework: node}, {environment: $NODE_ENV, <<: *application}]
  payload:
    options: --help
    target: *application

rules:
  knex.rollback-all:
    type: command
    action: ask
    traits: [within-database]
    program: knex
    subcommand: migrate:rollback
    options: --all
    message: It would undo every migration, which drops every table with its data.
    instead: See where things stand with `{program} migrate:list {options --env|--knexfile}`. Undo only the migration that is wrong, or let the user confirm.
    examples:
      stop: ['npx knex migrate:rollback --all', 'knex --env production migrate:rollback --all']
      pass: ['npx knex migrate:rollback', 'npx knex migrate:latest']

  sequelize.drop:
    type: command
    action: ask
    traits: [within-database]
    program: sequelize|sequelize-cli
    subcommand: db:drop|db:seed:undo:all|db:migrate:undo:all
    unless_options: --to=[!0]*|0?*
    either:
      - unless_target: environment=test
      - {options: --url, unless_options: '--url=*[!a-z]test|*[!a-z]test[!a-z]*|*[!a-z]test[sd]*|*[!a-z]testing*'} # it takes the place of the environment's settings
    message: It would drop the database or its tables, or empty every table that was seeded.
    instead: See where things stand with `{program} db:migrate:status {options --env|--config}`. Undo only the migration that is wrong, or let the user confirm.
    examples:
      stop:
        - 'npx sequelize-cli db:drop'
        - 'npx sequelize db:migrate:undo:all --env production'
        - 'npx sequelize db:drop --env test --url postgres://db.example.com/shop'
        - 'npx sequelize db:drop --env test --url postgres://db.example.com/latest_shop'
      pass:
        - 'npx sequelize-cli db:migrate:undo'
        - 'npx sequelize-cli db:drop --env test'
        - 'NODE_ENV=test npx sequelize db:drop'
        - 'npx sequelize db:drop --env test --url postgres://localhost/shop_test'
        - 'npx sequelize db:migrate:undo:all --to 007-orders.js'

  typeorm.drop:
    type: command
    action: ask
    traits: [within-database]
    program: typeorm|typeorm-ts-node-commonjs|typeorm-ts-node-esm
    subcommand: schema:drop|schema:sync
    message: It would drop every table, or without a preview every column that the entities no longer have.
    instead: Read the statements with `{program} schema:log {options --dataSource}`. Make the change as a migration that the user can read.
    examples:
      stop: ['npx typeorm schema:drop -d src/data-source.ts', 'npx typeorm-ts-node-commonjs -d db.ts schema:sync']
      pass: ['npx typeorm schema:log -d db.ts', 'npx typeorm migration:run -d db.ts', 'npx typeorm migration:revert -d db.ts']

  mikro-orm.drop:
    type: command
    action: ask
    traits: [within-database]
    program: mikro-orm|mikro-orm-esm
    either:
      - {subcommand: 'schema:drop|schema:fresh', options: --run}
      - {subcommand: 'schema:update', options: --run, unless_options: --safe}
      - subcommand: migration:fresh
      - {subcommand: 'migration:down', options: --to=0}
    message: It would drop tables or columns with their data.
    instead: Read the statements with `{program} schema:update --dump {options --config}`. Make the change as a migration that the user can read.
    examples:
      stop: ['npx mikro-orm schema:fresh --run --seed', 'npx mikro-orm migration:fresh', 'mikro-orm schema:update -r']
      pass: ['npx mikro-orm schema:drop --dump', 'npx mikro-orm schema:update --run --safe', 'npx mikro-orm migration:up']

  adonis.reset:
    type: command
    action: ask
    traits: [within-database]
    program: ace|ace.js
    unless_options: --dry-run
    either:
      - subcommand: migration:fresh|migration:refresh|migration:reset|db:wipe|db:truncate
      - {subcommand: 'migration:rollback', options: --batch=0}
    message: It would drop or empty every table in the database.
    instead: Apply what is new with `{program} migration:run {options --connection}`. If the data must go, let the user confirm.
    examples:
      stop: ['node ace migration:fresh --seed', 'node ace db:wipe', 'node ace migration:rollback --batch=0']
      pass: ['node ace migration:run', 'node ace migration:rollback', 'node ace migration:reset --dry-run']

  payload.reset:
    type: command
    action: ask
    traits: [within-database]
    program: payload
    subcommand: migrate:fresh|migrate:refresh|migrate:reset
    message: It would drop every table or collection in the database, with all of its content.
    instead: Apply what is new with `{program} migrate`. If the data must go, let the user confirm.
    examples:
      stop: ['pnpm payload migrate:fresh', 'npx payload migrate:reset']
      pass: [pnpm payload migrate, 'pnpm payload migrate:status']
