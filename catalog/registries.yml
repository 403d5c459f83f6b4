# Left out: cargo yank and npm deprecate, which can be undone.
tools:
  gem|vsce|nuget|crane|gcrane|skopeo|regctl|oras|apptainer|singularity|kaggle|hf|huggingface-cli: -h|--help
  twine: # checked against the help of 6.2.0
    options: >-
      -r|--repository= --repository-url= --sign-with= -i|--identity= -u|--username= -p|--password= -c|--comment=
      --config-file= --cert= --client-cert= -h|--help
    secrets: -p

rules:
  registry.unpublish:
    type: command
    action: ask
    either:
      - {program: gem, subcommand: yank}
      - {program: vsce, subcommand: unpublish|delete-publisher}
      - {program: nuget, subcommand: delete}
      - {program: dotnet, subcommand: nuget delete}
      - {program: pod, subcommand: trunk delete}
      - {program: mix, subcommand: hex.publish, options: --revert}
      - {program: jf|jfrog, subcommand: rt del|delete|rdel|repo-delete, unless_options: --dry-run}
      - {program: anaconda, subcommand: remove, unless_options: -h}
      - {program: conan, subcommand: remove, options: -r|--remote, unless_options: --dry-run|-h}
    message: It would take a published version away from everyone who depends on it.
    instead: Publish a fixed version, or let the user confirm.
    examples:
      stop:
        - gem yank shop -v 1.2.0
        - npx @vscode/vsce unpublish acme.shop
        - dotnet nuget delete Shop 1.2.0
        - pod trunk delete Shop 1.2.0
        - jf rt del libs-release/shop/
      pass:
        - gem uninstall shop
        - cargo yank --version 1.2.0
        - dotnet nuget locals all --clear
        - jf rt del libs-release/shop/ --dry-run
        - conan remove zlib
        - anaconda remove -h

  registry.image-delete:
    type: command
    action: ask
    either:
      - {program: crane|gcrane|skopeo|apptainer|singularity, subcommand: delete}
      - {program: regctl|oras, subcommand: tag|image|manifest|blob delete|del|rm|remove}
    message: It would delete an image from the registry, and whatever is deployed from it could not start again.
    instead: Tell the user which image it is, and let them confirm.
    examples:
      stop: [crane delete ghcr.io/acme/shop:1.2, skopeo delete docker://ghcr.io/acme/shop:1.2, regctl tag rm ghcr.io/acme/shop:1.2]
      pass: [crane ls ghcr.io/acme/shop, gcrane gc gcr.io/acme/shop]

  registry.dataset-delete:
    type: command
    action: ask
    either:
      - {program: kaggle, subcommand: datasets|d|models|m|kernels|k ** delete}
      - {program: hf|huggingface-cli, subcommand: repo|repos|buckets delete}
      - {program: hf, subcommand: buckets rm|remove, options: -R|--recursive, unless_options: --dry-run}
    message: It would permanently delete a hosted data set or model with all of its versions.
    instead: Download a copy first, and let the user confirm.
    examples:
      stop: [kaggle datasets delete acme/sales -y, hf repo delete acme/model]
      pass: [kaggle datasets list, huggingface-cli delete-cache]
