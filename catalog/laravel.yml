tools:
  artisan|art:
    prefixes: true
    ignore_case: true
    options: --env= --database= --path= --step= --class= --force --seed --pretend -n|--no-interaction -h|--help --execute=
      --key= --cipher= --filename=
    secrets: --key
    runs: {subcommand: tinker, language: php, code: --execute, stdin: true}
    sql: {subcommand: db, dialect: mysql}
    files:
      - &decrypt {subcommand: 'env:decrypt', options: --force, unless_options: --env|--filename|--path, path: .env, effect: overwrite}
      - {<<: *decrypt, unless_options: --filename|--path, option: --env, path: '.env.{}'}
      - {<<: *decrypt, unless_options: --path, option: --filename, path: '{}'}
      - {effect: unknown}
    target:
      - {subcommand: test, environment: [--env, $APP_ENV], variables: tests, framework: laravel}
      - unless_arguments: test
        environment: [--env, $APP_ENV]
        profile: --database
        variables: application
        framework: laravel

rules:
  # --env=testing is no exception: without a .env.testing file it falls back on the database in .env.
  laravel.reset:
    type: command
    action: ask
    traits: [within-database]
    program: artisan|art
    unless_options: --pretend
    either:
      - subcommand: migrate:fresh|migrate:reset|db:wipe|tenants:migrate-fresh
      - {subcommand: 'migrate:refresh', unless_options: ['--step=[1-9]*', '--path=*.php']}
    message: It would drop every table in the database, with all of its data.
    instead: Apply what is new with `{program} migrate {options --env|--database}`. If the data must go, let the user confirm.
    examples:
      stop:
        - php artisan migrate:fresh --seed
        - php artisan --env=testing db:wipe --force
        - ./vendor/bin/sail art migrate:refresh
        - docker compose exec app php artisan migrate:reset
        - php artisan migrate:refresh --step=0
        - php artisan migrate:refresh --path=database/migrations
        - 'php artisan m:fresh'
        - 'php artisan DB:w --force'
      pass:
        - php artisan migrate --force
        - 'php artisan migrate:rollback'
        - 'php artisan migrate:reset --pretend'
        - 'php artisan help migrate:fresh'
        - 'php artisan migrate:refresh --step 1'
        - 'php artisan migrate:st'

  laravel.queue-clear:
    type: command
    action: ask
    program: artisan|art
    subcommand: queue:clear|queue:flush|horizon:clear
    message: It would delete every job that is waiting, or every failed job that could be tried again.
    instead: Look at the failed ones with `{program} queue:failed`. Let the user confirm.
    examples:
      stop: ['php artisan queue:clear redis --queue=emails', 'php artisan queue:flush']
      pass: ['php artisan queue:restart', 'php artisan cache:clear', 'php artisan optimize:clear']
