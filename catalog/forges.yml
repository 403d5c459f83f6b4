tools:
  glab:
    options: -R|--repo= -y|--yes -h|--help
    subcommands:
      api: -X|--method= -f|--raw-field= -F|--field= -H|--header= --input= --hostname=
      mr|issue|repo: -w|--web -F|--output=
  hub: -X|--method= -y|--yes
  tea: -r|--repo= -l|--login= -h|--help

rules:
  glab.delete:
    type: command
    action: ask
    program: glab
    unless_options: --dry-run
    either:
      - subcommand: repo|project|release|issue|mr|variable|var|label|ci|pipeline|pipe|schedule|sched|skd delete|del|remove
      - subcommand: ssh-key|deploy-key|packages|securefile|milestone|work-items|runner delete|del|remove
      - subcommand: opentofu|container-registry state|repository|tag delete
      - {subcommand: api, options: --method=DELETE}
    message: It would delete something on GitLab that cannot be restored.
    instead: Tell the user what it is, and let them confirm.
    examples:
      stop: [glab repo delete acme/shop -y, glab release delete v1.0.0, glab api -X DELETE projects/7, glab opentofu state delete prod]
      pass: [glab mr close 7, glab alias delete co, glab ci delete --status failed --dry-run]

  forge.delete:
    type: command
    action: ask
    either:
      - {program: hub, subcommand: delete}
      - {program: hub, subcommand: release delete}
      - {program: hub, subcommand: api, options: --method=DELETE}
      - {program: tea, subcommand: repo|repos|release|releases|org|organization|organizations delete|rm}
    message: It would delete a repository, release or organisation for good.
    instead: Name to the user what would go, and let them confirm.
    examples:
      stop: [hub delete -y acme/shop, hub release delete v1.0.0, tea repos delete --name shop]
      pass: [hub pr list, tea pulls close 7]

read_only:
  - program: glab
    subcommand: mr|issue|release|ci list|diff
    unless_options: --web
    examples:
      accept: [glab mr list, glab mr diff 7]
      reject: [glab mr merge 7, glab variable list]
