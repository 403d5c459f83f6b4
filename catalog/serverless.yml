# Frameworks that deploy an application as a cloud stack. Only cdk was checked, against the help of 2.1149.0.
tools:
  cdk:
    aliases: aws-cdk
    options: >-
      -a|--app= --build= -c|--context= -p|--plugin= --profile= --region= --proxy= --ca-bundle-path= -r|--role-arn=
      -o|--output= --unstable= --telemetry-file= --action= --all -f|--force -y|--yes -h|--help
    target: {profile: [--profile, $AWS_PROFILE]}
  serverless:
    aliases: sls
    options: &stack --profile= --region= -s|--stage= --stack-name= -a|--app= -c|--config= -f|--force -y|--yes -h|--help
    target: &stage {environment: --stage, app: --stack-name, profile: [--profile, $AWS_PROFILE]}
  sam|amplify|ampx|copilot|eb|chalice|zappa: {options: *stack, target: *stage}
  sst:
    options: --stage= --config= --target= --verbose --print-logs -h|--help
    runs: {subcommand: shell|dev|bind, operands: command}
    target: {environment: [--stage, $SST_STAGE]}

rules:
  cdk.destroy:
    type: command
    action: ask
    program: cdk
    either:
      - subcommand: destroy
      - {subcommand: gc, unless_options: --action=print|tag} # older deployments need those assets to roll back
    message: It would tear down real infrastructure with the data in it, or delete the assets of earlier deployments.
    instead: See the stacks with `{program} list {options --profile|--app|--context}`. Let the user confirm.
    examples:
      stop: [cdk destroy --all --force, npx aws-cdk --profile prod destroy ShopStack, cdk gc --unstable gc]
      pass: [cdk diff, cdk synth, cdk deploy ShopStack, cdk gc --unstable gc --action print]

  serverless.remove:
    type: command
    action: ask
    either:
      - {program: serverless|sst, subcommand: remove}
      - {program: sst, subcommand: state|secret remove}
      - {program: sam|amplify|chalice, subcommand: delete}
      - {program: amplify, subcommand: env remove}
      - {program: amplify, options: --allow-destructive-graphql-schema-updates}
      - {program: ampx, subcommand: sandbox delete}
      - {program: copilot, subcommand: app|env|svc|job delete}
      - {program: eb, subcommand: terminate}
      - {program: zappa, subcommand: undeploy}
      - {program: rain, subcommand: rm|remove|del|delete}
    message: It would tear down a deployed application, with the tables, buckets and secrets that belong to it.
    instead: Name the account and the stage to the user, and let them confirm.
    examples:
      stop:
        - npx serverless remove --stage prod
        - npx sst remove
        - sam delete --stack-name shop --no-prompts
        - amplify env remove staging
        - amplify push --allow-destructive-graphql-schema-updates -y
        - copilot app delete --yes
        - eb terminate shop-prod
      pass: [sls deploy, npx sst diff, sam build, sam delete -h, serverless plugin uninstall -n offline]
