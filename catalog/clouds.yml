# The smaller clouds. Like the big ones, each names its deletions with the same few verbs.
tools:
  doctl: {options: -t|--access-token= --context= -o|--output= --format= --tag-name= -f|--force -h|--help, secrets: -t}
  linode-cli|linode|lin|hcloud|openstack|scw|vultr-cli|civo|exo|oci|ibmcloud|databricks|cli53: --dry-run -h|--help
  cf: {options: --dry-run -h|--help, subcommands: {login|l: -p=}, secrets: -p}

rules:
  cloud.delete:
    type: command
    action: ask
    unless_after: help|list|ls|get|show|describe|create|context|config|profile|plugin|kubeconfig|ssh
    either:
      - {program: doctl, subcommand: '** delete|del|rm|destroy|delete-*|rebuild|restore'}
      - {program: doctl, subcommand: compute droplet d}
      - {program: linode-cli|linode|lin, subcommand: '** delete|rm|rb|*-delete|rebuild|backup-restore'}
      - {program: hcloud|openstack|scw|vultr-cli|civo|exo, subcommand: '** delete|destroy|terminate|purge|rebuild|reinstall'}
      - {program: civo|exo, subcommand: '** remove|rm|rb'}
      - {program: oci, subcommand: '** delete|terminate|bulk-delete|bulk-delete-versions', unless_options: --dry-run}
      - {program: ibmcloud, subcommand: '** delete|rm|*-delete'}
      - {program: cf, subcommand: d|ds|delete-*|purge-service-*} # Cloud Foundry
      - {program: cf, subcommand: '** delete', unless_options: --dry-run} # Cloudflare
    message: It would permanently delete or overwrite cloud resources or the data in them.
    instead: Check the account, look at the resource with the tool's list subcommand, and let the user confirm.
    examples:
      stop:
        - doctl compute droplet delete web -f
        - doctl databases rm 9cc1
        - linode-cli lke cluster-delete 7
        - hcloud server rebuild web --image debian-12
        - openstack volume delete pgdata
        - scw instance server terminate 11aa
        - oci os object bulk-delete --bucket-name assets
        - cf delete-service shop-db -f
        - doctl compute droplet d web -f
        - openstack server delete list
      pass:
        - doctl compute droplet list
        - doctl help compute droplet delete
        - hcloud context delete old
        - oci os object bulk-delete --bucket-name assets --dry-run

  databricks.delete:
    type: command
    action: ask
    program: databricks
    either:
      - subcommand: bundle destroy
      - {subcommand: '* delete|permanent-delete|delete-scope|delete-secret', unless_after: help|clusters}
      - subcommand: clusters permanent-delete # their delete only stops them
      - {subcommand: fs|workspace rm, options: -r|--recursive}
    message: It would permanently delete jobs, notebooks or data in the workspace.
    instead: Tell the user which workspace and resource it is, and let them confirm.
    examples:
      stop: [databricks bundle destroy --auto-approve, databricks schemas delete main.sales, databricks fs rm -r dbfs:/raw]
      pass: [databricks bundle deploy, databricks clusters delete 0123-abc, databricks fs ls dbfs:/raw]

  cli53.delete:
    type: command
    action: ask
    program: cli53
    unless_options: --dry-run|-n
    either:
      - subcommand: delete|rrdelete|rd|rrpurge
      - {subcommand: import, options: --replace}
    message: It would delete DNS records, and what they point at would stop being reachable.
    instead: Export the zone's records first, and let the user confirm.
    examples:
      stop: [cli53 rrdelete example.com www A, cli53 import --file zone.txt --replace example.com]
      pass: [cli53 export example.com, cli53 import --file zone.txt --replace --dry-run example.com]
