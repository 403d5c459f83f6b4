# Checked against the help of mysql, mysqladmin and mysqlimport 9.7.1, and of sqlite3 3.53.4.
tools:
  mysql|mariadb|mycli|mysqlsh:
    abbreviations: true
    options: &mysql >-
      -e|--execute= --init-command|--init-command-add= --file= -D|--database= -h|--host= -P|--port= -S|--socket=
      -u|--user= -p|--password=? --protocol= --login-path= --defaults-file|--defaults-extra-file|--defaults-group-suffix=
      --default-character-set= --default-auth= --delimiter= --prompt= --tee= --connect-timeout= --max-allowed-packet=
      --bind-address= --plugin-dir= --ssl-mode= --ssl-ca= --ssl-cert= --ssl-key= --ssl-cipher= --tls-version= --uri=
      -N -B -s -t -v -A -f -r -E
    secrets: --password
    sql: {code: -e|--init-command, file: --file, dialect: mysql}
    files:
      - {option: --tee, effect: append}
      - {options: '--execute=*outfile*|*dumpfile*|*system *|*tee *|*\*', effect: unknown}
      - {unless_options: --execute, effect: unknown}
    target:
      - {connection: [--uri, operand 1, --database]}
      - &host
        config: [--defaults-file, ~/.my.cnf]
        host: [--host, --login-path, saved mysql, $MYSQL_HOST]
        port: [--port, $MYSQL_TCP_PORT, '3306']
      - &usual-host {unless_options: --defaults-file, host: localhost} # such a file can name another
  mysqladmin|mariadb-admin:
    options: *mysql
    secrets: --password
    files: none
    target: [*host, *usual-host, {subcommand: drop, max_arguments: 1, database: operand 1}]
  mysqlimport|mariadb-import:
    options: -h|--host= -P|--port= -S|--socket= -u|--user= -p|--password=? -c|--columns= -d|--delete -L|--local
    secrets: --password
    target: [*host, *usual-host, {database: operand 1}]
  mysqldump|mariadb-dump:
    options: -h|--host= -P|--port= -S|--socket= -u|--user= -p|--password=? -r|--result-file= -w|--where= -T|--tab=
    secrets: --password
    files: [{option: --result-file, effect: overwrite}, {options: --tab, effect: unknown}]
  sqlite3|sqlite|litecli:
    single_dash: true
    options: >-
      -cmd|-c|-s|-e= -init|-f= -separator= -newline= -nullvalue= -escape= -maxsize= -mmap= -nonce= -screenwidth= -vfs=
      -readonly -header -noheader -column -box -csv -json -line -list -markdown -table -batch -bail -echo
    sql: {unless_options: -readonly, code: -cmd, file: -init, operands: each_code, skip: 1, dialect: sqlite}
    only_reads:
      subcommand: '*'
      arguments: SELECT *|select *|PRAGMA table_*|pragma table_*|.tables*|.schema*|.indexes*
      max_arguments: 1
      unless_arguments: '*;?*|*[Ww][Rr][Ii][Tt][Ee][Ff][Ii][Ll][Ee]*' # a second statement, or writefile()
      unless_options: -cmd|-init
    target: &file {host: localhost, database: operand 1}
  duckdb:
    single_dash: true
    options: -cmd|-c|-s= -init|-f= -separator= -newline= -nullvalue= -readonly -csv -json -line -markdown -box
    sql: {unless_options: -readonly, code: -cmd, file: -init, operands: each_code, skip: 1}
    target: *file
  sqlcmd|osql|mssql-cli:
    options: -Q|-q|--query= -i= -S= -U= -P= -d= -H= -o= -s=
    secrets: -P
    subcommands: {query: -t|--text|-q|--query=}
    sql:
      - {subcommand: query, code: --text, operands: each_code, dialect: sqlserver} # the edition written in Go
      - {code: -Q, file: -i, dialect: sqlserver}
    target: {host: [-S, $SQLCMDSERVER, localhost], database: [-d, $SQLCMDDBNAME]}
  bcp:
    options: -P=
    secrets: -P
  isql:
    options: -e= -f= -P=
    secrets: -P
    sql: {code: -e, file: -f}
  sqlplus|sqlcl|beeline|hive|spark-sql:
    options: -e= -f=
    sql: {code: -e, file: -f}
  clickhouse-client|clickhouse:
    options: -q|--query= -f|--queries-file= -h|--host= -d|--database= -u|--user= --password=
    secrets: --password
    sql: {code: -q, file: -f}
    target: {host: --host, database: --database}
  snowsql:
    options: -q|--query= -f|--filename= -c|--connection= -d|--dbname=
    sql: {code: -q, file: -f}
    target: {profile: --connection, database: --dbname, host: snowflakecomputing.com}
  snow:
    options: -q|--query= -f|--filename= -c|--connection= --database|--dbname= --password=
    secrets: --password
    sql: {subcommand: sql, code: -q, file: -f}
    target: {profile: --connection, database: --database, host: snowflakecomputing.com}
  cqlsh:
    options: -e|--execute= -f|--file= -k|--keyspace= -u|--username= -p|--password=
    secrets: --password
    sql: {code: -e, file: -f}
    target: {host: [operand 1, $CQLSH_HOST], database: --keyspace}
  trino|presto:
    options: -e|--execute= -f|--file= --server= --catalog=
    sql: {code: -e, file: -f}
    target: {host: --server, database: --catalog}
  cockroach:
    options: -e|--execute= -f|--file= --url= --host= -d|--database=
    sql: {subcommand: sql, code: -e, file: -f}
    target: {connection: [--url, $COCKROACH_URL], host: [--host, $COCKROACH_HOST], database: --database}

