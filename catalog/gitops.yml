# Tools that deploy to Kubernetes, and can remove what they deployed.
tools:
  argocd:
    options: --server= --argocd-context= --cascade --prune --force --replace --dry-run -y|--yes -h|--help
    target: [{host: [--server, $ARGOCD_SERVER], context: --argocd-context}, {subcommand: app *, app: operand 1}]
  flux: -n|--namespace= --context= -s|--silent --dry-run -h|--help
  skaffold|tilt|kompose|ko|kapp|devspace|istioctl: -n|--namespace= -f|--filename= --dry-run -h|--help

rules:
  argocd.delete:
    type: command
    action: ask
    program: argocd
    unless_options: [--dry-run, --cascade=false]
    either:
      - subcommand: app|appset|proj delete|delete-resource
      - {subcommand: app sync|rollback, options: --prune|--force|--replace}
    message: It would delete an application's resources from the cluster, with any data that they hold.
    instead: Tell the user which resources would go, and let them confirm.
    examples:
      stop: [argocd app delete shop -y, argocd app sync shop --prune]
      pass: [argocd app sync shop, argocd app sync shop --prune --dry-run, argocd app delete shop --cascade=false]

  flux.delete:
    type: command
    action: ask
    program: flux
    unless_options: --dry-run
    either:
      - subcommand: uninstall
      - subcommand: delete kustomization|ks|helmrelease|hr|source
    message: It would remove Flux or one of its objects, which can take with it all that was deployed through it.
    instead: Suspending it keeps what it has deployed. Otherwise let the user confirm.
    examples:
      stop: [flux uninstall -s, flux -n shop delete hr postgres]
      pass: [flux uninstall --dry-run, flux reconcile kustomization apps]

  kubernetes.undeploy:
    type: command
    action: ask
    unless_options: --dry-run
    either:
      - {program: skaffold|ko, subcommand: delete}
      - {program: kapp, subcommand: delete, unless_options: --diff-run}
      - {program: tilt|kompose, subcommand: down}
      - {program: devspace, subcommand: purge}
      - {program: istioctl, subcommand: uninstall}
    message: It would delete all that the project deployed to the current cluster, volume claims included.
    instead: Tell the user which cluster it is, and let them confirm.
    examples:
      stop: [skaffold delete, tilt down, ko delete -f config/, kapp delete -a shop, istioctl uninstall --purge]
      pass: [skaffold delete --dry-run, tilt up, kompose convert, kapp delete -a shop --diff-run]
