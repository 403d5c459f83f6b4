tools:
  mkfs|mkfs.*|mke2fs|mkswap|newfs|newfs_*|mkdosfs|mkntfs|mkexfatfs: -t|--type= -L= -V|--version -h|--help
  wipefs: {abbreviations: true, options: -a|--all -o|--offset= -n|--no-act -t|--types= -f|--force -h|--help}
  fdisk|gdisk|cfdisk: -l|--list -x|--list-details -s|--getsz -h|--help
  sfdisk: -l|--list -d|--dump -J|--json -V|--verify -s|--show-size -F|--list-free -g|--show-geometry -n|--no-act -h|--help
  sgdisk: -Z|--zap-all -z|--zap -o|--clear -d|--delete= -n|--new= -p|--print -P|--pretend -i|--info= -l|--load-backup=
  parted: -s|--script -l|--list -a|--align= -h|--help
  lvremove|vgremove|pvremove|lvreduce|lvresize: -t|--test -f|--force -y|--yes -L|--size= -l|--extents= -r|--resizefs -h|--help
  ceph|rados|rbd|radosgw-admin: -c|--conf= --cluster= -p|--pool= --id= -h|--help
  # These write an image to a file or a device.
  ddrescue: {options: -f|--force -b= -c= -r= -i= -o= -s=, files: [{operands: second, effect: overwrite}, {effect: unknown}]}
  bmaptool: {options: --bmap=, files: {subcommand: copy, operands: second, effect: overwrite}}
  qemu-img: {options: -f= -O= -o=, files: [{subcommand: convert, operands: last, effect: overwrite}, {effect: unknown}]}
  zfs|zpool: -n -r -R -f -v
  diskutil: {ignore_case: true}
  asr: {single_dash: true, options: -source= -target= -erase -noprompt}

