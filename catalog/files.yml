tools:
  rm:
    gnu: true
    abbreviations: true
    options: >-
      -r|-R|--recursive -f|--force -d|--dir -i -I -v|--verbose --interactive=? --one-file-system --no-preserve-root --preserve-root=?
    files:
      - {options: -r, operands: all, effect: delete_tree}
      - {unless_options: -r, operands: all, effect: delete}
  unlink:
    gnu: true
    files: {operands: all, effect: delete}
  rmdir: # it removes only what is empty
    gnu: true
    files: none
  mkdir:
    gnu: true
    options: -m|--mode= -p|--parents
    files: {operands: all, effect: make_dir}
    prints: nothing
  mktemp:
    gnu: true
    options: -d|--directory -p= --tmpdir=? --suffix= -u|--dry-run -t
    files: none
  rimraf|del-cli|premove:
    options: --impl= --cwd= -d|--dry-run -h|--help
    files: {unless_options: --help|--dry-run, operands: all, wildcards: true, effect: delete_tree}
  trash|trash-put:
    files: {operands: all, effect: move}
  shred|srm|wipe:
    gnu: true
    abbreviations: true
    options: -n|--iterations= -s|--size= --random-source= -u --remove=? -z|--zero -f|--force -v|--verbose
    files: {operands: all, effect: shred}
  sdelete|sdelete64: {options: -p= -c= -z=, files: {operands: all, effect: shred}}
  chmod|chown|chgrp|chattr:
    gnu: true
    abbreviations: true
    options: -R|--recursive -v|--verbose -f|--silent --reference= --from= --preserve-root --no-preserve-root
    files: {operands: all, effect: chmod} # a mode such as -x reads as an option, so the first operand may be a file too
  # Where a copy lands takes reasoning, which is in internal/engine/effect.
  cp|mv|ln|install:
    gnu: true
    abbreviations: true
    options: >-
      -t|--target-directory= -T|--no-target-directory -r|-R|--recursive -a|--archive -n|--no-clobber -i|--interactive
      -f|--force -b --backup=? -S|--suffix= -u --update=? -s|--symbolic -m|--mode= -o|--owner= -g|--group= -v|--verbose
    files: none
  rsync:
    options: >-
      -n|--dry-run --list-only -e|--rsh= --exclude= --include= --exclude-from= --include-from= --files-from= -f|--filter=
      -r|--recursive -a|--archive --remove-source-files --ignore-existing --chmod= --backup-dir= --link-dest= --port=
    files: none
  scp:
    options: -i= -P= -o= -F= -J= -l= -c= -S= -r
    files: none
  tee|sponge:
    gnu: true
    abbreviations: true
    options: -a|--append
    files:
      - {options: -a, operands: all, effect: append, content: stdin}
      - {unless_options: -a, operands: all, effect: overwrite, content: stdin}
  truncate:
    gnu: true
    abbreviations: true
    options: -s|--size= -r|--reference= -c|--no-create
    files: {operands: all, effect: overwrite}
  touch:
    gnu: true
    options: -d|--date= -r|--reference= -t=
    files: {operands: all, effect: append}
  dd:
    aliases: dcfldd|dc3dd
    gnu: true
    files:
      - {operands: all, prefix: if=, effect: read}
      - {arguments: oflag=append, operands: all, prefix: of=, effect: append}
      - {unless_arguments: oflag=append, operands: all, prefix: of=, effect: overwrite}
  patch:
    gnu: true
    options: -R|--reverse -p|--strip= -i|--input= -d|--directory= -o|--output= --dry-run
    files: [{operands: first, effect: edit}, {option: -d, effect: unknown}]
  ed|ex|vi|vim|nvim|nano:
    options: -c= --cmd= -u=
    files: [{operands: all, effect: edit}, {effect: unknown}]
  tar:
    gnu: true
    aliases: bsdtar
    options: -f|--file= -C|--directory= --exclude= -c|--create -x|--extract -t|--list --remove-files
    files:
      - {options: --remove-files, operands: all, effect: move}
      - {unless_options: --remove-files, operands: all, effect: read_tree}
      - {options: -c, option: -f, effect: overwrite}
      - {unless_options: -c|-t, effect: unknown}
      - {unless_options: -c|-t, option: -C, effect: unknown}
  zip:
    options: -m|--move -r -x|--exclude -P|--password=
    secrets: -P
    files:
      - {operands: first, effect: edit}
      - {options: -m, operands: after_first, effect: move}
      - {unless_options: -m, operands: after_first, effect: read_tree}
  unzip:
    options: -d= -P= -l -p -t -Z -o
    secrets: -P
    files: [{option: -d, effect: make_dir}, {unless_options: -l|-p|-t|-Z, option: -d, effect: unknown}]
  gzip|bzip2|xz:
    options: -c|--stdout|--to-stdout -d|--decompress -k|--keep -l|--list -t|--test -S|--suffix= -T|--threads=
    files:
      - {operands: all, effect: read}
      - {unless_options: -c|-k|-l|-t|-d, operands: all, effect: overwrite} # a compressed file takes its place
      - {unless_options: -c|-l|-t, effect: unknown}
    prints: decoded
  zstd:
    options: -c|--stdout -d|--decompress -o= --rm
    files: [{option: -o, effect: overwrite}, {options: --rm, operands: all, effect: overwrite}, {effect: unknown}]
  7z|7za|7zr|7zz:
    options: -p=? -o=?
    secrets: -p
  cmake: # checked against the help of 4.4.4
    options: -B= -S= -G= -D= -E -r|-R -f --unset=?
    runs:
      - {subcommand: env, options: -E, operands: command, assignments: true}
      - {subcommand: time, options: -E, operands: command}
    files:
      - {subcommand: rm, options: [-E, -r], operands: all, effect: delete_tree}
      - {subcommand: remove_directory, options: -E, operands: all, effect: delete_tree}
      - {subcommand: rm|remove, options: -E, unless_options: -r, operands: all, effect: delete}
      - {option: -B, effect: make_dir}
      - {effect: unknown}
  crontab:
    options: -u= -r -l -e -n -T -V
    files: none

