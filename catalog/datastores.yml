# Administration tools of databases that are not driven through SQL.
tools:
  influxdb3|neo4j-admin|curator|curator_cli: --host= -n|--name= -b|--bucket= -o|--org= --dry-run -h|--help
  influx: {ignore_case: true, options: --host= -n|--name= -b|--bucket= -o|--org= -t|--token= --dry-run -h|--help, secrets: --token}
  couchbase-cli: {options: -c|--cluster= -u|--username= -p|--password= --bucket= -h|--help, secrets: --password}
  cypher-shell: {ignore_case: true, options: -a|--address= -u|--username= -p|--password= -d|--database= -f|--file= -h|--help, secrets: -p}
  nodetool: {single_dash: true, options: -h|-host= -p|-port= -u|-username= -pw|-password= -pwf|-password-file= -t= -all, secrets: -pw}

rules:
  influx.delete:
    type: command
    action: ask
    program: influx|influxdb3
    either:
      - {subcommand: delete, unless_arguments: last_cache|distinct_cache|file_index}
      - subcommand: bucket|org delete
      - {arguments: 'DROP DATABASE *|DROP MEASUREMENT *|DROP SERIES *|DROP RETENTION POLICY *'} # version 1's -execute
      - {subcommand: restore, options: --full}
    message: It would permanently delete a bucket or the points in it.
    instead: Back the data up first, and let the user confirm.
    examples:
      stop:
        - influx bucket delete -n metrics
        - 'influx delete -b metrics --start "$FROM" --stop "$TO"'
        - influxdb3 delete database metrics
        - 'influx -execute ''DROP DATABASE metrics'''
      pass:
        - influx bucket list
        - influx config rm old
        - influxdb3 delete last_cache -d shop -t cpu recent
        - 'influx -execute ''SHOW DATABASES'''

  cassandra.remove:
    type: command
    action: ask
    program: nodetool
    subcommand: decommission|removenode|assassinate|clearsnapshot|truncatehints
    unless_arguments: status
    message: It would take a node out of the ring, or delete snapshots or writes that have not been delivered.
    instead: Look with `{program} status`. Let the user confirm.
    examples:
      stop: [nodetool -h db1 decommission, nodetool clearsnapshot --all, nodetool -u admin -pw placeholder decommission]
      pass: [nodetool flush, nodetool removenode status, nodetool help decommission]

  couchbase.delete:
    type: command
    action: ask
    program: couchbase-cli
    subcommand: bucket-delete|bucket-flush
    message: It would permanently delete every document in the bucket.
    instead: Tell the user which bucket it is, and let them confirm.
    examples:
      stop: [couchbase-cli bucket-flush -c db1 --bucket shop --force]
      pass: [couchbase-cli bucket-compact -c db1 --bucket shop]

  neo4j.overwrite:
    type: command
    action: ask
    program: neo4j-admin
    subcommand: database load|restore|import
    options: --overwrite-destination
    message: It would replace the graph that is there now.
    instead: Dump the database first, and let the user confirm.
    examples:
      stop: [neo4j-admin database load neo4j --from-path=/dumps --overwrite-destination=true]
      pass: [neo4j-admin database load restored --from-path=/dumps]

  neo4j.delete-all:
    type: command
    action: ask
    program: cypher-shell
    arguments: '*MATCH (?) DETACH DELETE ?*|*MATCH (node) DETACH DELETE node*|DROP DATABASE *|CREATE OR REPLACE DATABASE *'
    message: It would delete every node and relationship in the graph.
    instead: Match by a label or a property, or let the user confirm.
    examples:
      stop: ["cypher-shell -u neo4j 'MATCH (n) DETACH DELETE n'"]
      pass: ["cypher-shell 'MATCH (n:Draft) DETACH DELETE n'", "cypher-shell 'MATCH (n) RETURN count(n)'"]

  elasticsearch.delete:
    type: command
    action: ask
    unless_options: --dry-run
    either:
      - {program: curator_cli, subcommand: delete_indices|delete-indices|delete_snapshots|delete-snapshots}
      # http.delete passes local hosts, but these are the search server's own port and an endpoint that takes POST.
      - {program: curl, options: --request=DELETE, arguments: '*:9200/_all*|*:9200/[*]*'}
      - {program: curl, arguments: '*/_delete_by_query*|*/indexes/*/clear', unless_arguments: &local '*localhost[:/]*|*127.0.0.1[:/]*'}
      - {program: curl, options: '--data|--data-binary|--data-raw|--json=*delete*query*[*]:[*]*', unless_arguments: *local} # Solr
    message: It would permanently delete whole indices, or every document that a query matches.
    instead: See what matches through the _cat/indices or _count endpoint, and let the user confirm.
    examples:
      stop:
        - curl -X DELETE localhost:9200/_all
        - curl -X POST https://search.example.com/logs/_delete_by_query -d @query.json
        - curator_cli --host search delete_indices --filter_list "$FILTER"
        - 'curl -X POST https://shop.algolia.net/1/indexes/products/clear'
        - 'curl https://solr.example.com/solr/shop/update -d ''<delete><query>*:*</query></delete>'''
      pass: [curl -X DELETE localhost:9200/scratch, curl localhost:9200/_all/_count, curator_cli --dry-run delete_indices]