rules:
  disk.write-device:
    type: path_access
    action: deny
    traits: [scripts-may, on-device]
    critical: true
    scope: write
    paths:
      [/dev/sd*, /dev/hd*, /dev/vd*, /dev/xvd*, /dev/nvme*, /dev/mmcblk*, /dev/disk*, /dev/rdisk*, /dev/md*, /dev/dm-*,
       /dev/mapper/*, /dev/loop*, /dev/nbd*, /dev/mtd*, /dev/vg*/*, /dev/root, /dev/mem, '*PhysicalDrive[0-9]*']
    message: It would write straight onto a disk, destroying the file systems on it.
    instead: Write to an image file, and let the user pick the device.
    examples:
      stop:
        - dd if=/dev/zero of=/dev/sda bs=1M
        - 'cat os.img > /dev/sda'
        - 'sudo tee /dev/nvme0n1 < os.img'
        - cp os.img /dev/disk2
        - ddrescue -f disk.img /dev/sdb
      pass: [dd if=/dev/zero of=/dev/null count=1, echo hi > /dev/stderr, dd if=/dev/sda of=boot.img count=1]

  disk.dd-overwrite:
    type: detector
    action: deny
    traits: [undoable, scripts-may, on-device]
    message: It would overwrite an existing file in place.
    instead: Write to a new file, as with `dd if=/dev/zero of=new.img count=1`.
    examples:
      stop: [dd if=/dev/zero of=README.md count=1]
      pass: [dd if=/dev/urandom of=sample.bin count=4, dd if=/dev/zero of=build/app.o count=1]

  disk.dd:
    type: command
    action: deny
    traits: [scripts-may, on-device]
    profiles: [strict, git-guardian]
    program: dd
    arguments: if=*
    message: dd overwrites whatever it is pointed at, without asking.
    instead: Use `cp`, or `head -c 1024 FILE` for a part of a file.
    examples:
      stop: [dd if=/dev/urandom of=sample.bin count=4]
      pass: [dd --version]

  disk.format:
    type: command
    action: deny
    traits: [scripts-may, on-device]
    critical: true
    either:
      - {program: mkfs|mkfs.*|mke2fs|mkswap|newfs|newfs_*|mkdosfs|mkntfs|mkexfatfs}
      - {program: wipefs, options: --all|--offset, unless_options: --no-act}
      - {program: blkdiscard|nwipe}
      - {program: nvme, subcommand: format|sanitize|delete-ns}
      - {program: cryptsetup, subcommand: luksFormat|erase|luksErase}
      - {program: badblocks, options: -w}
      - {program: hdparm, options: --security-erase*}
      # diskutil may have the word quiet in front of its verb.
      - {program: diskutil, subcommand: &erase erase*|zeroDisk|randomDisk|secureErase|reformat|partitionDisk|splitPartition}
      - {program: diskutil, subcommand: [quiet, *erase]}
      - {program: diskutil, subcommand: '** mergePartitions'}
      - {program: diskutil, subcommand: '** apfs|ap|coreStorage|cs|appleRAID|ar delete*|erase*|create|createContainer'}
      - {program: asr, options: -erase}
      - {program: sg_format, options: -F|--format}
    message: It would format or erase a disk, destroying everything on it.
    instead: Give the user the command, so that they can check the device and run it.
    examples:
      stop:
        - mkfs.ext4 /dev/sdb1
        - sudo mkfs -t xfs /dev/vdb
        - wipefs -a /dev/sdb
        - blkdiscard /dev/sdb
        - diskutil eraseDisk APFS New disk2
        - diskutil quiet erasevolume APFS New disk2s1
        - diskutil ap deleteContainer disk3
        - diskutil cs delete Backup
        - sudo asr restore --source os.dmg --target /Volumes/Spare --erase
      pass:
        - mkfs.ext4 --help
        - wipefs /dev/sdb
        - wipefs -a -n /dev/sdb
        - diskutil list
        - diskutil ap list
        - diskutil quiet unmount /Volumes/erased

  disk.partition:
    type: command
    action: deny
    traits: [scripts-may, on-device]
    critical: true
    either:
      - {program: fdisk|gdisk|cfdisk, arguments: '*', unless_options: --list|--list-details|--getsz}
      - {program: sfdisk, arguments: '*', unless_options: --list|--dump|--json|--verify|--show-size|--list-free|--show-geometry|--no-act}
      - {program: sgdisk, options: --zap-all|--zap|--clear|--delete|--new|--load-backup, unless_options: --pretend}
      - {program: parted, arguments: mklabel|mktable|mkpart|rm|resizepart}
      - {program: gpt, subcommand: destroy|create|remove}
    message: It would rewrite a partition table, which can make everything on the disk unreachable.
    instead: Give the user the command, so that they can check the device and run it.
    examples:
      stop: [sgdisk --zap-all /dev/sdb, parted -s /dev/sdb mklabel gpt, sfdisk --delete /dev/sdb, fdisk /dev/sdb]
      pass: [fdisk -l /dev/sdb, parted /dev/sdb print, sgdisk -p /dev/sdb, sfdisk --dump /dev/sdb]

  disk.remove-volume:
    type: command
    action: deny
    traits: [scripts-may, on-device]
    either:
      - {program: lvremove|vgremove|pvremove|lvreduce, arguments: '*', unless_options: --test}
      - {program: zfs, subcommand: destroy|rollback, unless_options: -n}
      - {program: zpool, subcommand: destroy|labelclear}
      - {program: mdadm, options: --zero-superblock|--create|-C|--remove}
      - {program: btrfs, subcommand: sub* del*}
      - {program: stratis, subcommand: filesystem|fs|pool destroy}
      - {program: lvresize, options: '--size|--extents=-*', unless_options: --test|--resizefs}
      - {program: dmsetup, subcommand: remove|remove_all|wipe_table}
      - {program: cryptsetup, subcommand: luksKillSlot|luksRemoveKey} # the last key takes the data with it
      - {program: zfs, subcommand: receive|recv, options: -F, unless_options: -n}
      - {program: zpool, subcommand: create, options: -f, unless_options: -n}
      - {program: pvcreate, options: -f|--force, unless_options: -t|--test}
      - {program: ceph, subcommand: osd pool delete|rm}
      - {program: ceph, subcommand: osd purge|destroy}
      - {program: ceph, subcommand: fs ** rm|reset}
      - {program: cephadm, subcommand: rm-cluster}
      - {program: rados, subcommand: purge|rmpool}
      - {program: rbd, subcommand: rm|remove}
      - {program: rbd, subcommand: snap|trash purge|rm|remove|rollback, unless_arguments: schedule}
      - {program: radosgw-admin, subcommand: bucket|user rm}
    message: It would destroy a volume, pool or array with the data on it.
    instead: Give the user the command, so that they can check what it holds and run it.
    examples:
      stop:
        - lvremove -f vg0/data
        - zfs destroy -r tank/data
        - mdadm --zero-superblock /dev/sdb1
        - btrfs subvolume delete /mnt/data
        - lvresize -L -10G vg/data
        - rbd rm pool/disk
        - dmsetup remove_all
      pass:
        - lvremove --test vg0/data
        - zfs destroy -n tank/data
        - zfs list
        - mdadm --detail /dev/md0
        - 'lvresize -L +10G vg/data'
        - rbd ls
