# Checked against the help of Docker 28.2.2 and of Compose.
tools:
  docker|podman|nerdctl:
    options: >-
      -H|--host= -c|--context|--connection= --config= -l|--log-level= -D|--debug --tls --tlsverify --tlscacert= --tlscert=
      --tlskey= --url= --namespace= -h|--help
    subcommands:
      compose: &compose
        options: >-
          -f|--file= -p|--project-name= --profile= --env-file= --project-directory= --ansi= --progress= --parallel= --dry-run
          --all-resources --compatibility -H|--host= --context= -h|--help
        subcommands:
          down: -v|--volumes|--volume -t|--timeout= --rmi= --remove-orphans
          logs: -f|--follow -n|--tail= --since= --until=
          exec|run: &run >-
            -e|--env= --env-file|--env-from-file= -u|--user= -w|--workdir= --entrypoint= --name= --index= --detach-keys=
            -v|--volume= --volumes-from= --volume-driver= --mount= --tmpfs= --storage-opt= --device= --gpus=
            -p|--publish= --expose= --network|--net= --network-alias= --add-host= -h|--hostname= --domainname= --link=
            --dns= --dns-option= --dns-search= --ip= --ip6= --mac-address= --platform= --pull= --restart= --runtime=
            -l|--label= --label-file= --annotation= -a|--attach= --cidfile= --log-driver= --log-opt= --stop-signal=
            --stop-timeout= --health-cmd= --health-interval= --health-retries= --health-timeout= --health-start-period=
            -m|--memory= --memory-swap= --memory-reservation= --shm-size= -c|--cpu-shares= --cpus= --cpuset-cpus=
            --pids-limit= --ulimit= --sysctl= --cap-add= --cap-drop= --security-opt= --group-add= --pid= --ipc= --uts=
            --userns= --cgroupns= --cgroup-parent= -i|--interactive -t|--tty -T|--no-tty|--no-TTY -d|--detach --rm --init
            --privileged --read-only -q|--quiet -P|--publish-all|--service-ports --build --no-deps --remove-orphans
      exec|run: *run
      ps: &ps -l|--latest -f|--filter= -n|--last= --format=
      container: {subcommands: {exec|run: *run, ls|list|ps: *ps}}
      login: -u|--username= -p|--password=
      system: -a|--all -f|--force --volumes --filter= --format=
      volume: -a|--all -f|--force --filter= --format= --dry-run
      service: --replicas=
    secrets: --password
    runs:
      - &container
        subcommand: exec|run
        unless_options: --dry-run
        operands: command
        skip: 1
        remote: true
        chdir: --workdir
        env: --env
        entrypoint: --entrypoint
      - {<<: *container, subcommand: compose|container exec|run}
    files: &mounts # a container can write to the folders that are mounted in it
      - {arguments: run|exec|up|start|restart|cp|build|save|export, effect: unknown}
      - {unless_arguments: ps|ls|images|logs|inspect|version|info|df|stats|top|port|pull|push|tag|rmi, effect: unknown}
    target:
      - {subcommand: context use, switches: docker, host: operand 1}
      - &engine
        config: [--config, $DOCKER_CONFIG, ~/.docker]
        host: [--context, --host, --url, $DOCKER_HOST, $DOCKER_CONTEXT, saved docker, localhost]
      - &stack
        subcommand: compose exec|run
        file: [--file, $COMPOSE_FILE]
        project: [--project-name, $COMPOSE_PROJECT_NAME]
        dotenv: --env-file
        framework: compose
      - {subcommand: exec|run, dotenv: --env-file}
      - {subcommand: exec, arguments: '*prod*|*prd*', app: operand 1} # other containers' names say nothing
  docker-compose|podman-compose:
    <<: *compose
    runs: *container
    files: *mounts
    target: [*engine, {<<: *stack, subcommand: exec|run}]
  sail:
    <<: *compose
    runs: {operands: command}

rules:
  docker.compose-down-volumes:
    type: command
    action: ask
    options: --volumes
    unless_options: --dry-run
    either:
      - {program: docker|podman|nerdctl, subcommand: compose down}
      - {program: docker-compose|podman-compose|sail, subcommand: down}
    message: It would delete the project's volumes, and with them the data of its databases.
    instead: Remove the containers and keep the data with `{command without --volumes}`. Only the user can tell whether the data may go.
    examples:
      stop:
        - docker compose down -v
        - docker compose -f dev.yml -p shop down --remove-orphans --volumes
        - docker-compose down -vt 5
        - ./vendor/bin/sail down -v
        - podman --connection build compose down -v
      pass: [docker compose down, docker compose down --rmi local, docker compose --dry-run down -v, docker-compose -v]

  docker.volume-remove:
    type: command
    action: ask
    unless_options: --dry-run
    either:
      - {program: docker|podman|nerdctl, subcommand: volume rm|remove|prune}
      - {program: podman, subcommand: kube down, options: --force}
    message: It would permanently delete volumes with the data in them.
    instead: See what they are with `{program} volume ls`. Let the user confirm.
    examples:
      stop: [docker volume rm pgdata, docker volume prune -af, docker volume ls -q | xargs docker volume rm, podman kube down --force pod.yml]
      pass: [docker volume ls, docker volume inspect pgdata, docker rm -f web, docker rmi shop, docker volume rm --help]

  docker.system-prune:
    type: command
    action: ask
    either:
      - {program: docker|podman|nerdctl, subcommand: system prune, options: --volumes|--all}
      - {program: podman, subcommand: system|machine reset}
      - {program: podman, subcommand: machine rm}
    message: It would delete the stopped containers and the unused images or volumes of every project on this machine.
    instead: See what takes the space with `{program} system df`. Pruning images or the build cache loses no data.
    examples:
      stop: [docker system prune -af --volumes, docker system prune --all, podman system reset -f, podman machine rm]
      pass: [docker system prune -f, docker image prune -f, docker builder prune -af, docker system df]

  docker.swarm-remove:
    type: command
    action: ask
    program: docker
    either:
      - subcommand: stack rm|remove|down
      - subcommand: service|secret rm|remove
      - {subcommand: swarm leave, options: -f|--force}
    message: It would take deployed services down, or delete secrets or cluster state that cannot be read back.
    instead: See what is deployed with `{program} service ls`. Let the user confirm.
    examples:
      stop: [docker stack rm shop, docker --context prod service rm api, docker swarm leave --force]
      pass: [docker stack ls, docker service update --force api, docker network rm shop_default]

# Left out: compose config, which prints the contents of env files and can write a file.
read_only:
  - unless_options: --host|--context|--config|--url|--connection
    either:
      - {program: docker|podman, subcommand: ps|images|version|info|port|diff|stats|top|logs|inspect|history}
      - {program: docker|podman, subcommand: container|image|volume|network|context ls|list|inspect}
      - {program: docker|podman, subcommand: system df}
      - {program: docker, subcommand: compose ps|ls|images|version|logs|top|port}
      - {program: docker-compose, subcommand: ps|ls|images|version|logs|top|port}
    examples:
      accept: [docker ps -a, docker image ls, docker compose -f dev.yml ps, docker system df, docker logs --tail 50 web, docker inspect web]
      reject: [docker container rm logs, docker compose config, docker compose up, 'docker -H ssh://prod ps', docker run alpine ls]
