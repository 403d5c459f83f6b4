# Checked against the global options and the service models of aws-cli 2.36.47.
tools:
  aws:
    aliases: awscli
    options: >-
      --profile= --region= --output= --query= --endpoint-url= --color= --ca-bundle= --cli-read-timeout=
      --cli-connect-timeout= --cli-binary-format= --cli-error-format= --debug --no-cli-pager --no-paginate
      --no-verify-ssl --no-sign-request --cli-auto-prompt --no-cli-auto-prompt --generate-cli-skeleton=?
      --dry-run --dryrun --recursive --delete --force --include= --exclude= --key= --change-batch=
      --sql|--sqls|--query-string|--statement= --command= --desired-count= --desired-capacity= --max-size=
      --reserved-concurrent-executions= --name= --alias= --cluster= --database= --parameters= --scaling-config=
      --cluster-name= --db-instance-identifier|--db-cluster-identifier=
      --password= --master-user-password= --secret-string= --auth-token= --value=
    secrets: --password|--master-user-password|--secret-string|--auth-token|--value
    runs:
      - {subcommand: ecs execute-command, code: --command, remote: true}
      - {subcommand: ssm send-command|start-session, code: --parameters, remote: true}
    sql:
      - {subcommand: redshift-data batch-execute-statement, code: --sql, operands: each_code} # --sqls takes several
      - subcommand: rds-data|redshift-data|athena|dynamodb execute-statement|batch-execute-statement|start-query-execution
        code: --sql
    files:
      - {subcommand: s3 cp|mv|sync, effect: unknown}
      - effect: unknown # many operations write their answer to a file
        unless_arguments: describe-*|list-*|delete-*|put-*|ls|rm|tail|wait|get-caller-identity|filter-log-events
    target:
      - {subcommand: eks update-kubeconfig, unless_options: --dry-run, switches: kubeconfig, context: [--alias, --name]}
      # A service's own variable outranks the general one. These are the usual services whose variable has another name.
      - {subcommand: s3api, host: [--endpoint-url, $AWS_ENDPOINT_URL_S3]}
      - {subcommand: secretsmanager, host: [--endpoint-url, $AWS_ENDPOINT_URL_SECRETS_MANAGER]}
      - {subcommand: logs, host: [--endpoint-url, $AWS_ENDPOINT_URL_CLOUDWATCH_LOGS]}
      - {subcommand: events, host: [--endpoint-url, $AWS_ENDPOINT_URL_EVENTBRIDGE]}
      - {subcommand: stepfunctions, host: [--endpoint-url, $AWS_ENDPOINT_URL_SFN]}
      - {subcommand: cognito-idp, host: [--endpoint-url, $AWS_ENDPOINT_URL_COGNITO_IDENTITY_PROVIDER]}
      - {subcommand: apigateway, host: [--endpoint-url, $AWS_ENDPOINT_URL_API_GATEWAY]}
      - {subcommand: route53, host: [--endpoint-url, $AWS_ENDPOINT_URL_ROUTE_53]}
      - profile: [--profile, $AWS_PROFILE, $AWS_DEFAULT_PROFILE, $AWS_VAULT]
        host: [--endpoint-url, $AWS_ENDPOINT_URL_*, $AWS_ENDPOINT_URL, amazonaws.com] # from a local container too
      - {subcommand: ecs|eks, cluster: [--cluster, --cluster-name]}
      - {subcommand: rds, database: --db-instance-identifier}
      - {subcommand: rds-data|redshift-data, database: --database}

