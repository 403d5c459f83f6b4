tools:
  git:
    abbreviations: true
    options_first: true
    options: >-
      -C= -c= --git-dir= --work-tree= --namespace= --config-env= -p|--paginate -P|--no-pager --bare
      --no-optional-locks --literal-pathspecs --no-replace-objects -h|--help
    subcommands:
      push: >-
        -f|--force --force-with-lease=? --force-if-includes --mirror -d|--delete --prune -n|--dry-run --all|--branches
        --tags --follow-tags -u|--set-upstream -o|--push-option= --repo= --receive-pack|--exec= --recurse-submodules=
        --signed=? --atomic --porcelain --progress --thin --no-verify -q|--quiet -v|--verbose -h|--help
      # Git does not count --help when it completes an abbreviation, so --h is --hard. Negating any mode undoes all of them.
      reset: >-
        --hard|--h --merge --keep --soft --mixed -p|--patch -N|--intent-to-add --pathspec-from-file= --pathspec-file-nul
        --no-soft|--no-mixed|--no-keep|--no-merge --refresh --recurse-submodules=? -q|--quiet -h|--help
      clean: -f|--force -n|--dry-run -i|--interactive -d -x -X -e|--exclude= -q|--quiet -h|--help
      checkout: >-
        -f|--force -b= -B= --orphan= -d|--detach -t|--track=? --no-track -m|--merge --conflict= -2|--ours -3|--theirs -p|--patch
        --guess --overlay --no-overlay --overwrite-ignore --ignore-other-worktrees --pathspec-from-file= --pathspec-file-nul
        --progress --recurse-submodules=? -q|--quiet -h|--help
      restore: >-
        -s|--source= -S|--staged -W|--worktree -2|--ours -3|--theirs -m|--merge --conflict= -p|--patch --overlay
        --ignore-unmerged --pathspec-from-file= --pathspec-file-nul --progress --recurse-submodules=? -q|--quiet -h|--help
      switch: >-
        -f|--force --discard-changes -c|--create= -C|--force-create= --orphan= -d|--detach -t|--track=? --no-track -m|--merge
        --conflict= --guess --progress --recurse-submodules=? -q|--quiet -h|--help
      checkout-index: -f|--force -a|--all --prefix= --stage= --temp -u|--index -q|--quiet -h|--help
      read-tree: --reset -u -m -n|--dry-run --prefix= -h|--help
      rm: -f|--force --cached -n|--dry-run -r --ignore-unmatch --sparse --pathspec-from-file= -q|--quiet -h|--help
      clone|init: >-
        -b|--branch|--initial-branch= -o|--origin= -c|--config= -u|--upload-pack= -j|--jobs= --depth= --template= --reference=
        --filter= --shallow-since= --shallow-exclude= --separate-git-dir= --object-format= --revision= --mirror --bare -h|--help
      rebase: -x|--exec= --root --onto= -s|--strategy= -X|--strategy-option= -h|--help
      apply: -R|--reverse --check --cached -h|--help
      mv: -f|--force -n|--dry-run -h|--help
      archive: -o|--output= --format= --prefix= -h|--help
      worktree: -f|--force -b= -B= --reason= -h|--help
      submodule: -f|--force --all -q|--quiet -h|--help
      branch: >-
        -D -d|--delete -f|--force -m|--move -M -c|--copy -C -r|--remotes -a|--all -l|--list -v|--verbose -q|--quiet
        -u|--set-upstream-to= --unset-upstream --edit-description -t|--track=? --no-track --show-current --contains= --no-contains=
        --merged= --no-merged= --points-at= --sort= --format= --color=? --column=? --create-reflog -h|--help
      commit: -n|--no-verify -m|--message= -F|--file= -C= -c= -t|--template= -S|--gpg-sign=? -u|--untracked-files=? -h|--help
      stash: -m|--message= -q|--quiet -u|--include-untracked -a|--all -h|--help
      reflog: -n|--dry-run --expire= --expire-unreachable= --all -h|--help
      gc: --prune=? --aggressive --auto --force -q|--quiet -h|--help
      prune: -n|--dry-run --expire= -v|--verbose --progress -h|--help
      filter-repo: --analyze --dry-run --path= --force -h|--help
      update-ref: -d -m= --no-deref --stdin -h|--help
      for-each-ref: --format= --sort= --count=
      refs: --message= --no-deref --ref-format= --no-reflog --dry-run -h|--help
      sparse-checkout: -f|--force -n|--dry-run -v|--verbose -h|--help
      lfs: -I|--include= -X|--exclude= --include-ref= --exclude-ref= --above= -m|--message= --no-rewrite -h|--help
      remote: -t= -m= --mirror=? -h|--help
      fetch: -f|--force -p|--prune -P|--prune-tags --dry-run --depth= -j|--jobs= -h|--help
      add|stage: -f|--force -n|--dry-run --chmod= --pathspec-from-file= -h|--help
      tag: -l|--list -d|--delete -f|--force -m|--message= --sort= --format= --contains= --points-at= --merged= -h|--help
      config: -l|--list --get --get-all --get-regexp -f|--file= --global --local --system --show-origin --type= --value= --comment=
      log|show|diff|diff-tree|shortlog|whatchanged|range-diff|rev-list|blame: --output= --ext-diff -n= -S= -G= -L=
      cherry-pick|revert: -n|--no-commit -m|--mainline= -h|--help
      grep: -O|--open-files-in-pager=? -e= -A= -B= -C=

