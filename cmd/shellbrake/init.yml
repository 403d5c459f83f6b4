# shellbrake's configuration. To use a setting, remove the "#" in front of its lines.
# `shellbrake rules` shows what is in force, and `shellbrake check COMMAND` gives the verdict on a command.

# How much is stopped:
#   strict    also routine cleanups, such as deleting a build folder
#   standard  whatever destroys work
#   relaxed   only what would lose something here and now
#   undoable  only what `shellbrake undo` could not bring back
#profile: standard

# More paths that may be deleted. Build folders that git ignores, and temporary ones, are known already.
#disposable: [.scratch, generated]

# The branches onto which even --force-with-lease asks.
#protected_branches: [main, master, 'release/*']

# More names of production clusters, accounts and databases. Those with the word prod are known already.
#production: ['live-*']

# The copies that `shellbrake undo` restores from.
#undo:
#  keep: 7d
#  max_size: 5GB
#  exclude: ['*.pem']

# What `shellbrake log` keeps: stops, all or off.
#log: stops

rules:
  # Change a built-in rule. `shellbrake rules` lists their ids.
#  git.stash-drop: {action: ask}
#  guidance.gh-api: {once_per: conversation}

  # Lift one rule in some cases. `shellbrake allow CODE --always` writes such entries for you.
#  kubectl.delete:
#    except:
#      - {target: 'kind-*'}

  # Add a rule. `shellbrake rules test` runs its examples.
#  team.deploy:
#    type: command
#    action: ask
#    program: make
#    subcommand: deploy
#    message: Deploys need a person.
#    examples:
#      stop: [make deploy]
#      pass: [make test]
