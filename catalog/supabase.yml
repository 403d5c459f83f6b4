# Checked against the help of supabase 3.5.0. --linked, --local and --db-url are from earlier versions.
tools:
  supabase:
    options: >-
      --workdir= --profile= -o|--output= --output-format= --log-level= --network-id= --dns-resolver= --agent= --debug
      --experimental --yes --project-ref= --remote=? --db-url= --linked --local -p|--password= --db-password= --token=
      -f|--file= -r|--recursive --no-backup --read-only --dry-run -h|--help
    secrets: --password|--db-password|--token
    sql: {subcommand: db query, file: -f, operands: each_code, unless_options: --read-only}
    target: [{connection: --db-url}, {options: --linked|--remote|--project-ref, host: supabase.com}]
    files:
      - {effect: unknown, unless_arguments: status|list|ls|logs|whoami|services|inspect|query|lint|advisors}

rules:
  supabase.reset:
    type: command
    action: ask
    traits: [local]
    program: supabase
    either:
      - subcommand: db reset
      - subcommand: migration|migrations down
      - {subcommand: stop, options: --no-backup}
    message: It would discard the data in the database, which can only be rebuilt from migrations and seeds.
    instead: '`{program} migration up {options --linked|--remote|--db-url|--workdir}` applies what is new and keeps the data. Otherwise let the user confirm.'
    examples:
      stop: [npx supabase db reset, supabase db reset --linked, supabase stop --no-backup, supabase migration down --last 1]
      pass: [supabase db push, supabase migration up, supabase stop, supabase db diff -f reset]

  supabase.delete:
    type: command
    action: ask
    program: supabase
    either:
      - subcommand: projects|branches|functions|domains|vanity-subdomains delete
      - subcommand: secrets unset
      - subcommand: backups restore
      - subcommand: sso remove
      - subcommand: encryption update-root-key # what the old key encrypted can no longer be read
      - {subcommand: functions deploy, options: --prune}
      - {subcommand: storage rm, options: --recursive}
    message: It would permanently delete or overwrite part of a hosted project.
    instead: See which project is linked with `{program} projects list`. Let the user confirm.
    examples:
      stop: [supabase projects delete abcd, 'supabase --experimental storage rm -r ss:///avatars', supabase secrets unset STRIPE_KEY]
      pass: [supabase functions deploy delete, supabase secrets list, 'supabase --experimental storage rm ss:///avatars/old.png']
