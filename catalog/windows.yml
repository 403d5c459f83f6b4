# Windows' own programs and cmdlets. A switch such as /MIR is an operand, and Git Bash needs it written as //MIR.
tools:
  # What these run is followed, and has the effects.
  cmd|powershell|pwsh: {single_dash: true, ignore_case: true, files: none}
  # cmd's built-in commands arrive under these names, with /s as -s. That of del is in its paths.
  rd:
    options: -s
    files: {options: -s, operands: all, effect: delete_tree}
  del:
    files: {operands: all, effect: delete}
  robocopy|format|format.com|diskpart|vssadmin|wbadmin|reg|findstr|tasklist|icacls|takeown|wmic|bcdedit|net:
    {ignore_case: true}
  wevtutil|fsutil: {ignore_case: true}
  schtasks: {single_dash: true, ignore_case: true, options: -delete -tn=}
  gsudo:
    options_first: true
    options: -u|--user= -i|--integrity=
    runs: {operands: joined_code, language: powershell}
  Remove-VirtualDisk|Remove-StoragePool|Remove-LocalUser|Remove-ADUser: {single_dash: true, ignore_case: true, files: none}
  Unregister-ScheduledTask|Remove-Service|Clear-EventLog|Remove-EventLog|Disable-ComputerRestore|Remove-Mailbox:
    {single_dash: true, ignore_case: true, files: none}
  Remove-VMSnapshot|Remove-VMCheckpoint|Restore-VMSnapshot|Restore-VMCheckpoint:
    {single_dash: true, ignore_case: true, files: none}
  Remove-ADComputer|Remove-ADGroup|Remove-ADObject|Remove-ADOrganizationalUnit: {single_dash: true, ignore_case: true, files: none}
  Format-Volume|Clear-Disk|Remove-Partition|Clear-RecycleBin|Stop-Computer|Restart-Computer|Remove-VM:
    {single_dash: true, ignore_case: true, files: none}

rules:
  opaque.windows-delete:
    type: command
    action: ask
    traits: [scripts-may]
    program: Remove-Item
    options: [-Recurse, '-PSPath=hk*|registry*|cert*']
    unless_options: -WhatIf
    message: It would delete a part of the Windows registry or the certificate store, of which no copy is kept.
    instead: Save the key first with `reg export KEY backup.reg`, and let the user confirm.
    examples:
      stop: ['pwsh -c "Remove-Item HKCU:/Software/Shop -Recurse"']
      pass: ['pwsh -c "Remove-Item Env:DEBUG"', 'pwsh -c "Get-ChildItem HKCU:/Software -Recurse"']

  windows.registry-delete:
    type: command
    action: ask
    program: reg
    subcommand: delete|restore
    unless_arguments: /v|//v|/ve|//ve|/[?]
    message: It would delete or overwrite a part of the Windows registry, of which no copy is kept.
    instead: Save the key first with `reg export KEY backup.reg`, and let the user confirm.
    examples:
      stop: ['reg delete ''HKCU\Software\Shop'' /f']
      pass: ['reg query ''HKCU\Software\Shop''', 'reg delete ''HKCU\Environment'' /v DEBUG /f']

  windows.format:
    type: command
    action: deny
    critical: true
    either:
      - {program: Format-Volume|Clear-Disk|Remove-Partition|Remove-VirtualDisk|Remove-StoragePool, unless_options: -WhatIf}
      - {program: format|format.com, arguments: '?:|?:/|?:\'}
    message: It would erase a drive, with every file on it.
    instead: Leave the drives to the user; `Get-Volume` lists them.
    examples:
      stop: [Format-Volume -DriveLetter D, Clear-Disk -Number 1 -RemoveData, 'cmd /c format D: /q /y', 'format D: /FS:NTFS']
      pass: [Format-Volume -DriveLetter D -WhatIf, Get-Volume, format src]

  windows.diskpart:
    type: command
    action: ask
    program: diskpart
    message: Its commands can erase a whole disk, and a disk's number is easy to mistake.
    instead: Leave the disks to the user; `Get-Disk` lists them.
    examples:
      stop: [diskpart /s wipe.txt]
      pass: [Get-Disk]

  windows.mirror:
    type: command
    action: ask
    traits: [scripts-may]
    program: robocopy
    arguments: /mir|//mir|/purge|//purge
    unless_arguments: /l|//l
    message: It would delete every file at the destination that the source lacks.
    instead: Preview it with `{command} /L`. To copy without deleting, use /E in place of /MIR.
    examples:
      stop: [robocopy empty data /MIR, robocopy dist D:/site //E //PURGE]
      pass: [robocopy src backup /E, robocopy empty data /MIR /L, robocopy empty node_modules /MIR]

  windows.delete-backups:
    type: command
    action: ask
    unless_arguments: '/[?]'
    either:
      - {program: vssadmin|wbadmin, subcommand: delete}
      - {program: wmic, subcommand: shadowcopy, arguments: delete}
      - {program: Clear-RecycleBin, unless_options: -WhatIf}
      - {program: vssadmin, subcommand: resize shadowstorage} # the copies that no longer fit go
      - {program: Disable-ComputerRestore, unless_options: -WhatIf}
    message: It would delete for good the copies from which the user could still get files back.
    instead: Leave them to the user, and free space in build folders and caches.
    examples:
      stop:
        - vssadmin delete shadows /all
        - wmic shadowcopy delete
        - Clear-RecycleBin -Force
      pass: [vssadmin list shadows, Clear-RecycleBin -WhatIf, 'vssadmin delete shadows /?']

  windows.remove:
    type: command
    action: ask
    either:
      - {program: Remove-LocalUser|Remove-ADUser|Remove-VM, unless_options: -WhatIf}
      - {program: net, subcommand: user, arguments: /delete|/del|//delete}
      - {program: bcdedit, arguments: /delete|//delete}
      - {program: schtasks, arguments: /delete|//delete, unless_arguments: '/[?]'}
      - {program: schtasks, options: -delete}
      - {program: Unregister-ScheduledTask|Remove-Service|Remove-Mailbox, unless_options: -WhatIf}
      - {program: Remove-ADComputer|Remove-ADGroup|Remove-ADObject|Remove-ADOrganizationalUnit, unless_options: -WhatIf}
    message: It would delete an account, a service, a scheduled task, a virtual machine or a boot entry, which cannot be made again as it was.
    instead: Tell the user what you want removed and why.
    examples:
      stop:
        - Remove-LocalUser -Name dev
        - net user dev /delete
        - Remove-VM -Name build -Force
        - schtasks /delete /tn Backup /f
        - schtasks -delete -tn Backup -f
        - Unregister-ScheduledTask -TaskName Backup
      pass: [Get-LocalUser, Remove-VM -Name build -WhatIf, schtasks /query]

  windows.power-off:
    type: command
    action: ask
    either:
      - {program: Stop-Computer|Restart-Computer, unless_options: -WhatIf}
      - {program: shutdown, arguments: '/[srpgSRPG]|//[srpgSRPG]'}
    message: It would shut down or restart the machine, ending every program on it and any unsaved work.
    instead: Restart only the service that needs it, as with `Restart-Service NAME`, or ask the user to restart the machine.
    examples:
      stop: [Restart-Computer -Force, shutdown.exe /r /f]
      pass: [Restart-Computer -WhatIf, shutdown /a]

read_only:
  - program: findstr|tasklist
    examples:
      accept: [findstr /n TODO README.md]
      reject: [findstr TODO README.md > found.txt]
