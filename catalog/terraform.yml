# Checked against the help of Terraform 1.15.5 and OpenTofu 1.11.5.
tools:
  terraform|tofu|terragrunt:
    single_dash: true
    options: >-
      -chdir= -var= -var-file= -target= -target-file= -exclude= -exclude-file= -replace= -state= -state-out= -backup= -out=
      -generate-config-out= -parallelism= -lock-timeout= -backend-config= -auto-approve -destroy -refresh-only -force
      -dry-run -no-color -json -compact-warnings -or-create -all -non-interactive
      -working-dir|-terragrunt-working-dir= -h|-help
    runs: {subcommand: exec, operands: after_dashes} # only terragrunt has it
    files: {unless_arguments: version|validate|show|output|graph|list, effect: unknown}
    target:
      - {subcommand: workspace|env select|new, switches: terraform, workspace: operand 1}
      - {config: [-chdir, -working-dir], workspace: [$TF_WORKSPACE, saved terraform]}

rules:
  terraform.destroy:
    type: command
    action: ask
    either:
      - {program: terraform|tofu, subcommand: destroy}
      - {program: terraform|tofu, subcommand: apply, options: -destroy}
      - {program: terraform|tofu, subcommand: apply, arguments: '*'} # if the line has saved such a plan in the file
      - {program: terraform|tofu, subcommand: apply, max_arguments: 0, environment: 'TF_CLI_ARGS=*-destroy*|TF_CLI_ARGS_apply=*-destroy*'}
      - {program: terragrunt, subcommand: '** destroy|destroy-all'}
      - {program: terragrunt, subcommand: '** apply', arguments: -destroy}
      - {program: terragrunt, subcommand: '** apply', options: -destroy}
      - {program: cdktf, subcommand: destroy}
      - {program: terraspace, subcommand: '** down'}
    message: It would tear down real infrastructure, with the data in its databases and buckets.
    instead: List what would go with `{group} plan -destroy {options -var|-var-file|-target}`. Let the user confirm.
    examples:
      stop:
        - terraform destroy
        - terraform -chdir=infra destroy -target aws_db_instance.main -auto-approve
        - tofu apply --destroy
        - terraform plan -destroy -out=tfplan && terraform apply tfplan
        - terragrunt run-all destroy
        - terragrunt run --all -- apply -destroy
      pass:
        - terraform plan -destroy
        - terraform destroy -help
        - terraform -h destroy
        - terragrunt run --all -- plan -destroy
        - terraform plan -destroy -out=old && terraform plan -out=tfplan && terraform apply tfplan

  terraform.auto-approve:
    type: command
    action: ask
    unless_options: -refresh-only
    either:
      - {program: terraform|tofu, subcommand: apply, options: -auto-approve}
      - {program: terraform|tofu, subcommand: apply, max_arguments: 0} # if the line answers its question
      - {program: terragrunt, subcommand: '** apply|apply-all', options: -auto-approve|-non-interactive|-terragrunt-non-interactive}
      - {program: terragrunt, subcommand: '** apply', arguments: -auto-approve|--auto-approve}
      - {program: terragrunt, subcommand: '** apply', environment: TG_NON_INTERACTIVE=true|TERRAGRUNT_NON_INTERACTIVE=true}
      - {program: cdktf, subcommand: deploy|apply, options: --auto-approve}
    message: It would apply a plan that nobody has read, and a plan can replace or delete resources.
    instead: Save a plan with `{group} plan -out=tfplan {options -var|-var-file|-target}`. Show the user the plan before applying it.
    examples:
      stop:
        - terraform apply -auto-approve
        - tofu apply -var env=prod --auto-approve
        - terragrunt run-all apply --non-interactive
        - echo yes | terraform apply
      pass: [terraform apply, terraform apply tfplan, terraform apply -auto-approve=false, terraform apply -refresh-only -auto-approve]

  terraform.state:
    type: command
    action: ask
    program: terraform|tofu|terragrunt
    unless_options: -dry-run
    either:
      - subcommand: state rm|push
      - subcommand: workspace|env delete
      - subcommand: force-unlock
      - {program: terragrunt, subcommand: backend delete}
    message: It would drop, overwrite or unlock state, which is the only record of what Terraform manages.
    instead: See what the state holds with `{program} state list`. Let the user confirm. A removed block forgets a resource through a plan.
    examples:
      stop: [terraform state rm aws_s3_bucket.logs, tofu state push -force old.json, terraform workspace delete staging, terraform env delete old]
      pass: [terraform state rm -dry-run module.db, terraform state mv a.b a.c, terraform workspace select staging]

# Left out: plan and validate, which run providers, and output and show, which print secrets.
read_only:
  - program: terraform|tofu
    either:
      - subcommand: version
      - subcommand: workspace list|show
      - subcommand: state list
      - {subcommand: fmt, options: -check, unless_options: -check=0|f}
    examples:
      accept: [terraform version, terraform -chdir=infra state list, tofu fmt -check -recursive]
      reject: [terraform fmt, terraform fmt -check=false, terraform plan, terraform output -json, terraform state pull]
