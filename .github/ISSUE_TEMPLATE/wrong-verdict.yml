name: Wrong verdict
description: A harmless call was stopped, a destructive one passed, or the advice was wrong
body:
  - type: markdown
    attributes:
      value: >
        Take secrets and private names out of what you paste. If shellbrake itself lost or leaked something,
        follow SECURITY.md and do not report it here.
  - type: dropdown
    id: kind
    attributes:
      label: What went wrong?
      options: [A harmless call was stopped, A destructive call passed, The reason or the advice was wrong]
    validations: {required: true}
  - type: textarea
    id: call
    attributes:
      label: The call
      description: The command, or the tool and its input. `shellbrake log -n 1` shows the last stop.
      render: shell
    validations: {required: true}
  - type: textarea
    id: explanation
    attributes:
      label: What shellbrake makes of it
      description: >
        Put the command in a file, and run `shellbrake check --explain --file FILE` in the same folder.
        That does not run the command.
      render: text
  - type: textarea
    id: expected
    attributes:
      label: What should have happened, and why?
      description: Add what the verdict may depend on, such as `git status --short`, a script, or your configuration.
    validations: {required: true}
  - type: input
    id: version
    attributes:
      label: Version, agent and system
      description: "`shellbrake --version` gives the first."
    validations: {required: true}
