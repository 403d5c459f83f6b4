tools:
  virsh: -c|--connect= --pool= -h|--help
  vboxmanage: {ignore_case: true, options: --delete --delete-all}
  qm|pvesm|lxc-destroy|tart|prlctl|govc|machinectl: -f|--force --project= -h|--help
  pct|lxc|incus:
    options: -f|--force --project= -h|--help
    runs: {subcommand: exec, operands: after_dashes, remote: true}

rules:
  vm.delete:
    type: command
    action: ask
    either:
      # virsh destroy only cuts the power.
      - {program: virsh, subcommand: undefine|vol-delete|vol-wipe|pool-delete|snapshot-delete|snapshot-revert}
      - {program: VBoxManage, subcommand: unregistervm|closemedium, options: --delete|--delete-all}
      - {program: VBoxManage, subcommand: snapshot * delete|restore|restorecurrent}
      - {program: qm|pct, subcommand: destroy|delsnapshot|rollback}
      - {program: pvesm, subcommand: free}
      - {program: lxc|incus, subcommand: delete|rm|remove|rebuild|restore}
      - {program: lxc|incus, subcommand: storage|snapshot delete|rm|restore}
      - {program: lxc|incus, subcommand: storage volume delete|rm}
      - {program: incus, subcommand: storage volume snapshot delete|restore}
      - {program: lxc-destroy}
      - {program: tart|prlctl, subcommand: delete}
      - {program: govc, subcommand: vm.destroy|datastore.rm}
      - {program: quickemu, options: --delete-vm|--delete-disk}
      - {program: xe, subcommand: vm-uninstall|snapshot-uninstall|template-uninstall|snapshot-revert}
      - {program: Remove-VMSnapshot|Remove-VMCheckpoint|Restore-VMSnapshot|Restore-VMCheckpoint, unless_options: -WhatIf}
      - {program: machinectl|docker-machine|distrobox, subcommand: rm|remove}
    message: It would delete a machine, its disk or a snapshot, or roll it back and lose all that was written since.
    instead: Shut it down, which keeps its disk, or name it to the user and let them confirm.
    examples:
      stop:
        - virsh -c qemu:///system undefine db --remove-all-storage
        - VBoxManage unregistervm dev --delete
        - qm destroy 104 --purge
        - incus delete -f web
        - lxc storage volume delete default pgdata
        - lxc-destroy -n web
        - xe snapshot-revert snapshot-uuid=7
        - Restore-VMSnapshot -Name base -VMName dev
      pass:
        - virsh destroy db
        - VBoxManage unregistervm dev
        - qm stop 104
        - lxc image delete jammy
        - lxc exec web -- ls
        - machinectl terminate web