rules:
  git.push-force:
    type: command
    action: deny
    traits: [git-guardian-blocks]
    program: git
    subcommand: push
    unless_options: --dry-run
    either:
      - options: --force|--mirror
      - arguments: +*
    message: It would overwrite the remote's history, along with any commits that others have pushed.
    instead: On a branch of your own, use --force-with-lease, which refuses if someone else has pushed. Otherwise push to a new branch.
    examples:
      stop:
        - git push --force origin main
        - git push -uf origin feature
        - git push origin +feature:feature
        - git push --mirror backup
        - git -c remote.origin.mirror=true push origin
        - git push --force-with-lease --force origin feature
      pass:
        - git push --force-with-lease origin feature
        - git push --force --dry-run origin main
        - git push --follow-tags -o ci.skip origin fix-force-flag
        - git push --force --no-force origin feature

  git.push-delete:
    type: command
    action: ask
    program: git
    subcommand: push
    unless_options: --dry-run
    either:
      - options: --delete|--prune
      - arguments: ':?*'
    message: It would delete branches or tags on the remote, for everyone.
    instead: See which branches are merged with `{program} branch -r --merged`. Let the user delete them.
    examples:
      stop: [git push origin --delete feature, 'git push origin :feature', git push --prune origin]
      pass: ['git push origin feature:review', git push --dry-run --delete origin feature, git fetch --prune]

  git.push-lease-protected:
    type: command
    action: ask
    program: git
    subcommand: push
    options: --force-with-lease
    unless_options: --dry-run
    message: It would rewrite the history of a protected branch, which others build on.
    instead: Push to a new branch and open a pull request.
    examples:
      stop:
        - git push --force-with-lease origin main
        - git push --force-with-lease origin HEAD:refs/heads/master
        - git switch main && git push --force-with-lease
      pass: [git push --force-with-lease, 'git push --force-with-lease origin main:feature']

  git.push-lease:
    type: command
    action: deny
    profiles: [strict]
    program: git
    subcommand: push
    options: --force-with-lease
    unless_options: --dry-run
    message: It would rewrite history on the remote.
    instead: Push to a new branch.
    examples:
      stop: [git push --force-with-lease origin feature]
      pass: [git push origin feature]

  git.reset-hard:
    type: command
    action: deny
    traits: [undoable, git-guardian-blocks, work-tree-only]
    program: git
    either:
      - {subcommand: reset, options: --hard|--merge}
      - {subcommand: read-tree, options: [--reset, -u], unless_options: --dry-run}
    message: It would erase every uncommitted change to tracked files.
    instead: '`{program} stash push`, then `{program} reset --keep {args}`.'
    examples:
      stop: [git reset --hard, git reset origin/main --hard, git -C . reset --merge HEAD~3, git read-tree --reset -u HEAD]
      pass:
        - git reset --soft HEAD~1
        - git reset HEAD src/app.py
        - git reset --keep main
        - git init /tmp/probe-repo && cd /tmp/probe-repo && git reset --hard

  git.clean:
    type: command
    action: deny
    traits: [undoable, git-guardian-blocks, work-tree-only]
    program: git
    either: [{subcommand: clean}, {subcommand: sparse-checkout clean}]
    unless_options: --dry-run
    message: It would delete untracked files, which git cannot bring back.
    instead: List them with `{command with --dry-run without --quiet --interactive}`. Remove by name the ones that you made.
    examples:
      stop: [git clean -fd, git clean -xdf, git clean --force -X -- data, git -c clean.requireForce=false clean -d, git sparse-checkout clean -f]
      pass: [git clean -nd, git clean -fdn, git clean -d, git sparse-checkout clean --dry-run]

  git.checkout-paths:
    type: command
    action: deny
    traits: [undoable, git-guardian-blocks, work-tree-only]
    program: git
    subcommand: checkout
    unless_options: -b|-B|--orphan|--detach
    message: It would overwrite uncommitted changes in those paths.
    instead: '`{program} stash push -- {args}` sets the changes aside first.'
    examples:
      stop: [git checkout ., git checkout -- src/app.py, git checkout src/app.py, git checkout HEAD -- src, git checkout --ours .]
      pass: [git checkout main, git checkout -b next origin/main, git checkout main -- docs/guide.md, git checkout --theirs src/util.py]

  git.restore:
    type: command
    action: deny
    traits: [undoable, git-guardian-blocks, work-tree-only]
    program: git
    subcommand: restore
    either:
      - unless_options: --staged
      - options: --worktree
    message: It would overwrite uncommitted changes in those paths.
    instead: '`{program} stash push -- {args}` sets the changes aside first.'
    examples:
      stop: [git restore ., git restore --staged --worktree src/app.py, git restore --source=main -- src/app.py]
      pass: [git restore --staged ., git restore README.md]

  git.checkout-force:
    type: command
    action: deny
    traits: [undoable, work-tree-only]
    program: git
    either:
      - {subcommand: checkout, options: --force}
      - {subcommand: switch, options: --force|--discard-changes}
      - {subcommand: checkout-index, options: --force, unless_options: --prefix|--temp}
    message: It would throw away uncommitted changes.
    instead: '`{program} stash push`, then `{command without --force --discard-changes}`.'
    examples:
      stop: [git checkout -f main, git switch --discard-changes main, git switch -f main, git checkout-index -f -a]
      pass: [git switch -c next, git switch --force-create next, git checkout -B next]

  git.rm-force:
    type: command
    action: deny
    traits: [undoable, work-tree-only]
    program: git
    subcommand: rm
    options: --force
    unless_options: --cached|--dry-run
    message: It would delete files even if they have uncommitted changes.
    instead: '`{command without --force}` refuses only where work would be lost.'
    examples:
      stop: [git rm -f src/app.py, git rm -rf src]
      pass: [git rm --cached -r -f .env, git rm -r docs]

  git.worktree-remove-force:
    type: command
    action: deny
    traits: [undoable]
    program: git
    subcommand: worktree remove
    options: --force
    message: It would delete the worktree along with its uncommitted work.
    instead: Commit or copy elsewhere what is unsaved there, ignored files included; it then needs no force.
    examples:
      stop: [git worktree remove --force ../wt]
      pass:
        - git worktree remove ../wt
        - git worktree add /tmp/probe-wt main && git worktree remove --force /tmp/probe-wt

  git.submodule-deinit-force:
    type: command
    action: deny
    traits: [local]
    program: git
    subcommand: submodule deinit
    options: --force
    message: It would delete the submodule's work tree along with its uncommitted work.
    instead: '`{command without --force}` refuses where tracked or untracked work would be lost. Copy out ignored files first.'
    examples:
      stop: [git submodule deinit -f vendor/lib]
      pass: [git submodule deinit vendor/lib, git submodule update --init]

  git.branch-force-delete:
    type: command
    action: deny
    traits: [undoable, git-guardian-blocks]
    program: git
    subcommand: branch
    either:
      - options: -D
      - options: [--delete, --force]
    message: It would delete the branch even if no other branch has its commits.
    instead: '`{program} branch -d {args}` deletes it if git finds it merged.'
    examples:
      stop: [git branch -D spike, git branch --delete --force spike, git branch -df spike]
      pass: [git branch -d spike, git branch -M main, git branch -f spike HEAD]

  git.stash-drop:
    type: command
    action: deny
    traits: [undoable]
    program: git
    subcommand: stash drop|clear
    message: It would discard stashed work, which may exist nowhere else.
    instead: Leave the stash, which costs nothing. `{program} stash list` shows the user what there is to clear.
    examples:
      stop: [git stash drop, git stash clear, 'git stash drop stash@{1}']
      pass: [git stash pop, git stash list, git stash push -m drop]

  git.reflog-expire:
    type: command
    action: deny
    traits: [local]
    program: git
    either: [{subcommand: reflog expire|delete|drop}, {subcommand: refs migrate, options: --no-reflog}]
    unless_options: --dry-run
    message: It would erase the record through which lost commits are recovered.
    instead: Leave the reflog; git expires old entries by itself.
    examples:
      stop: [git reflog expire --expire=now --all, git refs migrate --ref-format=reftable --no-reflog]
      pass: [git reflog, git reflog expire --dry-run --all]

  git.gc-prune:
    type: command
    action: deny
    traits: [local]
    program: git
    either:
      - {subcommand: gc, options: '--prune=now|all|0*'}
      - {subcommand: prune, unless_options: --dry-run}
    message: It would delete unreferenced commits at once, and with them the chance to recover from a mistake.
    instead: '`{program} gc` keeps them for two weeks.'
    examples:
      stop: [git gc --prune=now, git gc --aggressive --prune=all, git prune]
      pass: [git gc, git gc --prune=2.weeks.ago, git worktree prune]

  git.filter-history:
    type: command
    action: deny
    traits: [local]
    either:
      - {program: git, subcommand: filter-branch|filter-repo}
      - {program: git, subcommand: lfs migrate import|export}
      - {program: git-lfs, subcommand: migrate import|export}
      - {program: git-filter-repo|bfg}
    unless_options: --analyze|--dry-run|--no-rewrite
    message: It would rewrite the repository's history.
    instead: Let the user run the rewrite in a fresh clone.
    examples:
      stop: [git filter-branch --force --index-filter x HEAD, git filter-repo --path secrets --invert-paths, git lfs migrate import --everything]
      pass: [git filter-repo --analyze, git lfs migrate info --everything, git lfs migrate import --no-rewrite a.bin, git log --diff-filter=D]

  git.update-ref-delete:
    type: command
    action: deny
    traits: [undoable]
    program: git
    either: [{subcommand: update-ref, options: -d}, {subcommand: refs delete}]
    message: It would delete a ref and its reflog without checking that its commits are kept elsewhere.
    instead: Leave the ref, or delete a merged branch with the -d option of git branch, which checks.
    examples:
      stop:
        - git update-ref -d refs/heads/spike
        - git update-ref -d HEAD
        - git refs delete refs/heads/spike
        - echo 'delete refs/heads/spike' | git update-ref --stdin
        - git for-each-ref --format='delete %(refname)' refs/heads | git update-ref --stdin
      pass:
        - git update-ref refs/heads/spike HEAD
        - git refs list
        - echo 'create refs/heads/spike HEAD' | git update-ref --stdin
        - git for-each-ref --format='delete %(refname)' refs/heads

  git.extras-discard:
    type: command
    action: deny
    traits: [local]
    program: git
    subcommand: clear|clear-soft|obliterate|delete-branch
    message: This git-extras command discards uncommitted work, branches or history.
    instead: Commit or stash the changes and leave the branches, or let the user run it.
    examples:
      stop: [git clear, git delete-branch spike]
      pass: [git rerere clear]

  git.delete-repository:
    type: detector
    action: deny
    critical: true
    message: It would delete the repository's history, stashes and unpushed commits.
    instead: For a fresh history, `git checkout --orphan fresh` keeps the files, and the old history on its branch.
    examples:
      stop: [rm -rf .git, rm -rf .git/*, mv .git /tmp/old-git]
      pass: [rm -rf /tmp/probe-clone/.git, rm -rf node_modules/left-pad/.git]

  git.write-internals:
    type: path_access
    action: deny
    scope: write
    paths: ['*/.git/*', '*/.git']
    message: Changing files inside .git by hand can corrupt the repository or lose history.
    instead: Use git's own commands, such as git config for settings, or tell the user what you want changed.
    examples:
      stop: [echo x > .git/HEAD, rm -rf .git/objects, sed -i s/a/b/ .git/config, rm .git/index]
      pass: [rm -f .git/index.lock, cat .git/HEAD, echo tmp >> .gitignore, echo tmp >> .git/info/exclude]

read_only:
  - program: git
    # Configuration given on the line can name a pager, a diff driver or a monitor to run.
    unless_options: -c|--config-env|--exec-path|--output|--ext-diff|--open-files-in-pager|--upload-pack|--exec|--git-dir|--help
    either:
      - subcommand: >-
          status|log|show|diff|diff-tree|blame|grep|shortlog|describe|rev-parse|rev-list|ls-files|ls-tree|cat-file|merge-base|name-rev|show-ref|for-each-ref|check-ignore|count-objects|range-diff|cherry|version
      - {subcommand: branch, max_arguments: 0, unless_options: -u|--unset-upstream|--edit-description|-d|-D|-m|-M|-c|-C}
      - {subcommand: branch|tag, options: --list, unless_options: -u|--unset-upstream|--edit-description|-d|-D|-m|-M|-c|-C}
      - {subcommand: tag|remote|reflog, max_arguments: 0}
      - {subcommand: remote get-url}
      - {subcommand: stash list|show}
      - {subcommand: worktree list}
      - {subcommand: reflog show}
      - {subcommand: submodule status}
      - {subcommand: config, options: --get|--get-all|--get-regexp|--list}
      - {subcommand: config, max_arguments: 1, arguments: '*.*', unless_options: '--unset*|--re*|-e|--edit'}
    examples:
      accept: [git status --short, git -C src log --oneline -5, git branch -a, git branch --list feature, git remote -v, git config user.name]
      reject:
        - git branch next
        - git branch -m next
        - git tag v1
        - git stash
        - git log --output=log.txt
        - git -c core.pager=evil log
        - git grep -Oevil x
        - git config user.name Dev
        - git config --unset user.name
        - git remote add up url
