# Checked against the help of psql, dropdb, pg_dump and pg_restore 15.18.
tools:
  psql|pgcli|usql|ysqlsh|vsql:
    abbreviations: true
    options: >-
      -c|--command= -f|--file= -d|--dbname= -h|--host= -p|--port= -U|--username= -v|--set|--variable= -o|--output=
      -L|--log-file= -F|--field-separator= -R|--record-separator= -P|--pset= -T|--table-attr= -l|--list -X|--no-psqlrc
      -1|--single-transaction -a|--echo-all -b|--echo-errors -e|--echo-queries -E|--echo-hidden -q|--quiet -A|--no-align
      --csv -H|--html -t|--tuples-only -x|--expanded -w|--no-password -W|--password -n -s -S -z -0
    sql: {code: -c, file: -f}
    files:
      - {option: --output, effect: overwrite}
      - {option: --log-file, effect: append}
      # Its own commands, such as \copy, can write any file.
      - {options: '--command=*\*|*copy *', effect: unknown}
      - {options: --file, effect: unknown}
      - {unless_options: --command|--list, effect: unknown}
    target: &server
      connection: [--dbname, operand 1, $PGDATABASE]
      host: &host [--host, $PGSERVICE, $PGHOST, $PGHOSTADDR, localhost]
      port: &port [--port, $PGPORT, '5432']
  dropdb:
    abbreviations: true
    options: -h|--host= -p|--port= -U|--username= --maintenance-db= -e|--echo -f|--force -i|--interactive --if-exists -w -W
    files: none
    target: {database: operand 1, connection: --maintenance-db, host: *host, port: *port}
  pg_dump:
    abbreviations: true
    options: >-
      -f|--file= -d|--dbname= -h|--host= -p|--port= -U|--username= -F|--format= -j|--jobs= -Z|--compress= -n|--schema=
      -N|--exclude-schema= -t|--table= -T|--exclude-table= -e|--extension= -E|--encoding= -S|--superuser= --role=
    files: {option: --file, effect: overwrite}
    target: *server
  pg_restore:
    abbreviations: true
    options: >-
      -d|--dbname= -f|--file= -h|--host= -p|--port= -U|--username= -j|--jobs= -n|--schema= -N|--exclude-schema= -t|--table=
      -F|--format= -L|--use-list= -I|--index= -P|--function= -S|--superuser= -T|--trigger= --role= --section=
      -c|--clean -C|--create -l|--list -O|--no-owner -x|--no-privileges -v|--verbose --if-exists
    files: {unless_options: --file=-, option: --file, effect: overwrite}
    target: {connection: --dbname, host: *host}
  pg_resetwal|pg_archivecleanup|pg_rewind: -n|--dry-run -D|--pgdata|--target-pgdata=
  pg_recvlogical|pg_receivewal: -n|--no-loop -d|--dbname= -S|--slot= -h|--host= --drop-slot

rules:
  postgres.restore-clean:
    type: command
    action: ask
    traits: [local]
    program: pg_restore
    options: [--clean, --dbname]
    unless_options: --list
    message: It would drop the tables that are there now, and all that was written to them since the dump.
    instead: Restore into a new, empty database without --clean, or let the user confirm.
    examples:
      stop: [pg_restore --clean --if-exists -d shop shop.dump, pg_restore -cOd shop shop.dump]
      pass: [pg_restore -d restored shop.dump, pg_restore --clean -f shop.sql shop.dump, pg_restore -l shop.dump]

  postgres.wal:
    type: command
    action: ask
    unless_options: --dry-run
    either:
      - {program: pg_resetwal|pg_archivecleanup, arguments: '*'}
      - {program: pg_resetwal|pg_rewind, options: --pgdata}
      - {program: pg_recvlogical|pg_receivewal, options: --drop-slot}
    message: It would discard write-ahead log, which recovery, replicas and backups depend on.
    instead: Look at the cluster with `pg_controldata DIR`, copy its directory, and let the user confirm.
    examples:
      stop:
        - pg_resetwal -f /var/lib/postgresql/data
        - pg_archivecleanup /archive 0000000100000037
        - pg_recvlogical -d shop -S cdc --drop-slot
        - pg_receivewal -n -S cdc --drop-slot
      pass: [pg_resetwal -n -D /var/lib/postgresql/data, pg_recvlogical -d shop -S cdc --create-slot]

read_only:
  - program: pg_isready|pg_lsclusters
    examples:
      accept: [pg_isready -h localhost]
      reject: [pg_ctl stop]
