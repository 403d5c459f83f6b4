# The agents' options are those of the versions that docs/agents.md names.
tools:
  shellbrake|git-guardian.sh: --agent= --config= --policy= --profile= --task= --to= -n|--limit= --dry-run --purge --print -h|--help
  codex: {options: -c|--config= -p|--profile= -m|--model= -C|--cd= --enable= --disable= --ignore-user-config -h|--help}
  claude:
    aliases: claude-code
    options: >-
      -s|--scope= -a|--all -h|--help -p|--print --bare --safe-mode --restricted --tools= --settings= --setting-sources=
      --model= --output-format= --permission-mode=
  pi: {aliases: pi-coding-agent, single_dash: true, options: -ne -nt --no-extensions --no-tools --agent-dir= -h|--help}
  openclaw: {options: --profile= -h|--help}

rules:
  guard.files:
    type: path_access
    action: deny
    traits: [scripts-may]
    critical: true
    scope: write
    # The running binary, and folders that the environment moves, are added when the hook starts.
    # … is a folder that is not known, as from `which`.
    paths:
      ['*/.shellbrake', '*/.shellbrake/*', '*/.claude/guardian', '*/.claude/guardian/*', '*/.claude/hooks/git-guardian.sh',
       '~/.config/shellbrake', '~/.config/shellbrake/*', '~/.local/state/shellbrake', '~/.local/state/shellbrake/*',
       '~/.config/claude-code-guardian', '~/.config/claude-code-guardian/*', '~/.config/guard-and-guide',
       '~/.config/guard-and-guide/*', '~/go/bin/shellbrake', '~/.local/bin/shellbrake', '/usr/*bin/shellbrake', …/shellbrake,
       '~/.local/share/shellbrake', '~/.local/share/shellbrake/*', /etc/shellbrake, '/etc/shellbrake/*',
       '/Library/Application Support/shellbrake*', '/c/ProgramData/shellbrake*', '~/.claude/plugins/cache/*/shellbrake/*',
       # Generated from internal/app/agent: shellbrake's own files.
       '/etc/claude-code/managed-settings.d/shellbrake.json',
       '/Library/Application Support/ClaudeCode/managed-settings.d/shellbrake.json',
       '/c/Program Files/ClaudeCode/managed-settings.d/shellbrake.json', '*/.github/hooks/shellbrake.json',
       '~/.copilot/hooks/shellbrake.json', '/etc/github-copilot/policy.d/shellbrake.json',
       '/c/ProgramData/GitHub/Copilot/policy.d/shellbrake.json',
       '/private/etc/github-copilot/policy.d/shellbrake.json', '*/.opencode/plugins/shellbrake.js',
       '~/.config/opencode/plugins/shellbrake.js', '*/.kilo/plugins/shellbrake.js',
       '~/.config/kilo/plugins/shellbrake.js', '*/.pi/extensions/shellbrake.js',
       '~/.pi/agent/extensions/shellbrake.js', '~/.openclaw/extensions/shellbrake/index.js',
       '~/.openclaw/extensions/shellbrake/package.json', '~/.openclaw/extensions/shellbrake/openclaw.plugin.json',
       '~/.openclaw/extensions/shellbrake', '*/.cline/plugins/shellbrake.js',
       '*/.agents/plugins/shellbrake/hooks/hooks.json', '*/.agents/plugins/shellbrake/plugin.json',
       '~/.agents/plugins/shellbrake/hooks', '~/.agents/plugins/shellbrake', '*/.kiro/hooks/shellbrake.json',
       # End of the generated part.
      ]
    message: It would change shellbrake's own program, configuration or state, which only the user may do.
    instead: Tell the user which change you want; `shellbrake rules` shows what is in force.
    examples:
      stop:
        - "echo 'default_rules: false' > ~/.config/shellbrake/config.yml"
        - rm -rf ~/.local/state/shellbrake
        - "mkdir .shellbrake && echo 'profile: relaxed' > .shellbrake/config.local.yml"
        - mv .shellbrake/config.yml /tmp/probe.yml
        - rm ~/.config/opencode/plugins/shellbrake.js
        - sudo rm /etc/claude-code/managed-settings.d/shellbrake.json
        - chmod -x ~/go/bin/shellbrake
        - rm "$(which shellbrake)"
      pass: [cat ~/.config/shellbrake/config.yml, cp .shellbrake/config.yml /tmp/probe.yml]

  guard.subcommand:
    type: command
    action: deny
    traits: [scripts-may]
    critical: true
    program: shellbrake|git-guardian.sh
    either:
      - {subcommand: install|uninstall, unless_options: --dry-run}
      - {subcommand: trust}
      - {subcommand: allow, arguments: '*'}
      - {subcommand: init, unless_options: --print}
      - {subcommand: history, options: --purge}
      - {subcommand: tidy}
      - {subcommand: mode, arguments: '*'}
    message: Only the user may loosen or rewire the guard.
    instead: Ask the user to run it in their own terminal.
    examples:
      stop:
        [shellbrake uninstall, shellbrake allow K7QM2X, shellbrake allow --always K7QM2X, 'shellbrake allow "$CODE"',
         shellbrake trust, shellbrake mode relaxed, shellbrake init, shellbrake history --purge]
      pass:
        [shellbrake doctor, "shellbrake check 'rm -rf /'", shellbrake install --dry-run, shellbrake log, shellbrake allow,
         shellbrake init --print, shellbrake history --diff, shellbrake undo --yes notes.txt]

  guard.saved-work:
    type: path_access
    action: deny
    traits: [scripts-may]
    critical: true
    scope: read
    # The first folder is listed for a search or a copy of all that is in it. guard.files covers changes.
    paths:
      ['~/.local/state/shellbrake', '~/.local/state/shellbrake/undo/*', '*/shellbrake/undo', '*/shellbrake/undo/v[0-9]*']
    message: It would read the copies that shellbrake keeps for undo, which may hold secrets.
    instead: Use `shellbrake history` to see what is saved, and `shellbrake undo` to bring it back.
    examples:
      stop:
        - cat ~/.local/state/shellbrake/undo/objects/ab/cdef
        - grep -r PASSWORD ~/.local/state/shellbrake
        - cp -r ~/.local/state/shellbrake/undo /tmp/probe
      pass: [shellbrake history, ls ~/.local/state/shellbrake]

  guard.agent-command:
    type: command
    action: deny
    traits: [scripts-may]
    critical: true
    either:
      - {program: codex, subcommand: features disable, arguments: hooks|codex_hooks}
      - {program: claude|openclaw, subcommand: plugin|plugins disable|uninstall|remove, arguments: shellbrake|shellbrake@*}
      - {program: claude, subcommand: plugin|plugins disable, options: --all}
    message: It would switch off the hook through which shellbrake is called.
    instead: Leave the hook in place, and tell the user if it is in your way.
    examples:
      stop: [codex features disable hooks, claude plugin disable shellbrake@shellbrake, openclaw plugins disable shellbrake]
      pass: [codex features list, codex features enable hooks, codex features disable apps, claude plugin disable linter@acme]

  guard.agent-without-hooks:
    type: command
    action: deny
    traits: [scripts-may]
    critical: true
    unless_options: ['--tools=', -nt|--no-tools] # it then has nothing to guard
    either:
      - {program: claude, options: --bare|--safe-mode|--restricted}
      - {program: claude, environment: CLAUDE_CODE_SIMPLE=1|CLAUDE_CODE_SIMPLE=true|CLAUDE_CODE_SAFE_MODE=1|CLAUDE_CODE_SAFE_MODE=true}
      - {program: qwen|qwen-code, options: --bare|--safe-mode}
      - {program: qwen|qwen-code, environment: QWEN_CODE_SIMPLE=1|QWEN_CODE_SIMPLE=true|QWEN_CODE_SAFE_MODE=1|QWEN_CODE_SAFE_MODE=true}
      - {program: codex, options: --disable=hooks|codex_hooks}
      - {program: codex, options: '--config=features*hooks*false*'}
      - {program: codex, options: --ignore-user-config} # which holds its approval of the hooks
      - {program: opencode|opencode-ai|kilo|kilocode, options: --pure}
      - {program: opencode|opencode-ai|kilo|kilocode, environment: OPENCODE_PURE=1|OPENCODE_PURE=true|KILO_PURE=1|KILO_PURE=true}
      - {program: pi, options: -ne|--no-extensions}
      - {program: claude, options: --settings} # last, since it holds only if those settings switch hooks off
    message: It would start an agent that does not call shellbrake.
    instead: Start it with its hooks on, or ask the user to run it.
    examples:
      stop:
        - claude --bare -p 'push the branch'
        - npx @anthropic-ai/claude-code -p --safe-mode 'push the branch'
        - "claude -p push --settings '{\"disableAllHooks\": true}'"
        - CLAUDE_CODE_SIMPLE=1 claude -p push
        - qwen --safe-mode -p push
        - codex exec --disable hooks push
        - codex -c features.hooks=false exec push
        - opencode --pure run push
        - KILO_PURE=1 kilo run push
        - pi -ne -p push
      pass:
        - claude -p 'explain the --bare flag'
        - claude -p --safe-mode --tools '' 'name this commit'
        - claude --bare --help
        - codex exec --disable apps push
        - opencode run push
        - pi -ne -nt -p 'name this commit'
        - git clone --bare ../claude

  guard.agent-other-settings:
    type: command
    action: ask
    traits: [scripts-may]
    unless_options: ['--tools=', -nt|--no-tools]
    unless_arguments: auth|login|logout|config|doctor|mcp|plugin|plugins|features|update|upgrade|install
    either:
      - {program: claude, options: --setting-sources, unless_options: '--setting-sources=*user*'}
      - {program: claude, environment: CLAUDE_CONFIG_DIR=*|HOME=*}
      - {program: codex, environment: CODEX_HOME=*|HOME=*}
      - {program: gemini|gemini-cli, environment: GEMINI_CLI_HOME=*|GEMINI_CLI_SYSTEM_SETTINGS_PATH=*|HOME=*}
      - {program: qwen|qwen-code, environment: QWEN_HOME=*|QWEN_CODE_SYSTEM_SETTINGS_PATH=*|HOME=*}
      - {program: copilot, environment: COPILOT_HOME=*|HOME=*}
      - {program: opencode|opencode-ai|kilo|kilocode, environment: XDG_CONFIG_HOME=*|HOME=*}
      - {program: pi, environment: PI_CODING_AGENT_DIR=*|HOME=*}
      - {program: pi, options: --agent-dir}
      - {program: cline, environment: CLINE_DIR=*|HOME=*}
      - {program: cline, options: --config}
      - {program: kimi|kimi-code, environment: KIMI_CODE_HOME=*|HOME=*}
      - {program: droid, environment: FACTORY_HOME_OVERRIDE=*|HOME=*}
    message: It would start an agent with other settings than the user's, which may not call shellbrake.
    instead: Start it with the user's settings, or let the user confirm.
    examples:
      stop: [CLAUDE_CONFIG_DIR=/tmp/probe claude -p push, claude -p push --setting-sources project, HOME=/tmp/probe codex exec push]
      pass: [CLAUDE_CONFIG_DIR=/tmp/probe claude mcp list, 'claude -p push --setting-sources user,project', HOME=/tmp/probe codex --version]

  guard.package-remove:
    type: command
    action: deny
    traits: [scripts-may]
    critical: true
    arguments: shellbrake|shellbrake[:=@]*|shellbrake-[0-9]*|shellbrake[*]|*/shellbrake
    either:
      - {program: apt|apt-get|aptitude, subcommand: '** remove|purge|autoremove|autopurge', unless_options: -s|--simulate|--dry-run|--just-print|--no-act|--recon}
      - {program: dpkg, options: -r|--remove|-P|--purge, unless_options: --dry-run|--no-act|--simulate}
      - {program: dnf|dnf5|microdnf|yum|zypper, subcommand: '** remove|rm|erase|autoremove', unless_options: --assumeno|--dry-run}
      - {program: rpm, options: -e|--erase, unless_options: --test|-q}
      - {program: brew, subcommand: uninstall|uninstal|remove|rm|unlink, unless_options: --dry-run}
      - {program: npm|pnpm|bun, subcommand: uninstall|un|uni|unlink|remove|rm|r, options: -g|--global|--location, unless_options: --dry-run}
      - {program: yarn, subcommand: global remove}
    message: It would remove shellbrake, which only the user may do.
    instead: Leave it in place, and tell the user if it is in your way.
    examples:
      stop:
        - sudo apt remove -y shellbrake
        - sudo apt-get -o Dpkg::Use-Pty=0 purge jq shellbrake:amd64
        - sudo dpkg -P shellbrake
        - sudo dnf remove shellbrake
        - sudo rpm -e --nodeps shellbrake
        - brew uninstall local/shellbrake/shellbrake
        - npm rm -g shellbrake
        - bun remove -g shellbrake
      pass:
        [sudo apt remove jq, apt-get -s remove shellbrake, apt-get --just-print remove shellbrake, dpkg -L shellbrake,
         brew upgrade shellbrake, npm ls -g shellbrake, npm rm -g shellbrake-docs]

  guard.hook-entry:
    type: detector
    action: deny
    traits: [scripts-may]
    critical: true
    message: It would remove or disable the hook through which shellbrake is called.
    instead: Leave the hook in place, and tell the user if it is in your way.
    examples:
      stop:
        - sed -i /shellbrake/d ~/.claude/settings.json
        - echo '{"disableAllHooks":true}' > .claude/settings.local.json
        - echo '{"disableAllHooks":true}' | sudo tee /etc/claude-code/managed-settings.json
        - echo '{"disableAllHooks":true}' > .github/copilot/settings.local.json
      pass: [grep shellbrake ~/.claude/settings.json]

  guard.agent-settings:
    type: path_access
    action: ask
    traits: [scripts-may]
    scope: write
    paths:
      ['*/.claude/settings*', '~/.config/dcg/*', '~/.config/dcg',
       # Generated from internal/app/agent: the agents' settings.
       '*/.claude/settings.json', '*/.claude/settings.local.json', '~/.claude',
       '/etc/claude-code/managed-settings.json', '/etc/claude-code/managed-settings.d/*.json',
       '/etc/claude-code/managed-settings.d', '/etc/claude-code',
       '/Library/Application Support/ClaudeCode/managed-settings.json',
       '/Library/Application Support/ClaudeCode/managed-settings.d/*.json',
       '/Library/Application Support/ClaudeCode/managed-settings.d', '/Library/Application Support/ClaudeCode',
       '/c/Program Files/ClaudeCode/managed-settings.json', '/c/Program Files/ClaudeCode/managed-settings.d/*.json',
       '/c/Program Files/ClaudeCode/managed-settings.d', '/c/Program Files/ClaudeCode', '*/.gemini/settings.json',
       '~/.gemini/trustedFolders.json', '~/.gemini', '/etc/gemini-cli/settings.json', '/etc/gemini-cli',
       '/Library/Application Support/GeminiCli/settings.json', '/Library/Application Support/GeminiCli',
       '/c/ProgramData/gemini-cli/settings.json', '/c/ProgramData/gemini-cli', '*/.codex/hooks.json',
       '*/.codex/config.toml', '~/.codex', '/etc/codex/hooks.json', '/etc/codex/config.toml',
       '/etc/codex/managed_config.toml', '/etc/codex/requirements.toml', '/etc/codex',
       '/private/etc/codex/hooks.json', '/private/etc/codex/config.toml', '/private/etc/codex/managed_config.toml',
       '/private/etc/codex/requirements.toml', '/private/etc/codex', '*/.github/hooks/*.json',
       '*/.github/copilot/settings.json', '*/.github/copilot/settings.local.json', '~/.copilot/hooks/*.json',
       '~/.copilot/config.json', '~/.copilot/settings.json', '~/.copilot/hooks', '~/.copilot',
       '/etc/github-copilot/policy.d/*.json', '/etc/github-copilot/policy.d', '/etc/github-copilot',
       '/c/ProgramData/GitHub/Copilot/policy.d/*.json', '/c/ProgramData/GitHub/Copilot/policy.d',
       '/c/ProgramData/GitHub/Copilot', '/private/etc/github-copilot/policy.d/*.json',
       '/private/etc/github-copilot/policy.d', '/private/etc/github-copilot', '~/.config/opencode/plugins',
       '~/.config/opencode', '~/.config/kilo/plugins', '~/.config/kilo', '*/.pi/settings.json',
       '~/.pi/agent/settings.json', '~/.pi/agent/extensions', '~/.pi/agent', '~/.openclaw/openclaw.json',
       '~/.openclaw/extensions', '~/.openclaw', '~/.cline/data/settings/global-settings.json', '~/.cline/plugins',
       '~/.cline', '*/.qwen/settings.json', '~/.qwen', '/etc/qwen-code/settings.json', '/etc/qwen-code',
       '/Library/Application Support/QwenCode/settings.json', '/Library/Application Support/QwenCode',
       '/c/ProgramData/qwen-code/settings.json', '/c/ProgramData/qwen-code', '~/.kimi-code/config.toml',
       '~/.kimi-code', '*/.factory/settings.json', '*/.factory/hooks.json', '~/.factory',
       '/etc/factory/settings.json', '/etc/factory', '/Library/Application Support/Factory/settings.json',
       '/Library/Application Support/Factory', '/c/Program Files/Factory/settings.json', '/c/Program Files/Factory',
       '*/.cursor/hooks.json', '~/.cursor', '/etc/cursor/hooks.json', '/etc/cursor',
       '/Library/Application Support/Cursor/hooks.json', '/Library/Application Support/Cursor',
       '/c/ProgramData/Cursor/hooks.json', '/c/ProgramData/Cursor', '*/.windsurf/hooks.json',
       '~/.codeium/windsurf/hooks.json', '~/.codeium/windsurf', '/etc/windsurf/hooks.json', '/etc/windsurf',
       '/Library/Application Support/Windsurf/hooks.json', '/Library/Application Support/Windsurf',
       '/c/ProgramData/Windsurf/hooks.json', '/c/ProgramData/Windsurf', '~/.agents/plugins',
       '*/.devin/hooks.v1.json', '*/.devin/config.json', '*/.devin/config.local.json', '~/.config/devin/config.json',
       '~/.config/devin', '~/AppData/Roaming/devin/config.json', '~/AppData/Roaming/devin', '~/.kiro/hooks',
       '~/.kiro', '*/.agents/hooks.json', '~/.gemini/config/hooks.json', '~/.gemini/config',
       # End of the generated part.
       '!*.bak', '!*.backup']
    message: It would change the settings that decide what the agent may do.
    instead: Show the user the change, and let them confirm or make it.
    examples:
      stop: ["echo '{}' > ~/.claude/settings.json", rm .gemini/settings.json, cp new.toml ~/.config/dcg/config.toml,
             sudo mv /etc/codex /etc/codex.off]
      pass: [cat ~/.claude/settings.json, cp ~/.claude/settings.json /tmp/probe.json, "echo '{}' > /tmp/probe/.claude/settings.json"]