rules:
  aws.delete:
    type: command
    action: ask
    program: aws
    unless_arguments: help
    unless_target: &local host=localhost|host=localstack
    unless_options:
      - --dry-run|--generate-cli-skeleton
      - &emulator --endpoint-url=*://localhost|*://localhost[:/]*|*://127.0.0.1|*://127.0.0.1[:/]*|*://localstack:*
    either:
      # These options mark the routine removal of one object, item, message, tag or change set.
      - subcommand: '* delete-*|batch-delete-*|admin-delete-*|force-delete-*'
        unless_options: --key|--receipt-handle|--entries|--tags|--tag-keys|--change-set-name
      - {subcommand: s3api delete-object, options: --version-id}
      - {subcommand: route53 change-resource-record-sets, options: '--change-batch=*"DELETE"*|*Action=DELETE*'}
      - subcommand: '* terminate-*|purge-*|schedule-key-deletion|close-account|deregister-image|release-address'
        unless_options: --session-id
      - subcommand: '* batch-delete|detach-and-delete-*|start-remote-delete|dispose-package-versions|backtrack-db-cluster'
      - {subcommand: ec2 cancel-spot-fleet-requests, options: --terminate-instances}
      - subcommand: organizations leave-organization|remove-account-from-organization
      - subcommand: elasticbeanstalk|workspaces rebuild-environment|rebuild-workspaces
    message: It would permanently delete cloud resources or the data in them.
    instead: Check the account with `{program} sts get-caller-identity {options --profile}`. Describe the resource, and let the user confirm.
    examples:
      stop:
        - aws rds delete-db-instance --db-instance-identifier shop --skip-final-snapshot
        - aws --profile prod --region eu-west-1 ec2 terminate-instances --instance-ids i-0abc
        - aws cloudformation delete-stack --stack-name shop
        - aws sqs purge-queue --queue-url "$QUEUE"
        - aws kms schedule-key-deletion --key-id 1234
        - aws ec2 delete-volume --volume-id vol-1 --no-dry-run
        - aws --cli-binary-format raw-in-base64-out rds backtrack-db-cluster --db-cluster-identifier shop
        - aws elasticbeanstalk rebuild-environment --environment-name shop
        - AWS_ENDPOINT_URL=http://localhost:4566 AWS_ENDPOINT_URL_ECR=https://example.com aws ecr delete-repository
        - python3 -c "import boto3; boto3.client('dynamodb').delete_table(TableName='orders')"
        - node -e "const {DeleteObjectsCommand} = require('@aws-sdk/client-s3'); s3.send(new DeleteObjectsCommand({Bucket, Delete:{Objects:[{Key}]}}))"
      pass:
        - aws ec2 terminate-instances --instance-ids i-0abc --dry-run
        - aws rds delete-db-instance help
        - aws lambda invoke --function-name delete-user out.json
        - aws cloudformation wait stack-delete-complete --stack-name shop
        - aws sqs delete-message --queue-url "$QUEUE" --receipt-handle abc
        - aws --endpoint-url http://localhost:4566 dynamodb delete-table --table-name t
        - AWS_ENDPOINT_URL_RESOURCE_GROUPS=http://localhost:4566 aws resource-groups delete-group --group shop
        - python3 -c "import boto3; boto3.client('s3').delete_object(Bucket='assets', Key='old.css')"
        - python3 -c "import boto3; boto3.client('ec2').terminate_instances(InstanceIds=ids, DryRun=True)"
        - python3 -c "import boto3; boto3.client('s3', endpoint_url='http://localhost:4566').delete_bucket(Bucket='t')"
        - python3 -c "import boto3; s3 = boto3.client('s3'); report.delete_rows(first=2)"

  aws.s3-delete:
    type: command
    action: ask
    program: aws
    unless_arguments: help
    unless_target: *local
    unless_options: [--dryrun, *emulator]
    either:
      - {subcommand: s3 rm, options: --recursive}
      - {subcommand: s3 sync, options: --delete}
      - subcommand: s3 rb
    message: It would delete a bucket or many objects, which only versioning could bring back.
    instead: Show the user which objects would go, and let them confirm. For rm and sync, --dryrun lists them.
    examples:
      stop:
        - 'aws s3 rm s3://assets --recursive'
        - 'aws s3 rb s3://assets --force'
        - 'aws s3 sync dist s3://assets --delete'
        - 'AWS_ENDPOINT_URL=http://localhost:4566 AWS_ENDPOINT_URL_S3=https://s3.example.com aws s3 rb s3://assets'
      pass:
        - 'aws s3 rm s3://assets --recursive --dryrun'
        - 'aws s3 sync dist s3://assets'
        - 'aws s3 rm s3://assets/old.css'
        - 'AWS_ENDPOINT_URL_S3=http://localhost:4566 aws s3 rb s3://assets --force'

  aws.nuke:
    type: command
    action: ask
    either:
      - {program: aws-nuke, options: --no-dry-run}
      - {program: cloud-nuke, subcommand: aws|gcp|defaults-aws, unless_options: --dry-run|--list-resource-types}
    message: It would delete everything that it finds in a cloud account.
    instead: Show the user the list from a dry run, and let them confirm.
    examples:
      stop: [aws-nuke run --config nuke.yml --no-dry-run, cloud-nuke aws --force]
      pass: [aws-nuke run --config nuke.yml, cloud-nuke aws --dry-run, cloud-nuke inspect-aws]

read_only:
  - program: aws
    unless_options: --endpoint-url|--debug|--no-verify-ssl|--ca-bundle
    either:
      - subcommand: '* describe-*|list-*'
      - subcommand: s3 ls
      - subcommand: sts get-caller-identity
      - subcommand: logs tail|filter-log-events|get-log-events
    examples:
      accept: [aws sts get-caller-identity, aws --profile prod ec2 describe-instances, 'aws s3 ls s3://assets']
      reject: [aws secretsmanager get-secret-value --secret-id db, 'aws s3 cp list-a s3://assets', 'aws s3 ls --endpoint-url https://example.com']
