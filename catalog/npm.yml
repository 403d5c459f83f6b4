# What these run from package.json is read by internal/engine/tasks.
# Checked against npm 11.19, pnpm 12.30, Yarn 1.22, Bun 1.5, npm-run-all2 8.0 and concurrently 9.2.
# The options of Yarn 2 and later have not been checked.
tools:
  npm:
    options: >-
      -h|--help -v|--version -C|--prefix= -w|--workspace= --workspaces|--ws --include-workspace-root --if-present
      --ignore-scripts --dry-run -f|--force -g|--global -s|--silent -q|--quiet -y|--yes --json --foreground-scripts
      --registry= --otp= --loglevel= --userconfig= --globalconfig= --cache= --logs-dir= --script-shell= --node-options=
      --tag= --access= --scope= --omit= --include= --install-strategy= --proxy= --https-proxy= --cafile= --before=
      -L|--location= -m|--message= --preid= --pack-destination= --package= -c|--call=
    secrets: --otp
    target: {arguments: 'test|t|test:*', variables: tests}
    runs:
      subcommand: exec|x
      unless_options: --workspace|--workspaces
      operands: package
      code: -c
  pnpm:
    aliases: pn
    options: >-
      -h|--help -v|--version -C|--dir|--prefix= -F|--filter= --filter-prod= -r|--recursive -w|--workspace-root
      --include-workspace-root --ignore-workspace --fail-if-no-match --if-present --ignore-scripts --lockfile-only
      --dry-run -f|--force -g|--global -s|--silent -y|--yes --parallel --stream --sequential --aggregate-output
      -c|--shell-mode --reporter= --loglevel= --registry= --otp= --env-file= --store-dir= --state-dir=
      --npmrc-auth-file|--userconfig= --workspace-packages= --workspace-concurrency= --resume-from= --test-pattern=
      --changed-files-ignore-pattern= --https-proxy= --http-proxy= --no-proxy= --package= --allow-build=
    secrets: --otp
    target: {arguments: 'test|t|test:*', variables: tests}
    runs:
      - {subcommand: dlx, options: --shell-mode, operands: joined_code, chdir: --dir}
      - {subcommand: dlx, operands: package, chdir: --dir}
  yarn:
    aliases: yarnpkg
    options: >-
      -h|--help -v|--version --cwd= -s|--silent --verbose --offline --non-interactive --ignore-scripts --ignore-engines
      -T|--top-level --registry= --otp= --cache-folder= --global-folder= --link-folder= --modules-folder= --mutex=
      --preferred-cache-folder= --network-concurrency= --network-timeout= --proxy= --https-proxy= --use-yarnrc=
    subcommands:
      dlx: -p|--package= -q|--quiet
      workspaces: >-
        -A|--all -R|--recursive -W|--worktree -p|--parallel -i|--interlaced -t|--topological --topological-dev
        -v|--verbose -n|--dry-run -j|--jobs= --from= --include= --exclude= --since=? --no-private
    secrets: --otp
    target: {arguments: 'test|t|test:*', variables: tests}
    runs: {subcommand: dlx, operands: package, chdir: --cwd}
  bun:
    options: >-
      -h|--help -v|--version --cwd= -F|--filter= --workspaces --if-present --ignore-scripts --dry-run --silent -b|--bun
      --watch --hot -e|--eval= -p|--print= -r|--preload|--require|--import= --env-file= -c|--config=? --shell=
      --elide-lines= --install= --port= --conditions= --title= --tsconfig-override= -d|--define= -l|--loader=
      --registry= --otp=
    subcommands: {x: -p|--package=}
    secrets: --otp
    target:
      - {arguments: 'test|t|test:*', variables: tests, dotenv: [--env-file, .env.test, .env]}
      - arguments: '*.ts|*.js|*.mjs|*.cjs'
        unless_arguments: test|x
        dotenv: [--env-file, .env.development.local, .env.local, .env.development, .env]
    runs:
      - {subcommand: x, operands: package, chdir: --cwd}
      - {options: --eval|--print, language: javascript, code: --eval|--print, chdir: --cwd}
  npx|pnpx|bunx:
    options: >-
      -p|--package= -c|--call= -w|--workspace= --prefix|-C|--dir|--cwd= -F|--filter= --registry= --loglevel= --cache=
      --userconfig= -y|--yes --no --no-install -q|--quiet --bun
    runs: {operands: package, code: -c}
  npm-run-all:
    aliases: [npm-run-all2, run-s, run-p]
    options: -h|--help -v|--version --max-parallel= --npm-path=
  concurrently:
    aliases: conc
    options: >-
      -h|--help -v|-V|--version -m|--max-processes= -n|--names= --name-separator= -s|--success= --hide= --teardown=
      -p|--prefix= -c|--prefix-colors= -l|--prefix-length= -t|--timestamp-format= --default-input-target=
      --kill-signal|--ks= --kill-timeout= --restart-tries= --restart-after=

rules:
  npm.unpublish:
    type: command
    action: ask
    program: npm|pnpm
    either:
      - {subcommand: unpublish, unless_options: --dry-run} # the others ignore that option
      - {subcommand: unpublish, arguments: 'false'} # npm reads `--dry-run false` as an option and its value
      - subcommand: team destroy
      - subcommand: owner|author|org rm|remove
    message: It would take a published package, or someone's access to it, away. A version's number can never be used again.
    instead: Publish a fixed version and warn of the old one with `npm deprecate NAME@VERSION REASON`, or let the user confirm.
    examples:
      stop: [npm unpublish shop --force, pnpm unpublish shop@1.2.0, npm owner rm ada shop --dry-run]
      pass: [npm unpublish shop@1.2.0 --dry-run, npm uninstall shop, npm cache clean --force, npm config delete proxy]

# Left out: pnpm and yarn, which load code from the project's own settings.
read_only:
  - program: npm
    subcommand: view|info|show|outdated|explain|root|prefix|whoami
    unless_options: --reg*|--*:registry|--*config|--*proxy|--cache|--logs*|--git
    unless_arguments: '*:*'
    examples:
      accept: [npm view react version, npm view @types/node versions --json, npm outdated, npm root -g]
      reject: ['npm view react --registry https://example.com', 'npm view github:acme/shop', npm audit fix, npm version patch]
