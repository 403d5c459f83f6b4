# Checked against the command table of azure-cli 2.45.0, and the reference of its rdbms-connect extension.
tools:
  az:
    options: >-
      --subscription= -o|--output= --query= --debug --verbose --only-show-errors -h|--help
      -n|--name= -g|--resource-group= --ids= --mode= -y|--yes --dryrun --dry-run --what-if --recursive --delete-destination=
      --scripts= --exec-command= --command= --context= --node-count= --new-capacity=
      -p|--password|--admin-password= --client-secret= --account-key= --connection-string= --sas-token=
    subcommands:
      account: -s|--subscription|-n|--name=
      aks: {subcommands: {command: -c|--command=}}
      postgres|mysql: -q|--querytext= -f|--file-path= -d|--database-name= -u|--admin-user=
    secrets: --password|--client-secret|--account-key|--connection-string|--sas-token
    runs:
      - {subcommand: vm|vmss run-command invoke, code: --scripts, remote: true}
      - {subcommand: ssh vm|arc, operands: after_dashes, remote: true, in_home: true}
      - {subcommand: webapp ssh, stdin: true, remote: true}
      - {subcommand: aks command invoke, code: --command, remote: true}
      - {subcommand: container|containerapp exec, code: --exec-command|--command, remote: true}
    sql:
      - {subcommand: postgres flexible-server execute|connect, code: --querytext, file: --file-path}
      - {subcommand: mysql flexible-server execute|connect, code: --querytext, file: --file-path, dialect: mysql}
    files:
      - {arguments: download|download-batch|export|bicep, effect: unknown}
      - {unless_arguments: list|show|delete|version, effect: unknown}
    target:
      - {subcommand: account set, switches: azure, subscription: --subscription}
      - {subcommand: config set, switches: azure, group: argument defaults.group=}
      - {subcommand: configure, switches: azure, group: argument group=}
      - {subcommand: aks get-credentials, switches: kubeconfig, context: [--context, --name]}
      - config: [$AZURE_CONFIG_DIR, ~/.azure]
        subscription: [--subscription, saved azure]
        group: [--resource-group, $AZURE_DEFAULTS_GROUP, saved azure]
      - {subcommand: postgres|mysql flexible-server execute|connect, host: azure.com}
      - {subcommand: postgres|mysql flexible-server execute|connect, host: --name, database: --database-name}
  azd:
    options: -e|--environment= -C|--cwd= --force --purge -h|--help
    target: {environment: [--environment, $AZURE_ENV_NAME]}
  azcopy: --recursive --dry-run --delete-destination= --include-pattern= --exclude-pattern= -h|--help

rules:
  azure.delete:
    type: command
    action: ask
    unless_options: --dryrun|--dry-run|--what-if
    either:
      - {program: az, subcommand: '** delete|delete-batch|delete-instances|reimage', unless_after: &verbs find|list|show|create|update|set-policy|cache}
      - {program: az, subcommand: '** purge', unless_after: [*verbs, cdn|afd]}
      - {program: az, subcommand: deployment group create, options: --mode=complete, unless_options: -w} # elsewhere, -w names a workspace
      - {program: az, subcommand: 'redis|redisenterprise ** flush'}
      - {program: az, subcommand: storage message clear}
      - {program: az, subcommand: webapp config backup|snapshot restore}
      - {program: azd, subcommand: down}
    message: It would permanently delete cloud resources or the data in them.
    instead: Look at the resource, tell the user what it holds, and let them confirm.
    examples:
      stop:
        - az group delete -n shop --yes
        - az storage blob delete-batch -s uploads
        - az keyvault purge --name shop
        - az deployment group create -g shop --template-file main.bicep --mode Complete
        - az redis flush -n shop -g shop --yes
        - az storage message clear -q orders
        - azd down --force --purge
        - az ml online-endpoint delete -n api -g shop -w lab --yes
        - az afd profile delete -g shop --profile-name edge
      pass:
        - az group list
        - az group delete -h
        - az storage blob delete-batch -s uploads --dryrun
        - az keyvault set-policy -n shop --secret-permissions get delete
        - az cdn endpoint purge -n shop --content-paths /index.html
        - az deployment group create -g shop --mode Complete -w

  azure.azcopy-delete:
    type: command
    action: ask
    either:
      - {program: azcopy, subcommand: remove|rm|r, options: --recursive, unless_options: --dry-run}
      - {program: azcopy, subcommand: sync|sc|s, options: --delete-destination=true, unless_options: --dry-run}
      - {program: az, subcommand: storage remove, options: --recursive}
      - {program: az, subcommand: storage blob sync, unless_options: --delete-destination=false}
    message: It would delete many files in Azure Storage or at the destination.
    instead: List the files first, and let the user confirm. For azcopy, --dry-run does that.
    examples:
      stop:
        - azcopy rm "$URL" --recursive=true
        - azcopy sync dist "$URL" --delete-destination true
        - az storage remove -c uploads --recursive
        - az storage blob sync -c site -s dist
      pass:
        - azcopy rm "$URL" --recursive --dry-run
        - azcopy sync dist "$URL" --delete-destination=false
        - az storage blob sync -c site -s dist --delete-destination false

read_only:
  - program: az
    unless_options: --debug
    either:
      - subcommand: version
      - subcommand: account|group|resource|vm|aks|webapp|functionapp|acr list|show
    examples:
      accept: [az account show, az vm list -g shop -o table]
      reject: [az account get-access-token, az vm stop -n list, az keyvault secret show --name db]
