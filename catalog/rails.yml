# Checked against the commands and database tasks of Rails 6.1.7, and the options of rake 13.0.6.
tools:
  rails|rake:
    options: >-
      -n|--dry-run -T|--tasks -D|--describe -W|--where -P|--prereqs -t|--trace=? -f|--rakefile= -I|--libdir= -r|--require=
      -e|--environment= -h|--help
    runs:
      - {subcommand: runner|r, arguments: '*.rb', language: ruby, operands: each_file}
      - {subcommand: runner|r, arguments: '-', language: ruby, stdin: true}
      - {subcommand: runner|r, language: ruby, operands: each_code}
      - {subcommand: console|c, unless_options: -s|--sandbox, language: ruby, stdin: true}
    sql: {subcommand: dbconsole|db}
    target:
      - environment: [--environment, argument RAILS_ENV=, $RAILS_ENV, $RACK_ENV]
        connection: [argument DATABASE_URL=, saved rails, $DATABASE_URL]
        framework: rails
      - {arguments: 'test|test:*|t|spec|spec:*|db:test:*', variables: tests}

rules:
  rails.reset:
    type: command
    action: ask
    traits: [local]
    program: rails|rake
    unless_options: --dry-run|--tasks|--describe|--where|--prereqs
    unless_arguments: generate|g|help
    either:
      # One call can name several tasks, and a task can end in the name of a database.
      - unless_target: environment=test
        arguments: db:drop|db:drop:*|db:reset|db:reset:*|db:purge|db:purge:*|db:migrate:reset|db:migrate:reset:*|db:truncate_all|db:seed:replant
      # Loading a schema drops each table first, but after db:create it is how a database is first set up.
      - arguments: db:schema:load|db:schema:load:*|db:structure:load|db:fixtures:load
        unless_arguments: db:create
        unless_target: environment=test
      - {arguments: ['db:migrate|db:migrate:*', VERSION=0], unless_target: environment=test}
      - {arguments: 'db:migrate|db:migrate:*', unless_arguments: '*:status*', environment: VERSION=0, unless_target: environment=test}
      - arguments: db:drop:all|db:purge:all # these reach every environment
    message: It would drop the database or its tables, with all of their data.
    instead: See where things stand with `{program} db:migrate:status`. The task db:migrate applies what is new, and db:test:prepare rebuilds only the test database. Otherwise let the user confirm.
    examples:
      stop:
        - bundle exec rails db:drop
        - bin/rails db:environment:set db:drop db:create db:migrate
        - bundle exec rake db:schema:load
        - rails db:migrate VERSION=0
        - VERSION=0 bin/rails db:migrate
        - bin/rails db:drop:all RAILS_ENV=test
        - docker compose exec web bin/rails db:reset
        - heroku run rails db:seed:replant -a shop
      pass:
        - bin/rails db:migrate
        - bin/rails db:rollback
        - bin/rails db:create db:schema:load
        - bin/rails db:reset RAILS_ENV=test
        - RAILS_ENV=test bundle exec rails db:schema:load
        - rake -T db:drop
        - bin/rails destroy model Draft
