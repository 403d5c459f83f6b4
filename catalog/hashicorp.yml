tools:
  consul: {single_dash: true, options: -http-addr= -token= -datacenter= -recurse -h|-help, secrets: -token}
  nomad: {single_dash: true, options: -address= -namespace= -token= -purge -yes -h|-help, secrets: -token}
  vault|bao: {single_dash: true, options: -address= -namespace= -mount= -versions= -mode= -prefix -output-curl-string -output-policy -h|-help}

rules:
  consul.delete:
    type: command
    action: ask
    program: consul
    either:
      - {subcommand: kv delete, options: -recurse}
      - subcommand: snapshot restore
    message: It would permanently delete a tree of keys, or overwrite all that the cluster holds.
    instead: Save a copy with `{program} snapshot save {options -http-addr|-datacenter} consul-backup.snap`. Let the user confirm.
    examples:
      stop: [consul kv delete -recurse config/, consul snapshot restore old.snap]
      pass: [consul kv delete locks/job-7, consul kv get -recurse config/]

  nomad.purge:
    type: command
    action: ask
    program: nomad
    either:
      - {subcommand: '** stop', options: -purge}
      - subcommand: volume|namespace delete
      - subcommand: var purge
      - subcommand: operator snapshot restore
    message: It would permanently delete a job with its history, a volume or stored variables.
    instead: Tell the user what it holds, and let them confirm.
    examples:
      stop: [nomad job stop -purge api, nomad volume delete pgdata]
      pass: [nomad job stop api, nomad job restart api]

  vault.destroy:
    type: command
    action: ask
    program: vault|bao
    unless_options: -output-curl-string|-output-policy
    either:
      - subcommand: kv destroy
      - subcommand: kv metadata delete
      # These keep no copy in a store without versions, and the line does not say which kind it is.
      - subcommand: kv|policy|namespace delete
      - subcommand: delete
      - subcommand: secrets|auth|audit disable
      - subcommand: operator raft snapshot restore
      - {subcommand: lease revoke, options: -prefix}
      - {subcommand: token revoke, options: -mode=path}
    message: It would delete or revoke secrets or access that may exist nowhere else.
    instead: Name the paths to the user, and let them confirm.
    examples:
      stop: [vault kv destroy -versions=3 secret/db, vault kv metadata delete -mount=secret db, vault secrets disable kv/, bao delete transit/keys/shop]
      pass: [vault kv list secret/, vault kv undelete -versions=3 secret/db, vault secrets disable -output-curl-string kv/]
