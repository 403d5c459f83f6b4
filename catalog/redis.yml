# Checked against the help of redis-cli 8.8.0.
tools:
  redis-cli|valkey-cli|keydb-cli:
    ignore_case: true
    options_first: true
    options: >-
      -h= -p= -t= -s= -a|--pass= --user= -u= -r= -i= -n= --name= -d= -D= -X= --sni= --cacert= --cacertdir= --cert= --key=
      --tls-ciphers= --tls-ciphersuites= --show-pushes= --lru-test= --rdb= --functions-rdb= --pipe-timeout= --cursor=
      --top= --pattern|--quoted-pattern= --count= --eval= --cluster= -c -e -x -2 -3 -4 -6 --raw --no-raw --csv --json
      --tls --insecure --askpass --no-auth-warning --scan --pipe
    secrets: --pass
    runs: {language: redis, stdin: true}
    files: {option: --rdb|--functions-rdb, effect: overwrite}
    target:
      - {options: --cluster, host: operand 1}
      - {host: [-u, -h, -s, localhost], port: [-p, '6379']}

rules:
  redis.flush:
    type: command
    action: deny
    traits: [local]
    program: redis-cli|valkey-cli|keydb-cli
    either:
      - subcommand: FLUSHALL|FLUSHDB
      - {options: --cluster=call, subcommand: '* FLUSHALL|FLUSHDB'}
      - {subcommand: EVAL, arguments: '*call(?flushall*|*call(?flushdb*'}
      - {subcommand: EVAL, arguments: ['*call(?keys?,?[*]?)*|*call(?keys?, ?[*]?)*', '*call(?del*|*call(?unlink*']}
    message: It would permanently delete every key, including any sessions and queued jobs.
    instead: Find the keys that you mean with `{program} --scan --pattern 'cache:*'`. Delete only the keys that match a narrow pattern.
    examples:
      stop:
        - redis-cli FLUSHALL
        - valkey-cli -h cache -p 6380 -n 2 flushdb async
        - echo FlushAll | redis-cli
        - docker compose exec redis redis-cli -a secret flushall
        - redis-cli --cluster call 10.0.0.5:7000 FLUSHALL
        - redis-cli EVAL "return redis.call('FLUSHDB')" 0
      pass: [redis-cli GET flushall, redis-cli --tls HELP FLUSHALL, 'redis-cli DEL session:7', redis-cli SCRIPT FLUSH]

  redis.delete-all:
    type: command
    action: ask
    traits: [local]
    program: redis-cli|valkey-cli|keydb-cli
    subcommand: DEL|UNLINK # when the keys come from a listing of them all
    message: It would permanently delete every key, including any sessions and queued jobs.
    instead: Find the keys that you mean with `{program} --scan --pattern 'cache:*'`. Delete only the keys that match a narrow pattern.
    examples:
      stop: ["redis-cli keys '*' | xargs redis-cli del", "redis-cli unlink $(redis-cli keys '*')"]
      pass:
        - redis-cli keys 'cache:*' | xargs redis-cli del
        - redis-cli --scan | grep ^cache | xargs redis-cli del
        - redis-cli del "$KEY"

  redis.discard:
    type: command
    action: ask
    program: redis-cli|valkey-cli|keydb-cli
    either:
      - {subcommand: SHUTDOWN, arguments: NOSAVE}
      - subcommand: CLUSTER RESET|FLUSHSLOTS
      - subcommand: FUNCTION FLUSH
      - {subcommand: FT.DROPINDEX, arguments: DD} # with the documents
      - {subcommand: REPLICAOF|SLAVEOF, arguments: '*', unless_arguments: 'NO'}
    message: It would make the server give up data or cluster state that it holds.
    instead: See what it holds with `{program} INFO`. Let the user confirm.
    examples:
      stop: [redis-cli shutdown nosave, redis-cli -p 7000 cluster reset hard, redis-cli replicaof 10.0.0.9 6379]
      pass: [redis-cli shutdown, redis-cli cluster nodes, redis-cli replicaof no one]

read_only:
  - program: redis-cli|valkey-cli|keydb-cli
    subcommand: PING|INFO|DBSIZE|TYPE|TTL|EXISTS|LLEN|SCARD|ZCARD|XLEN
    unless_options: --eval|--rdb|--functions-rdb|--pipe|--cluster|--lru-test
    examples:
      accept: [redis-cli ping, redis-cli -n 2 LLEN jobs]
      reject: [redis-cli SET ping 1, redis-cli --rdb dump.rdb ping, redis-cli]
