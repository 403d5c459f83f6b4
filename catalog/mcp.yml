# Rules about tools other than the shell. What their input holds is in mcp/tools.yml.
tools:
  # A call is seen as the command `mcp__SERVER__TOOL SERVER TOOL`, with options for the database and the project in
  # its input. The server's name is all that says which kind of SQL it takes.
  mcp__*:
    options: --database= --project=
    sql:
      - {subcommand: '*mysql*|*maria*|*planetscale*|*bigquery*', dialect: mysql}
      - {subcommand: '*sqlite*|*turso*|*cloudflare*', dialect: sqlite}
      - {subcommand: '*mssql*|*sqlserver*|*sql_server*', dialect: sqlserver}
      - {dialect: postgres}
    target:
      - {app: operand 1, project: --project, database: --database}
      - {connection: saved mcp, host: saved mcp, port: saved mcp, database: saved mcp, server: saved mcp}
    files:
      # A tool may change any file, unless it only looks, or its server is known to work elsewhere.
      - effect: unknown
        unless_arguments:
          - get_*|list_*|search*|read_*|find_*|describe_*|query*|fetch*|resolve_*
          - '*github*|*gitlab*|*supabase*|*neon*|*postgres*|*mysql*|*cloudflare*'
          - '*linear*|*atlassian*|*jira*|*notion*|*slack*|*sentry*|*stripe*'

rules:
  mcp.delete:
    type: command
    action: ask
    program: mcp__*
    unless_arguments: '*serena*' # its remove_project only takes a folder off a list
    message: The tool's name says that it deletes a whole project, database or other store, which cannot be undone from here.
    instead: Tell the user what it holds, and let them confirm.
    examples:
      stop: [mcp__neon__delete_project, mcp__cloudflare__r2_bucket_delete, mcp__mongodb__drop-database, mcp__forge__deleteRepo]
      pass:
        - mcp__neon__list_projects
        - mcp__github__delete_project_item
        - mcp__tracker__remove_user_from_project
        - mcp__serena__remove_project serena remove_project

  worktree.discard:
    type: command
    action: ask
    program: ExitWorktree
    arguments: [action=remove, discard_changes=true]
    message: It would delete the worktree and its branch, with any uncommitted work and any commits that are on no other branch.
    instead: Leave with the action "keep". Or leave out discard_changes, and the tool removes the worktree only if nothing is lost.
    examples:
      stop: [ExitWorktree action=remove discard_changes=true]
      pass: [ExitWorktree action=remove, ExitWorktree action=keep discard_changes=true]
