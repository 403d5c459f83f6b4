tools:
  userdel: -r|--remove -f|--force -R|--root= -h|--help
  journalctl: -u|--unit= -n|--lines= -S|--since= -U|--until= -p|--priority= -o|--output= -f|--follow -h|--help
  sysadminctl:
    single_dash: true
    options: -deleteUser= -addUser= -adminUser= -adminPassword= -password= -newPassword= -oldPassword= -keepHome -secure
    secrets: -adminPassword|-password|-newPassword|-oldPassword
  dscl: {single_dash: true, options: -u= -P= -delete, secrets: -P}
  ipmitool: {options: -H= -I= -U= -P=, secrets: -P}
  ldapsearch|ldapadd|ldapmodify|ldapdelete|ldapwhoami: {options: -H= -D= -b= -f= -w=, secrets: -w}
  nvram: -c -d= -p -x -f=
  efibootmgr: -b|--bootnum= -B|--delete-bootnum -h|--help

rules:
  system.user-remove:
    type: command
    action: ask
    either:
      - {program: userdel|deluser, arguments: '*', max_arguments: 1} # with a second, deluser only leaves a group
      - {program: sysadminctl, options: -deleteUser}
      # With a key after the record, dscl deletes only that key.
      - {program: dscl, options: -delete, arguments: /Users/*, max_arguments: 2}
      - {program: dscl, subcommand: '* delete /Users/*', max_arguments: 0}
      - {program: ldapdelete, unless_options: -n}
    message: It would delete a user's account, and can take their home directory with it.
    instead: Name the account to the user, and let them confirm.
    examples:
      stop:
        - sudo userdel -r deploy
        - sudo deluser --remove-home deploy
        - sudo sysadminctl -deleteUser deploy
        - sudo dscl . -delete /Users/deploy
      pass:
        - sudo deluser deploy docker
        - userdel --help
        - sysadminctl -secureTokenStatus deploy
        - sudo dscl . -delete /Users/deploy JPEGPhoto

  system.history-remove:
    type: command
    action: ask
    either:
      - {program: journalctl, options: --vacuum-*}
      - {program: etckeeper, subcommand: uninit}
      - {program: log, subcommand: erase}
      - {program: wevtutil, subcommand: cl|clear-log, unless_arguments: '/[?]'}
      - {program: fsutil, subcommand: usn deletejournal}
      - {program: Clear-EventLog|Remove-EventLog, unless_options: -WhatIf}
    message: It would permanently delete the system's logs, or the history of its configuration.
    instead: Tell the user how much space it would free, and let them confirm.
    examples:
      stop: [sudo journalctl --vacuum-time=1d, sudo etckeeper uninit -f, sudo log erase --all, wevtutil cl Security]
      pass: [journalctl -u nginx -n 50, sudo journalctl --rotate]

  system.firmware-erase:
    type: command
    action: ask
    either:
      - {program: efibootmgr, options: --delete-bootnum}
      - {program: st-flash, subcommand: erase}
      - {program: flashrom, options: -E|--erase}
      - {program: nvram, options: -c}
    message: It would erase boot settings or a chip's firmware, and the device may not start again.
    instead: Save a copy of what is there now, and let the user confirm.
    examples:
      stop: [sudo efibootmgr -b 0002 -B, st-flash erase, sudo nvram -c]
      pass: [efibootmgr -v, st-flash read dump.bin 0x8000000 4096]

  ansible.remove:
    type: command
    action: ask
    program: ansible
    options: ['--module-name=file|*.file|*_db|user|*.user|*lvol|*lvg|*zfs|*parted', '--args=*state=absent*']
    unless_options: [--check|--list-hosts, '--args=*path=/tmp/?*|*dest=/tmp/?*']
    message: It would delete a path, a database, an account or a volume on every host that fits the pattern.
    instead: Show the user what the same command reports with --check, and let them confirm.
    examples:
      stop: ["ansible db -m file -a 'path=/srv/data state=absent'", "ansible db -m postgresql_db -a 'name=shop state=absent'"]
      pass: ["ansible web -m apt -a 'name=vim state=absent'", "ansible db -m file -a 'path=/tmp/run-7 state=absent'"]

read_only:
  - either:
      - {program: systemctl, subcommand: status|is-active|is-enabled|is-failed|list-units|list-unit-files|list-timers|cat, unless_options: --host}
      # It takes any unique prefix of an option.
      - {program: journalctl, unless_options: --va*|--ro*|--fl*|--sy*|--rel*|--sm*|--set*|--up*|--cu*}
      - {program: lscpu|lsblk|findmnt|netstat|vmstat|vm_stat|sw_vers|getconf|groups|who|locale|dpkg-query}
      - {program: apt-cache, subcommand: search|show|policy|depends|rdepends|madison, unless_options: '-[opsc]|--option|--*-cache|--config-file'}
    examples:
      accept: [systemctl status nginx, journalctl -u nginx -n 50 --no-pager, lsblk -f, apt-cache policy git]
      reject: [systemctl restart nginx, journalctl --rot, journalctl --cursor-file=at.txt, apt-cache gencaches]
