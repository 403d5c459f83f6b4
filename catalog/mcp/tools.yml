# What the input of an MCP server's tool holds. CONTRIBUTING.md explains the keys. The first entry that fits is used.
# Names of servers, tools and fields are written in snake case, whatever the server's own spelling.
# People name their servers as they like, so `server` is given only where a tool's name could mean something else.

# Claude Code's own tools. The rule worktree.discard is about the first, and the others' `command` is not for a shell.
- tool: exit_worktree
  command: ExitWorktree action={action} discard_changes={discard_changes}
- {tool: skill|slash_command}

# Supabase. Checked against @supabase/mcp-server-supabase 0.13.0.
- {tool: execute_sql|apply_migration, sql: query|sql}
- {tool: delete_branch, server: '*supabase*', command: 'supabase branches delete {branch_id}'}
- {tool: reset_branch, when: {branch_id: '*'}, command: supabase db reset --linked}
- {tool: query_logs}

# Neon. Checked against the schemas in neondatabase/mcp-server-neon at 09bd7e2.
- {tool: run_sql|run_sql_transaction, sql: sql|sql_statements}
- {tool: explain_sql_statement, unless: {analyze: 'false'}, sql: sql} # ANALYZE, the default, runs the statement
- {tool: prepare_database_migration} # it works on a temporary copy
- {tool: complete_database_migration, when: {apply_changes: 'false'}}
- {tool: complete_database_migration, sql: migration_sql}
- {tool: delete_branch, when: {project_id: '*', branch_id: '*'}, command: 'neonctl branches delete {branch_id}'}
- tool: reset_from_parent
  command: neonctl branches reset {branch_id_or_name} --parent --preserve-under-name={preserve_under_name}

# Cloudflare. Checked against @cloudflare/mcp-server-cloudflare 0.2.0, and the tool list of the hosted bindings server.
- {tool: d1_database_query|d1_query, sql: sql|query}
- {tool: worker_delete, command: 'wrangler delete {name}'}
- {tool: queue_delete, server: '*cloudflare*', command: 'wrangler queues delete {queue_id}'}
- {tool: secret_delete, server: '*cloudflare*', command: 'wrangler secret delete {secret_name}'}
- {tool: hyperdrive_config_delete, command: 'wrangler hyperdrive delete {hyperdrive_id}'}

# MongoDB. Checked against mongodb-mcp-server 3.3.0. A filter that is empty or missing selects every document.
- {tool: delete_many, when: {collection: '*', filter: '{?*}'}, statement: DELETE FROM documents WHERE id = $1}
- {tool: delete_many, when: {collection: '*'}, statement: DELETE FROM documents}
- {tool: update_many, when: {collection: '*', filter: '{?*}'}, statement: UPDATE documents SET a = $1 WHERE id = $2}
- {tool: update_many, when: {collection: '*'}, statement: UPDATE documents SET a = $1}
- {tool: rename_collection, when: {drop_target: 'true'}, statement: DROP TABLE target}
- {tool: atlas_local_delete_deployment, command: 'atlas deployments delete {deployment_name}'}

# Kubernetes. Checked against mcp-server-kubernetes 4.1.7.
- tool: kubectl_delete
  when: {manifest: '?*'}
  command: kubectl delete -f - --namespace={namespace} --context={context}
- tool: kubectl_delete
  command: >-
    kubectl delete {resource_type} {name} --selector={label_selector} --filename={filename}
    --all-namespaces={all_namespaces} --namespace={namespace} --context={context}
- tool: kubectl_generic
  command: >-
    kubectl --namespace={namespace} --context={context} {command} {sub_command} {resource_type} {name}
    --all-namespaces={all_namespaces} {flags} {args}
- tool: kubectl_scale
  command: kubectl scale deployment {name} --replicas={replicas} --namespace={namespace} --context={context}
- tool: exec_in_pod
  command: kubectl exec {name} --namespace={namespace} --context={context} -- {command}
- tool: uninstall_helm_chart|helm_uninstall
  command: helm uninstall {name} --namespace={namespace} --kube-context={context}

# The other common server for Kubernetes, containers/kubernetes-mcp-server. The first two are from its README.
- {tool: resources_delete, command: 'kubectl delete {kind} {name} --namespace={namespace} --context={context}'}
- tool: resources_scale
  command: kubectl scale {kind} {name} --replicas={scale} --namespace={namespace} --context={context}
- {tool: pods_delete, command: 'kubectl delete pod {name} --namespace={namespace} --context={context}'}
- {tool: pods_exec, command: 'kubectl exec {name} --namespace={namespace} --context={context} -- {command}'}

# Servers that stand in front of one program.
- {tool: call_aws, shell: cli_command}
- {tool: run_gcloud_command, when: {args: '?*'}, command: 'gcloud {args}'}
- {tool: execute_terraform_command|execute_terragrunt_command, command: 'terraform {command} -auto-approve'}
- {tool: migrate_reset, server: '*prisma*', command: prisma migrate reset}
- {tool: execute_code, server: ide|*jupyter*, when: {code: '?*'}, command: 'python -c {code}'}
- {tool: '*write*cypher', command: 'cypher-shell {query}'}

