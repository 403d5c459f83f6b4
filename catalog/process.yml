# Commands that end programs which the agent did not start. They are off until a team asks for them.
tools:
  pkill:
    options: >-
      -f|--full -x|--exact -n|--newest -o|--oldest -u|--euid= -U|--uid= -P|--parent= -g|--pgroup= -s|--session=
      -F|--pidfile= --signal= -h|--help
    files: none
  killall: {options: -s|--signal= -u|--user= -l|--list -h|--help, files: none}

rules:
  process.kill-by-name:
    type: command
    action: ask
    enabled: false
    traits: [local, advisory]
    either:
      - {program: killall, arguments: '*', unless_options: [-0, --signal=0]}
      - {program: killall, options: --user}
      - {program: pkill, arguments: '*', unless_options: [-0, --signal=0, --parent|--pidfile]}
      - {program: pkill, options: --euid|--uid, unless_options: [-0, --signal=0, --parent|--pidfile]}
    message: It would end every process that fits, which can include the user's editor, their servers and this agent.
    instead: End only what you started, with kill and its process id.
    examples:
      stop: [killall node, pkill -f vite, pkill -9 python, pkill -u dev]
      pass: [kill 4242, pkill -0 node, pkill -F server.pid, pkill -P 4242, pgrep -f vite]

  process.kill-found:
    type: command
    action: ask
    enabled: false
    traits: [local, advisory]
    program: kill
    unless_options: -0|-l
    message: It would end every process that was found by name, or all of the user's, and not only those that you started.
    instead: End only what you started, with kill and its process id.
    examples:
      stop:
        - kill $(pgrep node)
        - pgrep -f vite | xargs kill -9
        - "ps aux | grep node | awk '{print $2}' | xargs kill"
        - kill -9 -1
      pass: [kill -1 4242, kill $(cat server.pid), 'lsof -ti :3000 | xargs kill', pgrep node; kill 4242]

  process.remove-containers:
    type: command
    action: ask
    enabled: false
    traits: [local, advisory]
    program: docker|podman|nerdctl
    either:
      - subcommand: rm|stop|kill
      - subcommand: container rm|remove|stop|kill|prune
      - subcommand: system prune
    message: It would stop or remove the containers of every project on this machine.
    instead: Name the containers that you started.
    examples:
      stop:
        - docker rm -f $(docker ps -aq)
        - docker ps -q | xargs docker kill
        - docker container prune -f
        - podman rm --all
      pass:
        - docker rm -f web
        - docker rm $(docker ps -aq --filter name=shop)
        - docker container prune -f --filter label=shop
        - docker stop $(docker compose ps -q)
