tools:
  console|symfony|doctrine|doctrine-migrations:
    options: -e|--env= --em= -f|--force --dump-sql --dry-run --append --down -n|--no-interaction -h|--help
    sql: {subcommand: '** dbal:run-sql|doctrine:query:sql', operands: each_code}
    target:
      environment: [--env, $APP_ENV]
      connection: $DATABASE_URL
      framework: symfony

rules:
  doctrine.drop:
    type: command
    action: ask
    traits: [within-database]
    program: console|symfony|doctrine|doctrine-migrations
    unless_options: --dry-run
    unless_target: environment=test
    unless_arguments: help
    either:
      # Symfony takes any unique prefix of each part of a name.
      - {arguments: 'd*:d*:d*|d*:s*:d*|d*:s*:u*|orm:schema-tool:drop|orm:schema-tool:update', options: --force}
      - {arguments: 'd:f*:l|d:f*:lo*|do*:f*:l|do*:f*:lo*', unless_options: --append}
      - arguments: ['d*:m*:m*|migrations:migrate|migrate', first|0]
    message: It would drop the database, or drop or empty its tables.
    instead: Apply what is new with doctrine:migrations:migrate, load fixtures with --append, or let the user confirm.
    examples:
      stop:
        - php bin/console doctrine:database:drop --force
        - bin/console d:s:u -f
        - symfony console doctrine:fixtures:load -n
        - php bin/console doctrine:migrations:migrate first
        - vendor/bin/doctrine-migrations migrate first
      pass:
        - php bin/console doctrine:database:drop --force --env=test
        - php bin/console doctrine:schema:update --dump-sql
        - php bin/console doctrine:fixtures:load --append
        - php bin/console doctrine:migrations:migrate -n
        - php bin/console debug:form:list
