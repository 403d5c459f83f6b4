tools:
  rabbitmqctl: -n|--node= -p|--vhost= -q|--quiet --dry-run --if-empty
  rabbitmqadmin:
    options: -N|--node= -V|--vhost= -H|--host= -u|--username= -p|--password= -q|--quiet --dry-run --if-empty
    secrets: --password
  mosquitto_pub|mosquitto_sub: {options: -h|--host= -t|--topic= -m|--message= -u|--username= -P|--pw=, secrets: -P}
  kafka-topics|kafka-topics.sh|kafka-consumer-groups|kafka-consumer-groups.sh|kafka-delete-records|kafka-delete-records.sh: >-
    --bootstrap-server= --topic= --group= --offset-json-file= --delete --reset-offsets --execute --dry-run
  rpk|pulsar-admin|nats|temporal: -s|--server= --context= -f|--force -h|--help
  celery: -A|--app= -b|--broker= -Q|--queues= -f|--force --purge|--discard
  rq: -u|--url= -a|--all

rules:
  rabbitmq.delete:
    type: command
    action: ask
    program: rabbitmqctl|rabbitmqadmin
    either:
      - {subcommand: reset|force_reset|delete_user|delete_vhost|delete_queue|purge_queue|forget_cluster_node, unless_options: --dry-run|--if-empty}
      - subcommand: delete|purge queue|vhost|exchange|stream|user
      - subcommand: queues|vhosts|exchanges|streams|users delete|purge
    message: It would permanently delete users, queues or the messages that wait in them.
    instead: Count the messages that are waiting, and let the user confirm.
    examples:
      stop: [rabbitmqctl delete_vhost shop, rabbitmqctl -p shop purge_queue emails, rabbitmqadmin delete queue name=emails]
      pass: [rabbitmqctl list_queues, rabbitmqctl stop_app, rabbitmqctl help reset, rabbitmqctl delete_queue emails --if-empty]

  kafka.delete:
    type: command
    action: ask
    either:
      - {program: kafka-topics|kafka-topics.sh|kafka-consumer-groups|kafka-consumer-groups.sh, options: --delete|--delete-offsets}
      - {program: kafka-consumer-groups|kafka-consumer-groups.sh, options: [--reset-offsets, --execute]}
      - {program: kafka-delete-records|kafka-delete-records.sh, options: --offset-json-file}
      - {program: rpk, subcommand: topic|group delete|trim|trim-prefix|seek|offset-delete}
      - {program: kafka-acls|kafka-acls.sh, options: --remove}
      - {program: rpk, subcommand: '** acl delete', unless_options: -d|--dry}
    message: It would permanently delete a topic's records, who may use it, or the place that its consumers have reached.
    instead: Look at it with the same tool's describe option or subcommand, and let the user confirm.
    examples:
      stop:
        - kafka-topics.sh --bootstrap-server kafka:9092 --delete --topic orders
        - kafka-consumer-groups --group billing --reset-offsets --to-latest --all-topics --execute
        - rpk topic delete orders
      pass: [kafka-topics.sh --describe --topic orders, kafka-consumer-groups --group billing --reset-offsets --to-latest --dry-run]

  nats.delete:
    type: command
    action: ask
    program: nats
    either:
      - subcommand: stream|str|st|ms|s|consumer|con|obs|c rm|delete|del|purge
      - {subcommand: kv|object|obj del|rm, max_arguments: 1} # a second argument names one key
    message: It would permanently delete a stream, consumer or bucket with its messages.
    instead: Tell the user what it holds, and let them confirm.
    examples:
      stop: [nats stream purge ORDERS -f, nats kv del settings]
      pass: [nats stream ls, nats kv del settings theme, nats context rm old]

  pulsar.delete:
    type: command
    action: ask
    program: pulsar-admin
    subcommand: topics|namespaces|tenants|schemas delete|delete-partitioned-topic|clear-backlog|truncate|unsubscribe|expire-messages*
    message: It would permanently delete topics or the messages that wait in them.
    instead: Tell the user what it holds, and let them confirm.
    examples:
      stop: [pulsar-admin topics delete orders, pulsar-admin namespaces clear-backlog acme/shop]
      pass: [pulsar-admin topics list acme/shop]

  jobs.purge:
    type: command
    action: ask
    either:
      - {program: celery, subcommand: purge}
      - {program: celery, subcommand: worker, options: --purge}
      - {program: celery, subcommand: amqp queue.purge|queue.delete}
      - {program: rq, subcommand: empty}
      - {program: rails|rake, arguments: 'jobs:clear'}
      - {program: temporal, subcommand: operator namespace delete}
      - {program: temporal, subcommand: schedule delete}
      - {program: temporal, subcommand: workflow delete|terminate, options: -q|--query}
      - {program: postsuper, options: -d, arguments: ALL}
    message: It would permanently delete jobs that have not run yet.
    instead: Count what is waiting, and let the user confirm.
    examples:
      stop: [celery -A shop purge -f, python -m celery -A shop worker --purge, rq empty --all, bundle exec rake jobs:clear]
      pass: [celery -A shop worker, celery -A shop inspect active, temporal workflow terminate -w order-7]
