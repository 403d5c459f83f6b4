tools:
  orbctl|devpod: -f|--force -y|--yes --all -h|--help
  orb:
    options: -f|--force -y|--yes --all -h|--help -m|--machine= -u|--user=
    runs: {operands: command, remote: true}
  limactl:
    options: -f|--force -y|--yes --all -h|--help --workdir=
    runs: {subcommand: shell, operands: command, skip: 1, remote: true}
  multipass:
    options: -f|--force -y|--yes --all -h|--help
    runs: {subcommand: exec, operands: after_dashes, remote: true}
  colima:
    options: -f|--force -y|--yes --all -h|--help
    runs: {subcommand: ssh|exec, operands: after_dashes, remote: true}
  lando:
    options: -f|--force -y|--yes --all -h|--help
    runs: {subcommand: artisan|composer|console|drush|mysql|php|psql|redis-cli|wp, operands: subcommand, remote: true}
  vagrant:
    options: -f|--force -y|--yes --all -h|--help -c|--command=
    runs: {subcommand: ssh, code: -c, remote: true}
  ddev:
    options: -R|--remove-data -O|--omit-snapshot -a|--all -y|--yes --dry-run -h|--help -s|--service= -d|--dir=
    runs:
      - {subcommand: exec|., operands: joined_code, remote: true}
      - {subcommand: artisan|composer|console|drush|mysql|php|psql|redis-cli|wp, operands: subcommand, remote: true}
  wp-env:
    options: -h|--help
    runs: {subcommand: run, operands: command, skip: 1, remote: true}

rules:
  vagrant.destroy:
    type: command
    action: ask
    traits: [local]
    program: vagrant
    either:
      - subcommand: destroy
      - subcommand: snapshot delete|restore|pop
    message: It would delete the machine's disk or a snapshot of it, with any database on it.
    instead: Halting the machine keeps its disks. Otherwise let the user confirm.
    examples:
      stop: [vagrant destroy -f, vagrant snapshot restore clean]
      pass: [vagrant halt, vagrant box prune, vagrant destroy -h]

  dev-site.destroy:
    type: command
    action: ask
    traits: [local]
    either:
      - {program: lando|wp-env, subcommand: destroy}
      - {program: wp-env, subcommand: clean|cleanup|reset}
      - {program: ddev, subcommand: delete|clean, unless_arguments: images, unless_options: --dry-run}
      - {program: ddev, subcommand: stop|rm|remove, options: --remove-data}
    message: It would delete the local site's database or its snapshots.
    instead: A restart keeps the data. Otherwise let the user confirm.
    examples:
      stop: [lando destroy -y, ddev delete -Oy, ddev stop --remove-data, npx wp-env destroy, lando destroy -y --dry-run]
      pass: [lando rebuild -y, ddev stop, ddev delete images, ddev clean --all --dry-run]

  dev-machine.delete:
    type: command
    action: ask
    traits: [local]
    either:
      - {program: multipass, subcommand: delete|purge}
      - {program: limactl, subcommand: delete|remove|rm|factory-reset}
      - {program: limactl, subcommand: disk delete|remove|rm}
      - {program: limactl, subcommand: snapshot delete|del|apply|load}
      - {program: multipass, subcommand: restore, options: -d|--destructive}
      - {program: colima|devpod, subcommand: delete}
      - {program: orb|orbctl, subcommand: delete|reset}
      - {program: wsl, options: --unregister}
    message: It would delete a development machine, with every file, container and volume on it.
    instead: Restart it with the tool's stop and start subcommands, which keep its disk, or let the user confirm.
    examples:
      stop: [multipass delete --purge dev, limactl rm default, colima delete -f, orb delete docker, wsl.exe --unregister Ubuntu]
      pass: [multipass stop dev, limactl prune, colima restart, wsl.exe --shutdown]
