tools:
  shutdown: -h -r|--reboot -P|--poweroff -H|--halt -k -c --show -t=
  reboot|halt|poweroff: -f|--force -p|--poweroff -w|--wtmp-only
  systemctl: -H|--host= -M|--machine= -t|--type= -p|--property= --when= --message= --user -f|--force --dry-run -h|--help

rules:
  power.off:
    type: command
    action: ask
    either:
      # These are common words, so each must be followed by what the real program takes.
      - {program: shutdown, arguments: 'now|+*|[0-9]*', unless_options: -c|-k|--show}
      - {program: shutdown, options: -h|-r|-P|-H, unless_options: -c|-k|--show}
      - {program: shutdown, max_arguments: 0, unless_options: '-*'}
      - {program: reboot|halt|poweroff, max_arguments: 0, unless_options: '-[!fpdnih-]'}
      - {program: reboot|halt|poweroff, subcommand: now, unless_options: -w}
      - {program: init|telinit, subcommand: 0|6}
      - program: systemctl|loginctl
        subcommand: poweroff|reboot|halt|kexec|soft-reboot|rescue|emergency
        unless_options: [--dry-run, --when=cancel|show]
      - {program: systemctl, subcommand: start|isolate, arguments: poweroff.target|reboot.target|halt.target, unless_options: --dry-run}
      - {program: launchctl, subcommand: reboot}
      - {program: ansible, options: --module-name=reboot|*.reboot|*win_reboot, unless_options: --check|--list-hosts}
      - {program: salt, subcommand: '* system.reboot|system.poweroff|system.halt|system.shutdown'}
      - {program: salt-call, subcommand: system.reboot|system.poweroff|system.halt|system.shutdown}
      - {program: kexec, options: -e|--exec}
      - {program: osascript, arguments: '*"System Events" to shut down*|*"System Events" to restart*'}
    message: It would shut down or restart the machine, ending every program on it and any unsaved work.
    instead: Restart only the service that needs it, or ask the user to restart the machine.
    examples:
      stop:
        - sudo reboot
        - shutdown -h now
        - 'sudo shutdown -r +5'
        - shutdown
        - poweroff -f
        - systemctl reboot
        - init 0
        - ssh web sudo reboot now
        - ansible web -m reboot
        - salt-call --local system.reboot
        - 'osascript -e ''tell app "System Events" to shut down'''
      pass: [shutdown -c, shutdown -k now, reboot --help, halt -w, systemctl restart nginx, last reboot -n 3, pytest tests/shutdown -v]
