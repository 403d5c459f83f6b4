tools:
  sqlite-utils:
    sql:
      - {subcommand: search|memory, dialect: sqlite} # their operands reach no file as SQL
      - {operands: each_code, skip: 1, dialect: sqlite}
    target: {host: localhost, database: operand 2}

rules:
  sqlite-utils.drop:
    type: command
    action: ask
    traits: [local]
    program: sqlite-utils
    either:
      - {subcommand: transform, options: --drop, unless_options: --sql}
      - {subcommand: convert, options: --drop, unless_options: --dry-run}
      - {subcommand: insert, options: --truncate}
      - {subcommand: create-table, options: --replace}
    message: It would permanently delete a column, or the rows that the table has now.
    instead: Copy the table first with `sqlite-utils duplicate FILE TABLE COPY`, and let the user confirm.
    examples:
      stop: [sqlite-utils transform app.db users --drop email, sqlite-utils insert app.db users users.json --truncate]
      pass: [sqlite-utils transform app.db users --drop email --sql, sqlite-utils insert app.db users users.json]
