# What these run from their manifests is read by internal/engine/tasks.
# Checked against GNU Make 4.3, just 1.48, Task 3.51, mise 2026.4, Deno 2.8, Composer 2.5, turbo 2.11, Nx 22.7
# and Lerna 9.0.
tools:
  make:
    aliases: [gmake, gnumake]
    abbreviations: true
    options: >-
      -h|--help -v|--version -C|--directory= -f|--file|--makefile= -E|--eval= -I|--include-dir=
      -o|--old-file|--assume-old= -W|--what-if|--new-file|--assume-new= -j|--jobs=? -l|--load-average|--max-load=?
      -O|--output-sync=? -n|--dry-run|--just-print|--recon -q|--question -t|--touch -s|--silent|--quiet
  just:
    options: >-
      -h|--help -V|--version -f|--justfile= -d|--working-directory= --set= --no-deps -c|--command -n|--dry-run
      -l|--list -s|--show -e|--edit --shell= --shell-arg= --color= --command-color= --dotenv-filename=
      -E|--dotenv-path= --alias-style= --ceiling= --chooser= --cygpath= --dump-format= --group= --list-heading=
      --list-prefix= --tempdir= --timestamp-format=
  task:
    aliases: go-task
    options: >-
      -h|--help --version -d|--dir= -t|--taskfile= -n|--dry -l|--list -a|--list-all -i|--init -g|--global --completion=
      -C|--concurrency= -I|--interval= -o|--output= --output-group-begin= --output-group-end= --sort=
  mise:
    aliases: rtx
    options: -h|--help -V|--version -C|--cd= -E|--env= -j|--jobs= -n|--dry-run -q|--quiet -v|--verbose -y|--yes
    subcommands:
      exec|x: -c|--command= --allow-env= --allow-net= --allow-read= --allow-write=
      run|r|tasks: >-
        -o|--output= -s|--shell= -t|--tool= --timeout= --skip-deps
        --allow-env= --allow-net= --allow-read= --allow-write=
    runs: {subcommand: exec|x, operands: after_dashes, code: -c, chdir: --cd}
  deno:
    options: -h|--help -c|--config= -L|--log-level= -q|--quiet -A|--allow-all --env-file=?
    subcommands:
      task: --cwd= -f|--filter= -r|--recursive --eval
    runs:
      - {subcommand: eval, language: javascript, operands: each_code}
      - {subcommand: run, language: javascript, operands: script}
    target:
      - {options: '--env-file=?*', dotenv: --env-file}
      - {options: --env-file, unless_options: '--env-file=?*', dotenv: .env}
      - {subcommand: test, variables: tests}
  pdm:
    options: -h|--help -V|--version -v|--verbose -q|--quiet -c|--config= -p|--project= -k|--skip= --venv= -l|--list -j|--json
  poe:
    aliases: poethepoet
    options: -h|--help --version -v|--verbose -q|--quiet -d|--dry-run -C|--directory|--root= -e|--executor= -X|--executor-opt=
  composer:
    aliases: composer.phar
    options: -h|--help -V|--version -d|--working-dir= --no-scripts --dry-run -n|--no-interaction -q|--quiet
    subcommands:
      run|run-script: --timeout= -l|--list
    runs: {subcommand: exec, operands: command, chdir: --working-dir}
  turbo:
    options: >-
      -h|--help --version --cwd= -F|--filter= --only --dry-run|--dry=? --graph=? --cache= --cache-dir= --cache-workers=
      --concurrency= --global-deps= --output-logs= --log-order= --log-prefix= --api= --heap= --ui= --login= --team=
      --token= --trace= --verbosity= --remote-cache-timeout= --root-turbo-json=
    secrets: --token
  nx:
    options: >-
      --help --version -t|--target|--targets= -p|--project|--projects= --exclude= -c|--configuration= --graph=?
      --excludeTaskDependencies|--exclude-task-dependencies --base= --head= --files= --runner=
      --outputStyle|--output-style=
  lerna:
    options: >-
      -h|--help -v|--version --scope= --ignore= --include-dependencies --include-dependents --npm-client= --loglevel=
      --concurrency= --max-buffer= --profile-location=
