tools:
  flyway:
    single_dash: true
    options: -h|-help
    secrets: -password
    target: {environment: -environment, connection: [-url, $FLYWAY_URL]}
  liquibase:
    ignore_case: true
    options: --url= --username= --password= --changelog-file= --defaults-file= --sql= --sql-file|--sqlFile= --force -h|--help
    secrets: --password
    sql: {subcommand: execute-sql|executeSql, code: --sql, file: --sql-file}
    target: {connection: [--url, $LIQUIBASE_COMMAND_URL]}
  mvn|mvnw|mvnd:
    single_dash: true
    options: -pl|-projects= -f|-file= -h|-help
    target: [{connection: [-Dflyway.url, -Dliquibase.url]}, {arguments: test|verify, variables: tests}]
  gradle|gradlew:
    options: -x|--exclude-task= -p|--project-dir= --task= --tests= -m|--dry-run -h|--help
    target: {arguments: 'test|check|*:test|*Test', variables: tests}

rules:
  flyway.clean:
    type: command
    action: ask
    traits: [within-database]
    either:
      - {program: flyway, arguments: clean, unless_arguments: help}
      - {program: mvn|mvnw|mvnd, arguments: 'flyway:clean|*:flyway-maven-plugin*:clean'}
      - {program: gradle|gradlew, arguments: 'flywayClean|*:flywayClean', unless_options: --dry-run}
    message: It would drop every table in the configured schemas, with all of their data.
    instead: See where things stand with Flyway's info command, and fix the history with its repair command, or let the user confirm.
    examples:
      stop: [flyway -cleanDisabled=false clean migrate, './mvnw flyway:clean flyway:migrate', './gradlew :api:flywayClean']
      pass: [flyway migrate, 'mvn clean flyway:migrate', ./gradlew clean flywayMigrate, ./gradlew flywayClean --dry-run]

  liquibase.drop-all:
    type: command
    action: ask
    traits: [within-database]
    either:
      - {program: liquibase, subcommand: drop-all|dropAll}
      - {program: mvn|mvnw|mvnd, arguments: 'liquibase:dropAll|*:liquibase-maven-plugin*:dropAll'}
      - {program: mvn|mvnw|mvnd, arguments: 'liquibase:update*|*:liquibase-maven-plugin*:update*', options: -Dliquibase.dropFirst}
      - {program: gradle|gradlew, arguments: 'dropAll|*:dropAll|*liquibaseDropAll', unless_options: --dry-run}
    message: It would drop every table in the database, with all of its data.
    instead: See where things stand with Liquibase's status command, and undo only what is wrong, or let the user confirm.
    examples:
      stop:
        - liquibase drop-all --force
        - 'mvn liquibase:dropAll'
        - ./gradlew dropAll
        - 'mvn liquibase:update -Dliquibase.dropFirst=true'
        - 'mvn org.liquibase:liquibase-maven-plugin:4.29.0:dropAll'
      pass: [liquibase update, liquibase rollback-count 1, 'mvn liquibase:update']
