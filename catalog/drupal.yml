tools:
  drush:
    options: -r|--root= -l|--uri= -y|--yes -s|--simulate -h|--help --file=
    sql: {subcommand: "sql:query|sql-query|sqlq", file: --file, operands: each_code, dialect: mysql}

rules:
  drupal.drop:
    type: command
    action: ask
    traits: [local]
    program: drush
    either:
      - {subcommand: &drops 'sql:drop|sql-drop|sql:sync|sql-sync', unless_options: --simulate}
      - {subcommand: ['@*', *drops], unless_options: --simulate}
      # Making the database deletes a SQLite file even under --simulate.
      - subcommand: &creates sql:create|sql-create|site:install|site-install|si|sin
      - subcommand: ['@*', *creates]
    message: It would drop or replace every table in the site's database.
    instead: Dump the database to a new file first, and let the user confirm.
    examples:
      stop: ['drush sql:drop -y', vendor/bin/drush si standard -y, drush @prod sql-drop, 'drush sql:sync @dev @prod', 'drush --simulate sql:create']
      pass: [drush cr, drush updatedb -y, 'drush --simulate sql:sync @prod @self', 'drush help sql:drop']
