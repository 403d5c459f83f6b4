# Checked against the help of kubectl 1.34.3.
tools:
  kubectl:
    aliases: k|oc|kubecolor|microk8s.kubectl
    options: >-
      --as= --as-group= --as-uid= --cache-dir= --certificate-authority= --client-certificate= --client-key= --cluster=
      --context= --kubeconfig= --kuberc= --log-flush-frequency= -n|--namespace= --password= --profile= --profile-output=
      --request-timeout= -s|--server= --tls-server-name= --token= --user= --username= -v|--v= --vmodule=
      --disable-compression --insecure-skip-tls-verify --match-server-version --warnings-as-errors -h|--help
      -o|--output= -l|--selector= --field-selector= -f|--filename= -k|--kustomize= -R|--recursive -A|--all-namespaces
      --all --dry-run=? --force --now --wait --cascade=? --ignore-not-found --grace-period= --timeout= --raw=
      --replicas= --sort-by= -c|--container= --pod-running-timeout= -i|--stdin -t|--tty -q|--quiet
    subcommands:
      logs: -f|--follow -c|--container= --tail= --since=
      config: --raw
      patch: -p|--patch= --patch-file= --type= --subresource= --local
      run|debug: >-
        --image= --image-pull-policy= --env= --restart= --annotations= -l|--labels= --overrides= --override-type=
        --port= --field-manager= --copy-to= --custom= --set-image= --target= --rm --attach --command --privileged
      create: --docker-password= --from-literal=
    secrets: --token|--password|--docker-password|--from-literal
    runs: {subcommand: exec|run|debug|rsh, unless_options: --dry-run, operands: command, skip: 1, remote: true, env: --env}
    files:
      - {subcommand: cp|config|edit|kustomize|cluster-info, effect: unknown}
      - effect: unknown # a plugin can do anything
        unless_arguments: >-
          get|describe|logs|apply|create|delete|exec|run|debug|scale|rollout|patch|replace|set|label|annotate|expose|wait|top|events|diff|explain|auth|drain|cordon|uncordon|taint|port-forward|version
    target:
      - {subcommand: config use-context|use, switches: kubeconfig, context: operand 1}
      - {subcommand: config set current-context, switches: kubeconfig, context: operand 1}
      - {subcommand: config set-context, options: --current, switches: kubeconfig, namespace: --namespace}
      - {subcommand: project, switches: kubeconfig, namespace: operand 1} # as OpenShift's oc has it
      - config: [--kubeconfig, $KUBECONFIG, ~/.kube/config]
        context: [--context, saved kubeconfig]
        cluster: [--server, --cluster, saved kubeconfig]
        server: saved kubeconfig
        namespace: [--namespace, saved kubeconfig]
  kubectx:
    options: -c|--current -d -u|--unset -h|--help
    target: {unless_options: -d, switches: kubeconfig, context: operand 1}
  kubens:
    options: -c|--current -f|--force -h|--help
    target: {switches: kubeconfig, namespace: operand 1}

rules:
  kubectl.delete:
    type: command
    action: ask
    program: kubectl
    subcommand: delete
    unless_options: --dry-run
    # Pods, jobs and other kinds that are made again pass, if they are named or selected.
    either:
      - options: --all|--all-namespaces|--filename|--kustomize|--raw
      - arguments: '*'
    message: It would delete cluster resources that nothing makes again, with any data that they hold.
    instead: See what would go with `{command with --dry-run=client without --dry-run}`. Let the user confirm.
    examples:
      stop:
        - kubectl delete namespace shop
        - kubectl -n prod delete pvc data-postgres-0
        - kubectl --context prod delete deploy/api
        - kubectl delete pods --all
        - kubectl delete -f k8s/
        - kubectl delete ns jobs --dry-run=none
        - kubectl delete pod/db-0 pvc/data-db-0
        - kubectl delete clusters.postgresql.cnpg.io main
        - oc delete project shop
        - kubectl delete pod,pvc -l app=db
        - kubectl delete configmap job
      pass:
        - kubectl delete pod web-1
        - kubectl -n shop delete po web-1 --grace-period 0 --force
        - kubectl delete job migrate
        - kubectl delete pod,job -l app=smoke
        - kubectl delete jobs.batch/migrate Pod/web-1
        - kubectl delete namespace shop --dry-run=server
        - kubectl auth can-i delete namespace
        - kubectl delete -h

  kubectl.displace:
    type: command
    action: ask
    program: kubectl
    unless_options: --dry-run
    either:
      - {subcommand: replace, options: --force}
      - {subcommand: apply, options: --prune}
      - {subcommand: adm prune, options: --confirm} # as OpenShift's oc has it
      - {subcommand: '** drain', options: --delete-emptydir-data|--delete-local-data|--force}
    message: It would delete resources or pod data along the way.
    instead: Tell the user what would be deleted, and let them confirm. For apply and drain, --dry-run=server lists it.
    examples:
      stop: [kubectl replace --force -f db.yml, kubectl apply -f k8s --prune --all, kubectl drain node-1 --delete-emptydir-data]
      pass: [kubectl apply -f k8s, kubectl replace -f db.yml, kubectl cordon node-1, kubectl drain node-1 --force --dry-run=client]

# A kubeconfig can name a program to run, and the manifest of a secret holds its values.
read_only:
  - program: kubectl
    unless_options: --kubeconfig|--server|--token|--cache-dir|--profile*|--log*|--raw|--template|--filename|--kustomize
    either:
      - {subcommand: get, unless_options: --output}
      - {subcommand: get|describe, unless_options: '--output=*file*', unless_arguments: '*[sS][eE][cC][rR][eE][tT]*'}
      - subcommand: logs|cluster-info
        unless_arguments: dump
      - subcommand: version|explain|top|events|api-resources|api-versions
      - subcommand: config current-context|get-contexts|get-clusters
      - subcommand: rollout status|history
      - subcommand: auth can-i|whoami
    examples:
      accept:
        - kubectl get pods -A
        - kubectl -n shop get svc -o wide
        - kubectl get deploy api -o yaml
        - kubectl describe pod web-1
        - kubectl logs deploy/api --tail 100
        - kubectl config current-context
      reject:
        - kubectl get secret db -o yaml
        - kubectl get cm,Secrets -o json
        - kubectl describe secret db
        - kubectl cluster-info dump --output-directory out
        - kubectl --kubeconfig other.yml get pods
        - kubectl config view --raw
        - kubectl delete pod web-1