rules:
  sql.drop:
    type: detector
    action: deny
    traits: [git-guardian-blocks, within-database]
    message: It would permanently delete a table, schema or database with all of its data.
    instead: Write the change as a migration for the user to review, or rename the table to keep its data.
    examples:
      stop:
        - psql -c 'DROP TABLE users'
        - DROP TABLE users
        - echo 'drop schema public cascade;' | psql shop
        - mysql -e 'SELECT 1; DROP /* old */ DATABASE shop'
        - mongosh shop --eval 'db.dropDatabase()'
      pass:
        - psql -c "SELECT * FROM audit WHERE note = 'DROP TABLE users'"
        - "sqlite3 :memory: 'CREATE TABLE t(a); DROP TABLE t'"
        - psql -c 'DROP INDEX users_name'
        - grep -rn 'DROP TABLE' migrations

  sql.truncate:
    type: detector
    action: deny
    traits: [git-guardian-blocks, within-database]
    message: It would permanently delete every row of the table.
    instead: Delete only the rows that you mean, with a WHERE clause, after counting them with a SELECT.
    examples:
      stop: [psql -c 'TRUNCATE TABLE orders', psql <<< 'truncate users']
      pass: ['mysql -e ''SELECT TRUNCATE(price, 2) FROM items''', truncate -s 10M new.img]

  sql.unbounded-write:
    type: detector
    action: deny
    traits: [within-database]
    message: With no WHERE clause that narrows it, it would delete or overwrite every row of the table.
    instead: Add a WHERE clause, and count the rows that it selects first.
    examples:
      stop:
        - sqlite3 app.db 'DELETE FROM users'
        - psql -c 'UPDATE users SET admin = true'
        - psql -c 'DELETE FROM users WHERE 1=1'
        - psql -c 'UPDATE users SET plan = (SELECT id FROM plans WHERE free)'
      pass:
        - psql -c 'DELETE FROM sessions WHERE expires < now()'
        - psql -c 'SELECT * FROM jobs FOR UPDATE'
        - psql -c 'INSERT INTO t VALUES (1) ON CONFLICT (id) DO UPDATE SET n = 2'

  sql.drop-column:
    type: detector
    action: ask
    traits: [within-database]
    message: It would permanently delete a column or partition with its data.
    instead: Write the change as a migration for the user to review, or rename the column to keep its data.
    examples:
      stop: [psql -c 'ALTER TABLE users DROP COLUMN email', mysql -e 'alter table users drop email']
      pass: [psql -c 'ALTER TABLE users DROP CONSTRAINT users_pkey', psql -c 'ALTER TABLE users ALTER email DROP NOT NULL']

  sql.drop-tool:
    type: command
    action: deny
    traits: [within-database]
    either:
      - {program: dropdb|pg_dropcluster, arguments: '*'}
      - {program: mysqladmin|mariadb-admin, arguments: drop}
      - {program: mysqlimport|mariadb-import, options: --delete}
      - {program: sqlite-utils, subcommand: drop-table}
      - {program: sqlcmd, subcommand: delete|uninstall} # with the container that holds the databases
    message: It would permanently delete a database or table with all of its data.
    instead: Work in a new database or table, and leave the old one to the user.
    examples:
      stop: [dropdb shop, mysqladmin -u root drop shop, sqlite-utils drop-table app.db users, mysqlimport -d shop users.txt]
      pass: [createdb shop, dropdb --help, mysqladmin status]
