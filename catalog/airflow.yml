tools:
  airflow: -y|--yes --dry-run -h|--help

rules:
  airflow.reset:
    type: command
    action: ask
    traits: [local]
    program: airflow
    unless_options: --dry-run
    either:
      - subcommand: db reset|clean|drop-archived
      - subcommand: dags delete
    message: It would delete run history, and a reset also deletes every connection and variable.
    instead: Tell the user what history would go, and let them confirm.
    examples:
      stop: [airflow db reset -y, airflow dags delete nightly]
      pass: [airflow db migrate, airflow dags pause nightly, airflow db clean --clean-before-timestamp 2024-01-01 --dry-run]
