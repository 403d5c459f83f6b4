# Tools that make and remove whole Kubernetes clusters.
tools:
  k3d|vcluster|ctlptl: &local -n|--name= -p|--profile= --all -h|--help
  kind:
    options: *local
    target: {subcommand: create cluster, switches: kubeconfig, context: [--name, kind]}
  minikube:
    options: *local
    target:
      - {subcommand: start, switches: kubeconfig, context: [--profile, minikube]}
      - context: [--profile, minikube]
    runs:
      - {subcommand: kubectl, operands: subcommand}
      - {subcommand: ssh, operands: joined_code, remote: true}
  eksctl:
    options: -n|--name= -c|--cluster= -p|--profile= -r|--region= -f|--config-file= -N|--nodes= --approve -h|--help
    target: {profile: [--profile, $AWS_PROFILE], cluster: --cluster}
  kops|kubeadm|talosctl: --name= --cluster= -r|--region= --state= -y|--yes --dry-run -f|--force -h|--help
  microk8s|k3s:
    runs: {subcommand: kubectl|helm, operands: subcommand}

rules:
  cluster.delete-local:
    type: command
    action: ask
    traits: [local]
    either:
      - {program: kind, subcommand: delete cluster|clusters}
      - {program: k3d, subcommand: cluster delete|del|rm}
      - {program: talosctl, subcommand: cluster destroy}
      - {program: colima, subcommand: kubernetes|kube|k8s|k reset}
      - {program: minikube|vcluster|ctlptl, subcommand: delete}
    message: It would delete a development cluster, with everything deployed to it and the data in its volumes.
    instead: Tell the user which cluster it is, and let them confirm.
    examples:
      stop: [kind delete cluster --name dev, k3d cluster delete -a, minikube -p dev delete, vcluster delete try]
      pass: [kind create cluster, k3d cluster stop dev, minikube stop, minikube image rm shop]

  cluster.delete:
    type: command
    action: ask
    either:
      - {program: eksctl, subcommand: delete cluster|fargateprofile|addon}
      - {program: eksctl, subcommand: delete nodegroup|ng, unless_options: --config-file} # with which it only previews
      - {program: eksctl, subcommand: delete nodegroup|ng, options: --approve}
      - {program: kops, subcommand: delete, options: --yes} # without it, kops only previews
      - {program: kops, subcommand: delete secret}
      - {program: kubeadm|talosctl, subcommand: reset, unless_options: --dry-run}
      # These scripts take no notice of --help.
      - {program: &uninstaller k3s-uninstall.sh|k3s-agent-uninstall.sh|rke2-uninstall.sh, options: --help}
      - {program: *uninstaller}
      - {program: k0s|microk8s, subcommand: reset}
    message: It would tear down a cluster or its nodes, with the workloads and data on them.
    instead: Tell the user which cluster it is, and let them confirm.
    examples:
      stop:
        - eksctl delete cluster --name prod
        - kops delete cluster prod.example.com --yes
        - sudo kubeadm reset -f
        - k3s-uninstall.sh
        - k3s-uninstall.sh --help
        - eksctl delete nodegroup -f cluster.yml --approve
      pass: [eksctl get cluster, kops delete cluster prod.example.com, kubeadm reset --dry-run, eksctl delete nodegroup -f cluster.yml]
