# Checked against the help of helm 4.2.0.
tools:
  helm:
    options: >-
      --burst-limit= --color|--colour= --content-cache= --kube-apiserver= --kube-as-group= --kube-as-user= --kube-ca-file=
      --kube-context= --kube-tls-server-name= --kube-token= --kubeconfig= -n|--namespace= --qps= --registry-config=
      --repository-cache= --repository-config= --kube-insecure-skip-tls-verify --debug -h|--help
      --dry-run=? --timeout= -o|--output= -f|--values= --set= --password= --cascade= --description=
    subcommands:
      registry: -p|--password=
    secrets: --kube-token|--password
    files:
      - {options: --dependency-update|--post-renderer|--output-dir, effect: unknown}
      - {unless_arguments: list|ls|status|history|get|install|upgrade|rollback|uninstall|template|lint|version, effect: unknown}
    target:
      config: [--kubeconfig, $KUBECONFIG, ~/.kube/config]
      context: [--kube-context, $HELM_KUBECONTEXT, saved kubeconfig]
      cluster: [--kube-apiserver, $HELM_KUBEAPISERVER, saved kubeconfig]
      server: saved kubeconfig
      namespace: [--namespace, $HELM_NAMESPACE, saved kubeconfig]
  helmfile:
    options: -f|--file= -e|--environment= -l|--selector= -n|--namespace= --kube-context= --state-values-set= -h|--help
    # Its own file can name a context, so that of the kubeconfig may not be the one.
    target: {environment: [--environment, $HELMFILE_ENVIRONMENT], context: --kube-context, namespace: --namespace}

rules:
  helm.uninstall:
    type: command
    action: ask
    either:
      - {program: helm, subcommand: uninstall|un|delete|del, unless_options: --dry-run}
      - {program: helmfile, subcommand: destroy|delete}
    message: It would remove a release with its resources and history, which can include its volumes.
    instead: See what is installed with `{program} list {options --namespace|--kube-context|--kubeconfig}`. Change the release in place, or let the user confirm.
    examples:
      stop: [helm uninstall shop, helm -n prod delete postgres, helmfile -e prod destroy]
      pass: [helm uninstall shop --dry-run, helm repo remove bitnami, helm plugin uninstall diff, helmfile diff]

read_only:
  - program: helm
    unless_options: --kubeconfig|--kube-apiserver|--kube-token
    either:
      - subcommand: list|ls|history|version
      - subcommand: repo|plugin list|ls
      - subcommand: search repo
    examples:
      accept: [helm list -A, helm -n shop history api, helm repo list]
      reject: [helm get values api, helm status api, helm repo update, helm template . --post-renderer ./run]
