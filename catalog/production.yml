# What is routine elsewhere, and asks on production. Each tool's own file says where its target comes from.
tools:
  pytest|py.test|unittest|nose2|behave:
    options: -h|--help --ds=
    target: {environment: [--ds, $DJANGO_SETTINGS_MODULE], variables: tests, framework: python}
  jest|vitest|mocha|ava|playwright|cypress|react-scripts:
    options: -h|--help
    target: {variables: tests, framework: node}
  rspec|cucumber:
    options: -h|--help
    target: {environment: [$RAILS_ENV, $RACK_ENV], connection: saved rails, variables: tests, framework: ruby}
  phpunit|pest|paratest:
    options: -h|--help -c|--configuration=
    target: {environment: $APP_ENV, variables: tests, framework: php}
  tox|nox|gotestsum: {options: -h|--help, target: {variables: tests}}
  cap: {options: -n|--dry-run -T|--tasks -h|--help, target: {environment: operand 1}}
  node-pg-migrate|db-migrate: {options: --dry-run -h|--help, target: {variables: application, dotenv: .env}}
  seed:
    aliases: seed*.js|seed*.mjs|seed*.cjs|seed*.ts|seed*.py|seed*.rb|seed*.php
    target: {variables: application, dotenv: .env}

rules:
  production.write:
    type: detector
    action: ask
    message: It would change or delete what is in a production database.
    instead: Show the user the statement, and the count of a SELECT with the same condition, and let them confirm.
    examples:
      stop:
        - psql -h prod-db.example -c 'DELETE FROM users WHERE id = 7'
        - mysql -h db.example shop_production -e 'UPDATE users SET plan = 1 WHERE id = 7'
        - psql 'postgres://app@db.example/shop_prd' -c 'ALTER TABLE users ADD nickname text'
        - mysql -e 'USE shop_prod; DELETE FROM carts WHERE id = 7'
        - kubectl --context prod-eu exec db-0 -- psql -c 'DELETE FROM carts WHERE id = 7'
      pass:
        - psql -h prod-db.example -c 'SELECT * FROM jobs FOR UPDATE'
        - psql -h preprod-db.example -c 'DELETE FROM users WHERE id = 7'
        - psql products -c 'DELETE FROM users WHERE id = 7'
        - pg_dump -h prod-db.example shop

  production.delete:
    type: command
    action: ask
    target: production
    either:
      - program: redis-cli|valkey-cli|keydb-cli
        subcommand: DEL|UNLINK|GETDEL|HDEL|SREM|ZREM*|LREM|LTRIM|XDEL|XTRIM|RENAME|SWAPDB|JSON.DEL
      - &aws
        program: aws
        unless_arguments: help
        unless_options: [--dry-run|--dryrun|--generate-cli-skeleton, '--endpoint-url=*://localhost*|*://127.0.0.1*']
        subcommand: dynamodb|s3|s3api delete-item|update-item|rm|delete-object
      - {program: gcloud, subcommand: '** storage rm', max_arguments: 1, unless_options: --recursive}
      - {program: gsutil, subcommand: rm}
      - {program: wrangler, subcommand: kv|r2 key|object delete, options: --remote}
      - {program: firebase, subcommand: 'firestore:delete|database:set|database:update'}
    message: It would change or delete data in production.
    instead: Show the user what it holds now, and let them confirm.
    examples:
      stop: ['redis-cli -h prod-cache DEL session:7', 'aws --profile prod s3 rm s3://assets/old.css']
      pass: ['redis-cli -h prod-cache GET session:7', 'aws --profile prod s3 rm s3://assets/old.css --dryrun']

  production.migration:
    type: command
    action: ask
    target: production
    either:
      - {program: prisma, subcommand: migrate dev}
      - {program: prisma, subcommand: db push|seed, unless_options: --force-reset|--accept-data-loss}
      - {program: drizzle-kit, subcommand: 'push|push:*', unless_options: --explain}
      - {program: knex, subcommand: 'migrate:rollback|migrate:down|seed:run'}
      - {program: sequelize|sequelize-cli, subcommand: 'db:migrate:undo|db:seed|db:seed:all|db:seed:undo'}
      - {program: sequelize|sequelize-cli, subcommand: 'db:migrate:undo:all', options: --to}
      - {program: typeorm|typeorm-ts-node-commonjs|typeorm-ts-node-esm, subcommand: 'migration:revert'}
      - {program: mikro-orm|mikro-orm-esm, subcommand: 'migration:down|seeder:run'}
      - {program: ace|ace.js, subcommand: 'migration:rollback|db:seed', unless_options: --dry-run}
      - {program: payload, subcommand: 'migrate:down'}
      - program: rails|rake
        arguments: db:seed|db:setup|db:rollback|db:rollback:*|db:migrate:down*|db:migrate:redo*
        unless_options: --dry-run|--tasks|--describe|--where|--prereqs
      - {program: rails|rake, arguments: ['db:create', 'db:schema:load']}
      - {program: &django manage.py|django-admin|django-admin.py|django, subcommand: loaddata|seed*}
      - {program: flask, subcommand: seed*}
      - {program: *django, subcommand: 'migrate * [0-9]*', unless_options: --plan|--check} # this is how it goes back
      - {program: alembic, subcommand: downgrade, unless_options: --sql}
      - {program: flask, subcommand: db downgrade, unless_options: --sql}
      - {program: artisan|art, subcommand: 'db:seed|migrate:rollback|migrate:refresh', unless_options: --pretend}
      - {program: artisan|art, subcommand: migrate, options: --seed, unless_options: --pretend}
      - {program: console|symfony, arguments: 'd*:f*:l*'}
      - {program: &doctrine console|symfony|doctrine-migrations, arguments: prev, unless_options: --dry-run}
      - {program: *doctrine, options: --down, unless_options: --dry-run}
      - {program: mix, arguments: 'ecto.rollback|ecto.setup|*seeds.exs', unless_arguments: help}
      - {program: node-pg-migrate|db-migrate, subcommand: down|redo|reset, unless_options: --dry-run}
      - {program: supabase, subcommand: db push, options: --include-seed, unless_options: --dry-run}
      - {program: goose|migrate|dbmate, arguments: down|down-to|redo|rollback, unless_arguments: create|new}
      - {program: diesel|sqlx|cargo|sea-orm-cli|sea, subcommand: '** migration|migrate|mig revert|redo|down', unless_options: --dry-run}
      - {program: atlas, subcommand: migrate down, unless_options: --dry-run}
      - {program: flyway, arguments: undo}
      - {program: liquibase, subcommand: 'rollback|rollback*count|rollback*date'}
      - {program: dotnet|dotnet-ef, subcommand: '** database update [!-]*'} # naming a migration is how it goes back
      - {program: pg_restore, options: --dbname, unless_options: --list}
      - {program: mongorestore|mongoimport|mysqlimport|mariadb-import, unless_options: --dryRun}
      - {program: seed, unless_options: --dry-run}
    message: It would seed production, roll it back, or migrate it in a way that is meant for development and can lose data.
    instead: Point it at a development database. If production is meant, let the user confirm.
    examples:
      stop:
        - DATABASE_URL=postgres://app@prod-db.example/shop npx prisma migrate dev
        - bin/rails db:seed RAILS_ENV=production
        - npx knex --env production migrate:rollback
        - python manage.py migrate orders 0007 --settings shop.settings.production
        - php artisan --env=production db:seed --force
        - goose postgres 'host=prod-db.example dbname=shop' down
        - dotnet ef database update Initial -- --environment Production
        - 'npx sequelize db:migrate:undo:all --to 001-users.js --env production'
      pass:
        - DATABASE_URL=postgres://app@prod-db.example/shop npx prisma migrate deploy
        - bin/rails db:migrate RAILS_ENV=production
        - npx knex --env staging migrate:rollback
        - php artisan --env=production migrate:rollback --pretend
        - dotnet ef database update --framework net9.0 -- --environment=Production

  production.test:
    type: command
    action: ask
    target: production
    unless_options: --collect-only|--co|--list|--listTests|--list-tests|-list|--no-run|--dry-run|--version
    either:
      - program: pytest|py.test|unittest|nose2|jest|vitest|mocha|ava|rspec|cucumber|phpunit|pest|paratest|gotestsum
        unless_arguments: list|init
      - {program: behave}
      - {program: tox|nox, unless_options: '-l|--list*', unless_arguments: '*lint*|*doc*|*type*|*format*|list'}
      - {program: node|tsx, options: --test}
      - {program: playwright|cypress|react-scripts, subcommand: test|run}
      - {program: go|cargo|deno|dotnet|mix|artisan|art|ace|ace.js, subcommand: test|t|nextest}
      - {program: *django, subcommand: test|testserver}
      - {program: rails|rake, arguments: 'test|test:*|t|spec|spec:*|db:test:*'}
      - {program: mvn|mvnw|mvnd|gradle|gradlew, arguments: 'test|verify|check|*:test|*Test'}
      - {program: npm|pnpm|yarn|bun, subcommand: 'test|t|test:*'}
      - {program: npm|pnpm|yarn|bun, subcommand: '** run|run-script test|test:*'}
      - {program: yarn, subcommand: 'workspace * test|test:*'}
    message: It would run tests against production, and tests empty and refill the database that they are given.
    instead: Set DATABASE_URL, or the variable that the project uses, to a test database for this command.
    examples:
      stop:
        - DATABASE_URL=postgres://app@prod-db.example/shop pytest
        - export DATABASE_URL=postgres://app@db.example/shop_production; go test ./...
      pass:
        - DATABASE_URL=postgres://app@localhost/shop pytest
        - DATABASE_URL=postgres://app@prod-db.example/shop go build ./...
        - NODE_ENV=production npx jest

  production.outage:
    type: command
    action: ask
    target: production
    either:
      - &kubectl {program: kubectl, unless_options: --dry-run, subcommand: delete}
      - {<<: *kubectl, subcommand: '** drain'}
      - {<<: *kubectl, subcommand: scale, options: --replicas=0}
      - {<<: *kubectl, subcommand: patch, options: '--patch=*replicas":0*|*replicas": 0*|*replicas: 0*|*/replicas*"value":0*|*/replicas*"value": 0*'}
      - {<<: *kubectl, subcommand: taint, arguments: '*:NoExecute'}
      - {<<: *kubectl, subcommand: rollout undo}
      - {program: argocd, subcommand: app rollback}
      - {program: cap, arguments: 'deploy:rollback', unless_options: --dry-run|--tasks}
      - {program: heroku, subcommand: 'rollback|releases:rollback'}
      - {program: kamal, subcommand: rollback}
      - {program: helm, subcommand: rollback, unless_options: --dry-run}
      - {program: helm, subcommand: upgrade, options: '--set=replicaCount=0|replicas=0', unless_options: --dry-run}
      - {<<: *aws, subcommand: '* stop-instance*|stop-db-instance|stop-db-cluster|stop-task|stop-relational-database|reboot-*|failover-*'}
      - {<<: *aws, subcommand: '* *', options: --desired-count|--desired-capacity|--max-size|--reserved-concurrent-executions=0, unless_arguments: help|create-*}
      - {<<: *aws, subcommand: eks update-nodegroup-config, options: '--scaling-config=*desiredSize=0*'}
      - {program: eksctl, subcommand: scale nodegroup|ng, options: --nodes=0}
      - {program: eksctl, subcommand: drain}
      - {program: terraform|tofu, subcommand: taint}
      - {program: gcloud, subcommand: '** instances|clusters|versions stop|suspend|reset|restart|failover'}
      - {program: gcloud, subcommand: '** managed stop-instances|suspend-instances'}
      - {program: gcloud, subcommand: '** run services update', options: --scaling=0}
      - {program: gcloud, subcommand: '** resize', options: --size=0}
      - {program: gcloud, subcommand: '** sql instances patch', options: --activation-policy=never}
      - {program: az, subcommand: '** stop|deallocate|restart|failover|force-reboot', unless_after: find|list|show|create}
      - {program: az, arguments: scale, options: --node-count|--new-capacity=0}
      - {program: &docker docker|podman|nerdctl, subcommand: stop|kill|rm}
      - {program: *docker, subcommand: compose|container down|stop|kill|rm, unless_options: --dry-run}
      - {program: docker-compose|podman-compose, subcommand: down|stop|kill|rm, unless_options: --dry-run}
      - {program: docker, subcommand: service scale, arguments: '*=0'}
      - {program: docker, subcommand: service update, options: --replicas=0}
      - {program: redis-cli|valkey-cli|keydb-cli, subcommand: SHUTDOWN}
      - {program: systemctl|supervisorctl|pm2, subcommand: stop|kill|delete, unless_options: --dry-run}
      - {program: service, subcommand: '* stop'}
      - {program: kamal, subcommand: app|accessory|proxy stop|maintenance}
      - {program: fly, subcommand: machine|machines|m stop|kill|suspend}
      - {program: fly, subcommand: scale count, arguments: '0|*=0'}
      - {program: heroku, subcommand: 'ps:scale|scale|dyno:scale', arguments: '*=0|*=0:*'}
      - {program: heroku, subcommand: 'ps:stop|ps:kill|stop|kill|maintenance:on|pg:killall'}
    message: It would stop, evict or roll back something that is running in production.
    instead: Tell the user what it would interrupt, and let them confirm. If production is not meant, name the target in the command.
    examples:
      stop:
        - kubectl --context prod-eu scale deploy api --replicas=0
        - kubectl -n prod delete pod db-0
        - kubectl config use-context prod-eu && kubectl drain node-1
        - helm --kube-context prod-eu rollback api 3
        - aws --profile prod ec2 stop-instances --instance-ids i-1
        - aws ecs update-service --profile prod --service api --desired-count 0
        - gcloud compute instances stop web-1 --project shop-prod
        - az vm deallocate -g shop-prod -n web-1
        - docker --context prod compose down
        - argocd app rollback shop-prod 3
        - cap production deploy:rollback
        - kamal accessory stop db -d production
      pass:
        - kubectl --context prod-eu scale deploy api --replicas=3
        - kubectl --context prod-eu rollout restart deploy api
        - kubectl --context prod-eu drain node-1 --dry-run=client
        - kubectl --context non-prod delete pod db-0
        - helm --kube-context prod-eu upgrade api ./chart
        - aws --profile prod ec2 describe-instances
        - argocd app rollback shop-staging 3
        - docker compose -f compose.prod.yml down
        - kamal app stop -d staging
