# Phones, their simulators, and boards. adb and fastboot were checked against the help of 29.0.6.
tools:
  fastboot: -s= -S= --slot= -w -h|--help
  pm: --user= --cache-only -k
  emulator: {single_dash: true, options: -avd= -wipe-data -help}
  simctl: --set=
  xcrun:
    single_dash: true
    options: -sdk= -toolchain= -f|-find -l|-log -v|-verbose -n|-no-cache -r|-run -h|-help
    runs: {unless_options: -find, operands: command}

rules:
  device.wipe:
    type: command
    action: ask
    traits: [local]
    either:
      - {program: fastboot, options: -w}
      - {program: fastboot, subcommand: 'erase|format|format:*|wipe-super'}
      - {program: fastboot, subcommand: flashing|oem lock*|unlock*} # either way, the phone erases itself
      - {program: recovery, options: --wipe_data}
      - {program: pm, subcommand: clear|remove-user, unless_options: --cache-only}
      - {program: emulator, options: -wipe-data}
      - {program: simctl, subcommand: erase}
      - {program: simctl, subcommand: delete, unless_arguments: unavailable}
      - {program: idevicerestore, options: -e|--erase}
      - {program: nrfjprog, options: -e|--eraseall|--recover}
    message: It would wipe the data of a device, a simulator or an app.
    instead: Tell the user which one it is, and let them confirm.
    examples:
      stop:
        - xcrun simctl erase all
        - adb -s emulator-5554 shell pm clear com.example.shop
        - fastboot -w flashall
        - fastboot flashing unlock
        - emulator -avd pixel -wipe-data
      pass: [xcrun simctl delete unavailable, adb shell pm list packages, fastboot devices, emulator -avd pixel]
