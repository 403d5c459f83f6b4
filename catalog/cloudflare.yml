# wrangler was checked against the command table of 4.86.0. The names with a colon are those of version 3.
tools:
  wrangler:
    options: >-
      -c|--config= -e|--env= --env-file= --cwd= --name= --binding= --namespace-id= --persist-to= -J|--jurisdiction=
      --local --remote --preview --json --force --dry-run -y|--yes|--skip-confirmation -h|--help
    subcommands:
      d1: --command= --file= --output= --table= --bookmark= --timestamp=
      hyperdrive: --connection-string= --origin-password|--password= --access-client-secret=
      secrets-store: --value=
    secrets: --connection-string|--origin-password|--access-client-secret|--value
    sql: {subcommand: d1 execute, code: --command, file: --file, dialect: sqlite}
    target:
      - {unless_options: --local, environment: [--env, $CLOUDFLARE_ENV]}
      - {subcommand: d1 execute, options: --remote, database: operand 1, host: cloudflare.com}
    files:
      - {effect: unknown, unless_arguments: whoami|tail|list|info|status|secret|deployments}
  cloudflared:
    options: -h|--help
    subcommands:
      access: -T|--hostname|--tunnel-host= -L|--url|--listener= --id|--service-token-id= --secret|--service-token-secret=
  cli4: -h|--help

rules:
  cloudflare.delete:
    type: command
    action: ask
    program: wrangler
    unless_options: --dry-run|--local
    either:
      - subcommand: delete
      - subcommand: d1|queues|vectorize|hyperdrive|workflows|pipelines|containers|cloudchamber delete|purge
      - subcommand: tunnel|secret|dispatch-namespace|ai-search|cert|mtls-certificate|kv:namespace|kv:bulk delete
      - subcommand: r2|kv|ai-search bucket|namespace|bulk delete
      - subcommand: pages|versions|secrets-store project|deployment|secret|store delete
      - subcommand: pipelines|containers|cloudchamber streams|sinks|images delete
      - subcommand: d1 time-travel restore
      - {subcommand: r2 bucket lifecycle add, options: --expire-days|--expire-date} # it covers the objects there now
      - {program: cloudflared, subcommand: tunnel delete}
      - {program: cli4, options: --delete|-D}
    message: It would permanently delete or overwrite a Worker, database, bucket or other resource at Cloudflare.
    instead: Tell the user which resource and account it is, and let them confirm.
    examples:
      stop:
        - npx wrangler delete --name shop
        - wrangler d1 delete shop -y
        - wrangler r2 bucket delete assets
        - wrangler kv bulk delete keys.json --binding CACHE --remote
        - cli4 --delete /zones/:example.com/dns_records/:www.example.com
        - wrangler secrets-store store delete 7f3a --remote
        - wrangler versions secret delete KEY
        - wrangler dispatch-namespace delete shop
        - wrangler r2 bucket lifecycle add assets old --expire-days 1
      pass:
        - wrangler delete --dry-run
        - wrangler kv key delete session --binding CACHE
        - wrangler kv bulk delete keys.json --local
        - wrangler r2 bucket cors delete assets
        - wrangler preview delete --name pr-7
