# Checked against the command tables of gcloud and bq in the Google Cloud SDK 588.0.0.
tools:
  gcloud:
    options: >-
      --access-token-file= --account= --billing-project= --configuration= --flags-file= --flatten= --format=
      --impersonate-service-account= --project= --trace-token= --verbosity= --log-http --user-output-enabled -q|--quiet
      -h|--help --filter= --region= --zone= --location= -r|-R|--recursive --dry-run --size|--num-nodes=
      --command= --ssh-flag= --ssh-key-file= --container= --local-host-port= --tunnel-through-iap --internal-ip --plain
      --sql= --ddl= --ddl-file= --instance= -d|--database= -u|--user= -e|--execute= --activation-policy= --scaling= -n|--no-clobber
      --password= --root-password= --admin-password=
    secrets: --password|--root-password|--admin-password
    runs:
      - {subcommand: '** ssh', options: --command, unless_options: --dry-run, code: --command, remote: true, in_home: true}
      - subcommand: '** compute ssh'
        unless_options: --dry-run
        operands: joined_code
        skip: 1
        stdin: true
        remote: true
        in_home: true
    sql:
      - subcommand: '** sql connect'
      - {subcommand: '** databases|instances execute-sql', code: --sql}
      - {subcommand: '** spanner databases ddl update', code: --ddl, file: --ddl-file}
      - {subcommand: '** dataproc jobs submit hive|presto|spark-sql|trino', code: --execute}
    files:
      - {arguments: cp|mv|rsync|scp|clone|download|export|keys, effect: unknown}
      - {unless_arguments: list|describe|read|delete|ls|get-value|get-iam-policy|version, effect: unknown}
    target:
      - {subcommand: config set project|core/project, switches: gcloud, project: operand 1}
      - {subcommand: config configurations activate, switches: gcloud, configuration: operand 1}
      - {subcommand: '** container clusters get-credentials', switches: kubeconfig, context: operand 1, cluster: --project}
      - &project
        config: [$CLOUDSDK_CONFIG, ~/.config/gcloud]
        configuration: [--configuration, $CLOUDSDK_ACTIVE_CONFIG_NAME, saved gcloud]
        project: [--project, $CLOUDSDK_CORE_PROJECT, saved gcloud]
      - {subcommand: '** sql|instances connect|execute-sql', host: googleapis.com}
      - {subcommand: '** compute ssh', host: operand 1}
      - {subcommand: '** sql connect', host: operand 1, database: --database}
      - {subcommand: '** sql instances execute-sql', host: operand 1, database: --database}
      - {subcommand: '** spanner databases execute-sql', host: --instance, database: operand 1}
  gsutil:
    options_first: true
    options: -m -q -D -o= -h= -u= -i=
    subcommands:
      rm|del|delete|remove: -r|-R -a -f -I
      cp|mv: -n|--no-clobber -r|-R
      rsync: -d -n -r|-R -x= -y= -a= -j=
    target: *project
  bq:
    options: >-
      --api= --api_version= --apilog= --bigqueryrc= --ca_certificates_file= --dataset_id= --discovery_file= --format=
      --job_id= --job_property= --location= --max_rows_per_request= --project_id|--project= --proxy_address=
      --proxy_password= --proxy_port= --proxy_username= --request_reason= --trace= --universe_domain=
      -f|--force -r|--recursive --overwrite --replace|--replace_data --dry_run
    secrets: --proxy_password
    sql: {subcommand: query, unless_options: --dry_run, operands: each_code, dialect: mysql}
    target: [*project, {database: --dataset_id}, {subcommand: query, host: googleapis.com}]

