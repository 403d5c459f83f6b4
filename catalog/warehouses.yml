# Data warehouses and the tools that fill them. BigQuery's bq is in gcloud.yml, and SQL clients are in sql.yml.
# dbt was checked against the options of 1.11.7.
tools:
  dbt:
    options: >-
      -t|--target= --profile= --profiles-dir= --project-dir= --target-path= --state= --defer-state= --vars= --args=
      -s|--select|-m|--models|--model= --exclude= --selector= --threads= --log-format= --log-level= --log-path=
      -f|--full-refresh --empty -h|--help
    target: {environment: [--target, $DBT_TARGET], profile: [--profile, $DBT_PROFILE]}
  dataform:
    options: --full-refresh --dry-run --default-database= --schema-suffix= --credentials= --vars= -h|--help
    target: {project: --default-database, environment: --schema-suffix}
  cbt: {single_dash: true, options: -project= -instance= -creds= -h|-help}

rules:
  production.rebuild:
    type: command
    action: ask
    target: production
    either:
      - {program: dbt, subcommand: run|build|seed|clone, options: --full-refresh|--empty}
      - {program: dbt, subcommand: run|build|seed|clone, environment: 'DBT_FULL_REFRESH=[Tt1]*'}
      - {program: dataform, subcommand: run, options: --full-refresh, unless_options: --dry-run}
    message: It would rebuild production's tables from nothing, and rows that the sources no longer hold would be gone.
    instead: Run it on a development target, or tell the user which tables it rebuilds and let them confirm.
    examples:
      stop:
        - dbt run --full-refresh --target prod
        - DBT_TARGET=prod dbt seed -f
        - DBT_FULL_REFRESH=true dbt build -t prod
        - dataform run --full-refresh --default-database shop-prod
      pass: [dbt run --target prod, dbt run --full-refresh --target dev, dbt run --full-refresh --select prod_orders]

  warehouse.drop:
    type: command
    action: ask
    either:
      - {program: dbt, subcommand: 'run-operation drop_*|delete_*|truncate_*|purge_*', unless_options: '--args=*dry*run*true*'}
      - {program: snow, subcommand: '** drop|teardown', unless_after: sql}
      - {program: snow, subcommand: stage remove}
      - {program: cbt, subcommand: deletetable|deleteallrows|deletefamily|deleteinstance|deletecluster}
    message: It would drop or empty tables or other objects in a data warehouse.
    instead: Tell the user what they hold, and let them confirm.
    examples:
      stop: [snow object drop database shop, cbt -instance shop deleteallrows events, dbt run-operation drop_old_relations]
      pass:
        - snow object list table
        - cbt deleterow events user-7
        - dbt run-operation grant_select
        - 'dbt run-operation drop_old_relations --args ''{dry_run: true}'''
