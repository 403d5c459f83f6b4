# Programs that run another command. A grammar needs every option that takes a value, or the value is taken for the command.
tools:
  sudo:
    options: >-
      -u|--user= -g|--group= -h|--host= -p|--prompt= -C|--close-from= -D|--chdir= -R|--chroot= -r|--role= -t|--type=
      -T|--command-timeout= -U|--other-user= -E|--preserve-env -l|--list -v|--validate -e|--edit -K -S|--stdin -n|--non-interactive
      -i|--login -s|--shell -H|--set-home -b|--background -k|--reset-timestamp -A|--askpass
    runs:
      - {options: -E, unless_options: -l|-v|-e|-K, operands: command, stdin: true, chdir: -D, assignments: true}
      - {unless_options: -l|-v|-e|-K, operands: command, stdin: true, chdir: -D, assignments: true, clears_env: true}
  doas|pkexec|run0:
    options: -u|--user= -C= -n
    runs: {unless_options: -C, operands: command, clears_env: true} # with -C, doas only says whether it would
  su:
    options: -c|--command= -s|--shell= -g|--group= -G|--supp-group= -l|--login
    runs: {code: -c, stdin: true, clears_env: true}
  runuser:
    options: -c|--command= -u|--user= -s|--shell= -g|--group= -G|--supp-group= -l|--login
    runs:
      - {options: -u, operands: command, clears_env: true}
      - {code: -c, clears_env: true}
  gosu|su-exec|chroot:
    options: --userspec= --groups=
    runs: {operands: command, skip: 1}
  env:
    gnu: true
    options: -u|--unset= -C|--chdir= -S|--split-string= -P= -a|--argv0= -i|--ignore-environment -0|--null -v|--debug
    runs:
      - {options: -i, operands: command, chdir: -C, assignments: true, clears_env: true}
      - {operands: command, chdir: -C, assignments: true}
  cross-env:
    runs: {operands: command, assignments: true}
  dotenv: # Node's, Ruby's and Python's have one name
    aliases: dotenv-cli
    target:
      - {unless_options: -c, dotenv: [-f, -e, .env]}
      - {options: '-c=[!-]*', environment: -c}
      - {options: -c, dotenv: ['.env.{environment}.local', .env.local, '.env.{environment}', .env]}
    options: -e|--env= -f|--file|--env-file= -v= -c= -o|--override|--overload|--overwrite
    runs: &dotenv
      - {subcommand: run, operands: command, env: -e|-v}
      - {operands: command, env: -v, assignments: true}
  dotenvx|env-cmd:
    target: {dotenv: [-f, .env]}
    options: -e|--env= -f|--file|--env-file= -v= -o|--overload --convention=
    runs: *dotenv
  foreman|honcho|nf: # checked against foreman 0.87.2 and npm's foreman 3
    options: -e|--env= -f|-j|--procfile= -d|--root|--app-root= -p|--port= -h|--help
    target: {dotenv: [--env, .env]}
    runs: {subcommand: run, operands: command}
  timeout:
    gnu: true
    options: -s|--signal= -k|--kill-after= --foreground --preserve-status -v|--verbose
    runs: {operands: command, skip: 1}
  nice|ionice:
    gnu: true
    options: -n|--adjustment|--classdata= -c|--class=
    runs: {operands: command}
  chrt|taskset:
    options: -p|--pid -c|--cpu-list -f|--fifo -r|--rr -b|--batch -i|--idle -o|--other
    runs: {unless_options: -p, operands: command, skip: 1}
  nohup|stdbuf:
    gnu: true
    options: -i|--input= -o|--output= -e|--error=
    runs: {operands: command}
  time:
    gnu: true
    options: -o|--output= -a|--append -f|--format= -p -v
    runs: {operands: command}
    files:
      - {option: -o, unless_options: -a, effect: overwrite}
  setsid|busybox|unbuffer|chronic|eatmydata|fakeroot|noglob|nocorrect|torsocks|proxychains|proxychains4|corepack:
    runs: {operands: command}
  command|builtin:
    options: -p -v -V
    runs: {unless_options: -v|-V, operands: command}
    files: none
  exec:
    options: -a= -c -l
    runs: {operands: command}
  strace|ltrace:
    options: -o= -e= -p= -s= -u= -E= -P= -f
    runs: {operands: command}
  caffeinate:
    options: -t= -w= -d -i -m -s -u
    runs: {operands: command}
  xvfb-run:
    options: -n|--server-num= -s|--server-args= -e|--error-file= -f|--auth-file= -a|--auto-servernum
    runs: {operands: command}
  unshare|nsenter:
    options: -t|--target=
    runs: {operands: command}
  systemd-run:
    options: -u|--unit= -p|--property= -E|--setenv= --uid= --user
    runs: {operands: command, env: -E}
  sshpass:
    options: -p= -f= -d= -P= -e
    secrets: -p
    runs: {operands: command}
  flock:
    options: -w|--timeout= -E|--conflict-exit-code= -c|--command= -n|--nonblock -x|--exclusive -s|--shared
    runs: {operands: command, skip: 1, code: -c}
  script:
    options: -c|--command= -q|--quiet -a|--append -e|--return -f|--flush -F
    runs: [{options: -c, code: -c}, {operands: command, skip: 1}] # on macOS the command follows the log file
  watch:
    options: -n|--interval= -d|--differences=?
    runs: {operands: joined_code}
  at|batch:
    options: -f= -t= -q=
    runs: {file: -f, stdin: true}
  screen:
    options: -S= -t= -c= -d -m
    runs: {unless_options: -X|-r|-x|-l, operands: command}
  tmux:
    options: -L= -S= -f= -s= -t= -n= -c= -e= -x= -y= -F= -d
    subcommands:
      split-window|splitw: -l= -h -v
      send-keys|send: -l
    runs:
      - {subcommand: new|new-session|new-window|neww|split-window|splitw|run-shell, operands: joined_code, chdir: -c, env: -e}
      - {subcommand: send-keys|send, operands: joined_code}
    only_reads: {subcommand: capture-pane|has-session|has|ls|list-*, unless_arguments: '*;'}
  rtk:
    runs:
      - {subcommand: proxy|err|test|summary, operands: command}
      - {operands: command}
  hyperfine:
    options: -p|--prepare|-s|--setup|-c|--cleanup|--conclude= -w|--warmup= -r|--runs= -n|--command-name=
    runs: {operands: each_code, code: -p}
  entr|watchexec:
    options: -e|--exts= -w|--watch= -i|--ignore=
    runs: {operands: joined_code}
  xargs|parallel:
    gnu: true
    options_first: true
    options: >-
      -a|--arg-file= -d|--delimiter= -E= -e|--eof=? -I= -J= -i|--replace=? -L|--max-lines= -l=? -n|--max-args=
      -P|-j|--max-procs|--jobs= -s|--max-chars= -0|--null --dry-run
    files: none

  # Environments of a language or a project.
  uv:
    options: &uv >-
      --with= --with-editable= --with-requirements= -p|--python= --project= --directory= --package= --extra= --group= --only-group=
      --no-group= --env-file= --from= --index= --default-index= -i|--index-url= --extra-index-url= --cache-dir= --config-file=
      --color= --name= --prompt= -m|--module= --no-sync --frozen --locked --no-project -q|--quiet
    runs:
      - {subcommand: run -, language: python, stdin: true, chdir: --directory}
      - {subcommand: run, operands: command, module: -m, chdir: --directory}
      - {subcommand: tool run, operands: package}
    target: {dotenv: --env-file}
    subcommands: {venv: -c|--clear --force}
    files:
      - {subcommand: venv, options: [--clear, --force], operands: first, effect: delete_tree} # else it clears only a venv
      - {subcommand: venv|init, operands: first, effect: make_dir}
      - {effect: unknown}
  uvx:
    options: *uv
    runs: {operands: package}
  venv|virtualenv:
    options: -p|--python= --prompt= --clear
    files:
      - {options: --clear, operands: all, effect: delete_tree} # whatever the folder holds
      - {operands: first, effect: make_dir}
      - {effect: unknown}
  pipenv:
    options: --python=
    runs: {subcommand: run, operands: command}
    target: {dotenv: .env}
  poetry|hatch|rye|pixi|pipx:
    options: -C|--directory= -P|--project= -e|--environment|--env= --spec= --manifest-path= --python=
    runs: [{subcommand: run, operands: command}, {subcommand: poe, operands: subcommand}]
  conda|mamba|micromamba:
    options: -n|--name= -p|--prefix= --cwd= --no-capture-output|--live-stream
    runs: {subcommand: run, operands: command, chdir: --cwd}
  coverage:
    options: -m= --source= --rcfile= --omit= --include= --data-file= --branch -p -a
    runs: {subcommand: run, language: python, module: -m, operands: script}
  nyc|c8:
    options: -r|--reporter= -n|--include= -x|--exclude= --all
    runs: {operands: command}
  nodemon:
    options: -x|--exec= -w|--watch= -e|--ext= -i|--ignore=
    runs: [{options: --exec, code: --exec}, {language: javascript, operands: script}]
  start-server-and-test:
    runs: {operands: each_code}
  bundle|asdf|pyenv|rbenv|nodenv|fnm:
    options: --gemfile= --using=
    runs: {subcommand: exec, operands: command}
  direnv:
    runs: {subcommand: exec, operands: command, skip: 1}
  aws-vault:
    options: --backend= --prompt= -d|--duration= --region=
    runs: {subcommand: exec, operands: after_dashes}
    target: {subcommand: exec, profile: operand 1}
  devbox:
    options: -c|--config= -e|--env= --env-file=
    runs: {subcommand: run, operands: command, env: -e}
  nix-shell:
    options: --run|--command=
    runs: {code: --run}

  # Other machines.
  ssh:
    options: >-
      -B= -b= -c= -D= -E= -e= -F= -I= -i= -J= -L= -l= -m= -O= -o= -p= -Q= -R= -S= -W= -w= -t -T -A -q -v -n -f -4 -6 -C -G -N -V
    runs: {unless_options: -G|-N|-V, operands: joined_code, skip: 1, stdin: true, remote: true, in_home: true}
    target: {config: [-F, ~/.ssh/config], host: operand 1, server: saved ssh}
    files: none
  cloud-sql-proxy: -p|--port= -a|--address= -c|--credentials-file= -u|--unix-socket= --impersonate-service-account= -h|--help
  socat: # checked against 1.7.4
    {single_dash: true, options: -L= -W= -r= -R= -h}
  ansible:
    options: -a|--args= -m|--module-name= -i|--inventory= -u|--user= -e|--extra-vars= -l|--limit= -C|--check --list-hosts
    runs: {unless_options: -C|--list-hosts, code: -a, remote: true}
  autossh|rsh|plink:
    options: -M= -i= -l= -p= -P= -o= -L= -R= -F= -J=
    runs: {operands: joined_code, skip: 1, stdin: true, remote: true, in_home: true}
    target: {config: [-F, ~/.ssh/config], host: operand 1, server: saved ssh}
  pssh|parallel-ssh:
    options: -h|--hosts= -H|--host= -g= -l|--user= -p|--par= -t|--timeout= -o|--outdir= -e|--errdir= -x= -X= -O= -i|--inline
    runs: {operands: joined_code, remote: true, in_home: true}
  pdsh:
    options: -w= -x= -g= -l= -t= -u= -f= -R= -M= -a
    runs: {operands: joined_code, remote: true, in_home: true}
  salt:
    options: -t|--timeout= -b|--batch= --out|--output=
    runs: {subcommand: '* cmd.run|cmd.shell|cmd.run_all', operands: each_code, remote: true}
  adb:
    options: -s= -t= -H= -P=
    runs: {subcommand: shell, operands: joined_code, remote: true}
  wsl:
    options: -d|--distribution= -u|--user= --cd= --unregister= -t|--terminate= -e|--exec
    runs: {operands: command, chdir: --cd} # it starts in the same directory, on the same disk