# Git. Checked against @cyanheads/git-mcp-server 2.15.3.
- {tool: git_push|git_clean, when: {dry_run: 'true'}}
- {tool: git_reset, when: {mode: hard|merge}, command: 'git reset --{mode} {target}', directory: &repo path|repo_path}
- {tool: git_push, when: {delete: 'true'}, command: 'git push --delete origin {branch}', directory: *repo}
- {tool: git_push, when: {force: 'true'}, command: git push --force, directory: *repo}
- tool: git_push
  when: {force_with_lease: 'true'}
  command: git push --force-with-lease origin {branch} {remote_branch}
  directory: *repo
- {tool: git_clean, when: {force: 'true', ignored: 'true'}, command: git clean -fdx, directory: *repo}
- {tool: git_clean, when: {force: 'true'}, command: git clean -fd, directory: *repo}
- {tool: git_checkout, when: {paths: '["*'}, command: 'git checkout {target} -- {paths}', directory: *repo}
- {tool: git_checkout, when: {force: 'true'}, command: 'git checkout --force {target}', directory: *repo}
- {tool: git_branch, when: {mode: delete, force: 'true'}, command: 'git branch -D {branch_name}', directory: *repo}
- {tool: git_stash, when: {mode: drop|clear}, command: 'git stash {mode} {stash_ref}', directory: *repo}
- tool: git_worktree
  when: {mode: remove, force: 'true'}
  command: git worktree remove --force {worktree_path}
  directory: *repo

# Desktop Commander's processes. Checked against @wonderwhy-er/desktop-commander 0.2.52.
- {tool: start_process, when: {shell: '*powershell*|*pwsh*'}, command: 'pwsh -Command {command}'}
- {tool: start_process, when: {shell: 'cmd|*cmd.exe'}, command: 'cmd /c {command}'}
- {tool: start_process, shell: command}
- {tool: interact_with_process, shell: input}

# A file in a hosted repository is not on this machine, and its history keeps it. So GitHub's delete_file is text.
- {tool: '*file*', when: {owner: '*', repo: '*'}}
- tool: '*file*'
  server: ['*github*|*gitlab*|*bitbucket*|*drive*|*dropbox*', '*s3*|*ssh*|*remote*|*sandbox*|*e2b*']

# Files. Checked against @modelcontextprotocol/server-filesystem 2026.8.31 and Desktop Commander; the other
# spellings are for servers like them.
- {tool: edit_file, when: {dry_run: 'true'}}
- {tool: read_file|read_text_file|read_media_file|read_multiple_files, reads: &path path|paths|file_path|relative_path}
- {tool: start_search, when: {search_type: content}, searches: path}
- {tool: write_file, server: '*commander*', when: {mode: append}, edits: *path, content: content} # others ignore mode
- {tool: write_file|create_file|create_text_file|create_new_file|save_file, writes: *path, content: content|text}
- {tool: write_pdf, when: {output_path: '?*'}, writes: output_path}
- {tool: write_pdf, writes: path}
- tool: [edit_file|edit_block|append_file, replace_content|replace_regex|replace_symbol_body|insert_*_symbol,
         delete_lines|replace_lines|insert_at_line]
  edits: *path
  content: edits|old_string|new_string|old_text|new_text|content|body|repl
- {tool: move_file|rename_file, moves: source|source_path, to: destination|destination_path}
- {tool: delete_file|delete_files|remove_file, deletes: *path}
- tool: delete_directory|remove_directory|delete_folder
  when: {path: '?*', recursive: 'true'}
  command: rm -r -- {path}

# Any other server. First the tools that only look at code, or keep it. A field such as dry_run excuses nothing,
# since a server ignores the fields that it does not know.
- tool: [search*|*_search|*docs*|explain*|validate*|lint*|format*|parse*|analyze*|translate*|convert*, '*dry_run*']
  unless: {analyze: 'true'}
- tool: save*|remember*|suggest*|*issue*|*comment*|*memory*|*note|*notes|*snippet*
- {tool: '*query*', server: '*chroma*|*vector*|*lance*', unless: {sql: '?*'}}

# A field called query holds SQL only if a name says so, or if it starts like no question does. This covers the
# reference servers for Postgres (query) and SQLite (write_query, create_table), and DBHub.
- tool: '*sql*|execute_query|run_query|*write_query|read_query'
  sql: &sql 'sql|sql_*|*_sql|query|queries|statement|statements'
- server:
    - '*sql*|*postgres*|pg|pg_*|*_pg|*db|db_*|*_db_*|*database*'
    - '*snowflake*|*bigquery*|*clickhouse*|*turso*|*oracle*'
  tool: &runs query|*_query|exec*|*_exec*|run*|*_run|*transaction|*migration|create_table|alter_table
  sql: *sql
- {tool: *runs, when: {query: 'drop table *|drop database *|drop schema *|truncate table *|delete from *'}, sql: query}
- {tool: '*', sql: sql|sql_query|sql_statement|sql_statements}

- {tool: '*', server: &redis '*redis*|*valkey*', when: {command: 'flushall*'}, command: redis-cli FLUSHALL}
- {tool: '*', server: *redis, when: {command: 'flushdb*'}, command: redis-cli FLUSHDB}
- {tool: flushall|flush_all|flushdb|flush_db, server: *redis, command: redis-cli FLUSHDB}
- {tool: '*', server: *redis}
- tool: '*'
  server: '*ssh*|*remote*|*docker*|*container*|*sandbox*|*e2b*'
  when: {command|cmd: '?*'}
  command: ssh elsewhere {command|cmd}
- tool: '*'
  shell: command|commands|cmd|command_line
  directory: cwd|directory|workdir|working_dir|working_directory