rules:
  gcloud.delete:
    type: command
    action: ask
    program: gcloud
    unless_options: --dry-run|--validate-only
    either:
      - subcommand: '** delete|destroy|purge|bulk-delete|batch-delete|delete-now|delete-instances|delete-version|recreate-instances'
        unless_after: help|configurations|list|describe|create|read|ssh|deploy|call|execute|update
      - subcommand: '** backups restore'
      - subcommand: '** sql instances restore-backup'
      - subcommand: '** filestore|bms|looker|metastore|workbench * restore' # the others restore into something new
    message: It would permanently delete or overwrite cloud resources or the data in them.
    instead: Check the project with `{program} config list {options --project|--configuration}`. Describe the resource, and let the user confirm.
    examples:
      stop:
        - gcloud projects delete shop-prod
        - gcloud --project shop beta sql instances delete main -q
        - gcloud secrets versions destroy 3 --secret db
        - gcloud sql backups restore 17 --restore-instance main
        - gcloud compute firewall-rules delete ssh
        - gcloud compute instance-groups managed delete-instances web --instances web-1
        - gcloud filestore instances restore share --source-backup monday
      pass:
        - gcloud projects list
        - gcloud help projects delete
        - gcloud config configurations delete old
        - gcloud logging read delete
        - gcloud functions deploy purge

  gcloud.storage-delete:
    type: command
    action: ask
    either:
      - {program: gcloud, subcommand: '** storage rm', options: --recursive|--read-paths-from-stdin|-I}
      - {program: gcloud, subcommand: '** storage rm', arguments: '*[*]*'}
      - {program: gcloud, subcommand: '** storage rsync', options: --delete-unmatched-destination-objects, unless_options: --dry-run}
      - {program: gsutil, subcommand: rm|del|delete|remove, options: -r|-a|-I}
      - {program: gsutil, subcommand: rm|del|delete|remove, arguments: '*[*]*'}
      - {program: gsutil, subcommand: rsync, options: -d, unless_options: -n}
      - {program: gsutil, subcommand: rb}
    message: It would delete a bucket or many objects in Cloud Storage.
    instead: List the objects with the ls command, show the user what would go, and let them confirm.
    examples:
      stop: ['gsutil -m rm -r gs://assets', 'gsutil rm "gs://assets/**"', 'gsutil rsync -rd . gs://assets', 'gcloud storage rm -r gs://assets']
      pass: ['gsutil rm gs://assets/old.css', 'gsutil rsync -rdn . gs://assets', 'gcloud storage cp -r dist gs://assets']

  gcloud.bigquery-remove:
    type: command
    action: ask
    program: bq
    either:
      - subcommand: rm
      - {subcommand: truncate, options: --overwrite, unless_options: --dry_run}
    message: It would delete a BigQuery dataset or table with its data.
    instead: Look at it with `{program} show {args}`. Let the user confirm.
    examples:
      stop: [bq rm -r -f analytics, bq --project_id shop rm -t analytics.events]
      pass: [bq ls analytics, bq help rm, bq show analytics.events, bq truncate --overwrite --dry_run analytics.events]

  gcloud.bigquery-replace:
    type: command
    action: ask
    program: bq
    unless_options: --dry_run
    either:
      - {subcommand: load|query, options: --replace}
      - {subcommand: cp, options: --force, unless_options: -a|--append_table|-n|--no_clobber}
    message: It would erase the rows that the BigQuery table holds now.
    instead: Load the data into a new table, or let the user confirm.
    examples:
      stop:
        - 'bq load --replace shop.users gs://exports/users.csv'
        - bq load --replace_data shop.users users.csv
        - 'bq query --replace --destination_table shop.users ''SELECT 1'''
        - bq cp -f shop.old shop.users
      pass: [bq load shop.users users.csv, bq load --replace=false shop.users users.csv, bq cp shop.users shop.copy]

# The groups are named, since further on `list` could be the name of something to change.
read_only:
  - program: gcloud
    unless_options: --log-http|--flags-file|--access-token-file
    either:
      - subcommand: version
      - subcommand: config|projects|services|builds|functions list|describe
      - subcommand: auth list
      - subcommand: config get|get-value
      - subcommand: compute|run|sql|container|storage instances|disks|services|revisions|jobs|clusters|buckets list|describe
      - subcommand: storage ls
      - subcommand: logging read
    examples:
      accept: [gcloud config list, gcloud --project shop run services describe api, gcloud compute instances list]
      reject: [gcloud compute instances stop list, gcloud auth print-access-token, gcloud secrets versions access 1]
