# Services in which a weak verb, such as clear or reset, loses data too. The strong verbs are in opaque.yml.
# mlflow was checked against the commands of 3.10.1.
tools:
  hasura: --down= --endpoint= --project= --database-name= --dry-run -h|--help

rules:
  platform.delete:
    type: command
    action: ask
    unless_options: --dry-run|-h
    unless_after: help
    either:
      - {program: algolia, subcommand: indices|index clear}
      - {program: bench, subcommand: drop-site|reinstall|uninstall-app} # Frappe's
      - {program: deck, subcommand: '** reset'}
      - {program: gitlab-ctl, subcommand: cleanse}
      - {program: hasura, subcommand: metadata|migrate clear|delete}
      - {program: hasura, subcommand: migrate apply, options: --down=all}
      - {program: juju, subcommand: kill-controller|remove-application|remove-machine|remove-storage|remove-unit}
      - {program: mlflow, subcommand: gc} # until then, deleted runs and experiments can be restored
      - {program: modal, subcommand: dict|queue clear}
      - {program: modal, subcommand: volume|nfs rm, options: -r|--recursive}
      - {program: splunk, subcommand: clean all|eventdata|userdata|kvstore}
      - {program: splunk, subcommand: remove index}
    message: It would permanently delete what a service holds.
    instead: Tell the user what would go, and let them confirm.
    examples:
      stop:
        - algolia indices clear products
        - deck gateway reset --force
        - hasura migrate apply --down all
        - mlflow gc
        - modal volume rm -r weights /v1
        - splunk clean eventdata -index main
      pass:
        - deck gateway diff kong.yaml
        - hasura migrate apply --down 1
        - modal volume rm weights /v1/notes.txt