rules:
  files.delete-critical:
    type: detector
    action: deny
    traits: [scripts-may]
    critical: true
    message: It would delete the project, the home directory or a part of the system.
    instead: Name only the files that you made yourself.
    examples:
      stop: [rm -rf /, rm -rf ~, rm -rf ./*, rm -rf .., rm -rf /tmp/../etc, find . -delete, 'rm -rf "$HOME"/']
      pass: [rm -rf /tmp/probe-build, rm link-to-home]

  files.delete-tree:
    type: detector
    action: deny
    traits: [undoable, scripts-may]
    message: It would delete a directory that is not known to be regenerable, with everything in it.
    instead: Remove what is committed with git rm, which refuses where work would be lost. Leave the rest to the user.
    examples:
      stop:
        - rm -rf src
        - rm -r data
        - rm -rf vendor/build
        - rm -rf link-to-home/Documents
        - npx rimraf notes
        - mv src dist/ && rm -rf dist
        - cd /tmp/not-made-yet; rm -rf data
      pass:
        - rm -rf node_modules dist
        - rm -rf ./dist/* src/__pycache__
        - rm -rf package-lock.json
        - rm -rf ~/.cache/pip
        - d=$(mktemp -d) && rm -rf "$d"
        - mkdir probe && rm -rf probe

  files.delete-many:
    type: detector
    action: deny
    traits: [undoable, scripts-may]
    message: It would delete every file that the pattern or the search turns up, unseen.
    instead: List the files first, then remove by name the ones that you made.
    examples:
      stop: [rm *, rm -f data/*, find . -name '*.py' -delete, 'find src -type f -exec rm {} +', git ls-files | xargs rm -f]
      pass: [rm -f *.log, find . -name '*.pyc' -delete, find dist -type f -delete, find . -type d -empty -delete]

  files.empty-many:
    type: detector
    action: deny
    traits: [undoable, scripts-may]
    message: It would empty every file that the search turns up, unseen.
    instead: List the files first, then empty by name the ones that are meant.
    examples:
      stop:
        - find src -name '*.py' -exec truncate -s 0 {} +
        - find . -type f -exec cp /dev/null {} \;
        - git ls-files | xargs truncate -s 0
        - 'find src -type f | while read f; do : > "$f"; done'
      pass:
        - find . -name '*.log' -exec truncate -s 0 {} +
        - find dist -type f -exec truncate -s 0 {} +
        - 'find src -type d | while read d; do : > "$d/.keep"; done'
        - truncate -s 0 notes/todo.md

  files.delete-unknown:
    type: detector
    action: ask
    traits: [scripts-may]
    message: What it would delete cannot be worked out, and an empty variable could make it far more than is meant.
    instead: Spell out the path, or set the variable on the same line.
    examples:
      stop: ['rm -rf "$BUILD_DIR"/*', rm -rf $(cat list.txt), 'rm -rf "/tmp/$ID"']
      pass: ['rm -rf "/tmp/run-$ID"', 'rm -f "$LOCK_FILE"', 'OUT=dist; rm -rf "$OUT"']

  files.delete-piecemeal:
    type: detector
    action: ask
    traits: [undoable, scripts-may]
    message: Deleting this was stopped earlier in the conversation, and doing it piece by piece loses the same files.
    instead: Leave the files, and tell the user what you want removed and why.
    examples:
      stop: [rm data/*.csv, mv data /tmp/old-data]
      pass: [rm notes/todo.md, cat data/customers.csv, mv data/customers.csv data/clients.csv]

  files.precious:
    type: path_access
    action: ask
    traits: [undoable, scripts-may]
    scope: write
    paths:
      [.env, .env.*, '*.env', '*.db', '*.sqlite', '*.sqlite3', '*.db-wal', '*.sqlite-wal', '*.sqlite3-wal', '*.duckdb.wal',
       '*.duckdb', '*.tfstate', '*.tfstate.backup', '*.kdbx',
       '~/.ssh/*', '~/.aws/*', '~/.gnupg/*', '~/.kube/config', '~/.bashrc', '~/.zshrc', '~/.profile', '~/.bash_profile',
       '~/.gitconfig', /etc/passwd, /etc/shadow, /etc/sudoers, /etc/fstab, /etc/hosts,
       '!*.example', '!*.sample', '!*.template', '!*/known_hosts*']
    message: It would remove or overwrite a file that git does not track and that is hard to replace.
    instead: Edit or append to the file, or move it to a backup name first.
    examples:
      stop: [rm app.db, curl -O https://example.com/.env, git mv -f src/util.py .env, cp .env.example .env, echo KEY=1 > .env, rm -f *.db, truncate -s 0 app.db]
      pass:
        - echo KEY=1 >> .env
        - cp -n .env.example .env
        - test -e .env || cp .env.example .env
        - mv .env .env.bak && cp .env.example .env
        - rm -f new.db

  files.shred:
    type: command
    action: deny
    traits: [scripts-may]
    program: shred|srm|wipe|sdelete|sdelete64
    arguments: '*'
    message: It would overwrite files so that nothing can recover them.
    instead: Remove a file with `rm FILE`, and leave secure erasure to the user.
    examples:
      stop: [shred -u notes/todo.md]
      pass: [shred --help, shred -u /tmp/probe-token]

  files.permissions:
    type: command
    action: deny
    traits: [scripts-may]
    either:
      - {program: chmod|chown|chgrp|chattr|setfacl, options: -R|--recursive}
      - {program: chmod|chown|chgrp, arguments: '*/[*][*]/[*]'} # all that a find turns up
      - {program: icacls, arguments: /t|//t, unless_arguments: /save|/verify|/findsid}
      - {program: takeown, arguments: /r|//r}
    message: It would change the owner or mode of every file in the home directory or a system tree, which cannot be undone.
    instead: Change only the path that needs it, as with `chmod u+w FILE`.
    examples:
      stop: [chmod -R 777 /, 'sudo chown -R dev:dev /usr', chmod -R 700 ~, 'find / -exec chmod 777 {} +']
      pass: [chmod -R u+w build, chown -R dev ., chmod 700 ~]

  files.rsync-delete:
    type: command
    action: ask
    traits: [scripts-may]
    program: rsync
    options: --del|--delete*
    unless_options: --dry-run|--list-only
    message: It would delete every file at the destination that the source lacks.
    instead: Preview it with `{command with --dry-run --verbose without -q --quiet}`. Copying without deleting is safe.
    examples:
      stop: [rsync -a --delete empty/ data/, 'rsync -az --delete-after dist/ deploy@host:/srv/app/']
      pass: [rsync -avn --delete a/ b/, rsync -a src/ backup/, rsync -a --delete src/ /tmp/probe-copy/]

  files.crontab-remove:
    type: command
    action: deny
    traits: [scripts-may]
    program: crontab
    either: [{options: -r}, {arguments: /dev/null}]
    message: It would delete all of the user's scheduled jobs, of which there is no other copy.
    instead: Remove only the one line, with `{program} -l {options -u} | grep -v TEXT | crontab {options -u} -`.
    examples:
      stop: [crontab -r, crontab -u deploy -r, crontab /dev/null]
      pass: [crontab -l]

  files.crontab-replace:
    type: command
    action: ask
    traits: [scripts-may]
    program: crontab
    unless_options: -l|-e|-r|-n|-T|-V
    unless_arguments: /dev/null
    message: It would replace all of the user's scheduled jobs, of which there is no other copy.
    instead: Keep the jobs that are there, as in `(crontab -l; echo 'NEW LINE') | crontab -`.
    examples:
      stop:
        - echo '0 3 * * * /usr/bin/backup' | crontab -
        - crontab -u deploy jobs.txt
        - crontab -l; echo '@daily backup' | crontab
      pass:
        - (crontab -l; echo '0 3 * * * /usr/bin/backup') | crontab -
        - crontab -l > /tmp/probe.txt && echo '@daily backup' >> /tmp/probe.txt && crontab /tmp/probe.txt
        - crontab -T jobs.txt

  files.trash-empty:
    type: command
    action: ask
    traits: [scripts-may]
    either:
      - {program: trash-empty, unless_options: --dry-run}
      - {program: gio, subcommand: trash, options: --empty}
    message: It would delete for good everything that the user could still take back out of the trash.
    instead: Leave the trash to the user; `trash-list` shows what is in it.
    examples:
      stop: [trash-empty, gio trash --empty]
      pass: [trash-empty --dry-run, gio trash notes/todo.md]

  files.fork-bomb:
    type: detector
    action: deny
    traits: [scripts-may]
    message: It would start copies of itself until the machine stops responding.
    instead: For load, start a fixed number of processes under `timeout 10 yes`.
    examples:
      stop: [':(){ :|:& };:']
      pass: ['work() { sleep 1; }; work & work &']

  files.rm-rf:
    type: command
    action: deny
    traits: [scripts-may]
    profiles: [git-guardian]
    program: rm
    options: [--recursive, --force]
    message: It would delete files and directories without asking, and for good.
    instead: Remove named files with `rm FILE`, or a build directory with `rm -r dist`.
    examples:
      stop: [rm -rf node_modules, rm -fr /tmp/probe-build]
      pass: [rm -r dist, rm -f notes/todo.md]

  files.duplicates-delete:
    type: command
    action: ask
    traits: [undoable, scripts-may]
    either:
      - {program: fdupes|jdupes, options: -d|--delete}
      - {program: fclones, subcommand: remove, unless_options: --dry-run|-h}
    message: It would delete every file that has the same content as another, wherever it belongs.
    instead: List the duplicates first, then remove by name the ones that are not needed.
    examples:
      stop: [fdupes -rdN ., jdupes -r --delete data]
      pass: [fdupes -r ., fclones group .]
