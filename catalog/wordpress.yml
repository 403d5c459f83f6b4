tools:
  wp|wp-cli.phar:
    options: --path=? --url=? --yes --force --dry-run --allow-root
    sql: {subcommand: db query, operands: each_code, dialect: mysql}

rules:
  wordpress.reset:
    type: command
    action: ask
    traits: [local]
    program: wp|wp-cli.phar
    either:
      - subcommand: db reset|drop|clean|import
      - subcommand: site empty|delete
      - subcommand: user delete # and their posts
      - {subcommand: post|comment delete, options: --force} # past the trash
    message: It would drop or replace the site's tables, or delete its posts or users for good.
    instead: Export the database to a new file first, and let the user confirm.
    examples:
      stop: [wp db reset --yes, wp --path=/var/www site empty --uploads, wp db import prod.sql --allow-root]
      pass: [wp db export, wp cache flush, wp transient delete --all, wp help db reset]
