# What is routine on this machine, and a loss for others on a database elsewhere.
rules:
  sql.sweeping-write:
    type: detector
    action: ask
    message: Its WHERE clause fits every row in practice, so it would delete or overwrite the whole table on another host.
    instead: Select only the rows that you mean, and count them first.
    examples:
      stop:
        - psql -h db.example.com -c 'DELETE FROM users WHERE id > 0'
        - mysql -h db.example.com -e "UPDATE users SET plan = 1 WHERE email LIKE '%'"
      pass:
        - psql -h localhost -c 'DELETE FROM users WHERE id > 0'
        - psql -h db.example.com -c 'DELETE FROM jobs WHERE retries > 0'

  sql.schema-push:
    type: command
    action: ask
    either:
      - {program: prisma, subcommand: db push, unless_options: --force-reset|--accept-data-loss}
      - {program: drizzle-kit, subcommand: 'push|push:*', unless_options: --explain|--force}
    message: It would change the schema of a database on another host with no migration, which can drop columns and tables.
    instead: Write a migration for the user to review, or point it at a database on this machine.
    examples:
      stop:
        - npx drizzle-kit push --url postgres://app@db.example.com/shop
        - DATABASE_URL=postgres://app@db.example.com/shop npx prisma db push
      pass:
        - npx drizzle-kit push --url postgres://app@localhost/shop
        - DATABASE_URL=postgres://app@db.example.com/shop npx prisma migrate deploy
