tools:
  dotnet|dotnet-ef:
    options: -p|--project= -s|--startup-project= -c|--context= --connection= --configuration= -f|--force --dry-run -h|--help
      --framework= -r|--runtime= --msbuildprojectextensionspath= --no-build -v|--verbose
    subcommands: {nuget: -k|--api-key=}
    secrets: -k
    runs: {subcommand: tool run, operands: command}
    target:
      - {subcommand: test, variables: tests}
      - arguments: database
        environment: [argument --environment=, $ASPNETCORE_ENVIRONMENT, $DOTNET_ENVIRONMENT] # the app's own options follow `--`
        connection: --connection

rules:
  dotnet.database-drop:
    type: command
    action: ask
    traits: [within-database]
    unless_options: --dry-run
    either:
      - {program: dotnet, subcommand: ef database drop}
      - {program: dotnet, subcommand: ef database update 0}
      - {program: dotnet-ef, subcommand: database drop}
      - {program: dotnet-ef, subcommand: database update 0}
    message: It would drop the database or every table in it, with all of their data.
    instead: Apply what is new with database update and no migration named, or let the user confirm.
    examples:
      stop: [dotnet ef database drop --force, dotnet ef database update 0 -p src/Data, dotnet-ef database drop]
      pass: [dotnet ef database update, dotnet ef database drop --dry-run, dotnet ef migrations remove, dotnet clean]
