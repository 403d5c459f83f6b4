# Only bw's delete was checked, against 2026.6.0.
tools:
  doppler|infisical:
    options: -p|--project= -c|--config= --env= -y|--yes -h|--help --env-file= --command= -t|--token= --path= --projectId=
    secrets: --token
    runs: {subcommand: run, operands: command, code: --command}
    target: {subcommand: run, environment: [--config, --env, $DOPPLER_CONFIG]}
  op:
    options: --vault= --account= --session= --config= --format= --archive -h|--help --env-file= -o|--out-file=
    secrets: --session
    runs: {subcommand: run, operands: command}
    files: [{option: --out-file, effect: overwrite}, {effect: unknown}]
    target: {subcommand: run, dotenv: --env-file}
  bw: {options: --session= --itemid= --organizationid= -h|--help, secrets: --session}
  pass|gopass|keepassxc-cli|secret-tool|ykman: -h|--help
  keytool: {single_dash: true, options: -delete -alias= -keystore= -storepass= -keypass= -h|-help, secrets: -storepass|-keypass}
  gpg|gpg2:
    options: --homedir= --passphrase= --batch --yes -o|--output= -n|--dry-run -h|--help
    secrets: --passphrase
    files: &output [{option: --output, effect: overwrite}, {effect: unknown}]
  age: {options: -o|--output= -i|--identity= -r|--recipient=, files: *output}
  sops:
    options: --output=
    runs: {subcommand: exec-env|exec-file, operands: each_code, skip: 1}
    files: *output
  ssh-keygen:
    options: -f= -t= -b= -C= -N= -P= -y -l -p -F= -R= -e -c -Y=
    secrets: -N|-P
    files: [{options: -t|-b|-N, unless_options: -y|-l|-p|-e|-c|-Y, option: -f, effect: overwrite}, {effect: unknown}]
  security: {options: -w= -p= -P= -a= -s= -l=, secrets: -w|-p|-P}

rules:
  secret-store.delete:
    type: command
    action: ask
    either:
      - {program: doppler|infisical, subcommand: projects|secrets|configs|environments delete}
      - {program: infisical, subcommand: secrets folders delete}
      - {program: op, subcommand: item|document|vault|user|group delete|remove|rm, unless_options: --archive}
      - {program: bw, subcommand: delete, options: -p|--permanent}
      - {program: bw, subcommand: delete attachment|folder|org-collection} # only items go to the trash
      - {program: bws, subcommand: secret|project delete}
      - {program: pass|gopass, subcommand: rm|remove|delete}
      - {program: keepassxc-cli, subcommand: rm|rmdir}
      - {program: secret-tool, subcommand: clear}
      - {program: security, subcommand: delete-keychain|delete-generic-password|delete-internet-password|delete-identity}
    message: It would delete stored secrets, which may exist nowhere else.
    instead: Name the entries to the user, and let them confirm.
    examples:
      stop:
        - doppler secrets delete STRIPE_KEY -y
        - op item delete Database --vault Prod
        - bw delete attachment 1 --itemid 2
        - pass rm -rf work
        - secret-tool clear service shop
        - security delete-keychain login.keychain
      pass: [doppler secrets --only-names, op item delete Database --archive, bw delete item 7063, pass ls]

  keys.delete:
    type: command
    action: ask
    either:
      - {program: gpg|gpg2, options: --delete-secret-*, unless_options: --dry-run}
      - {program: ykman, subcommand: fido|oath|piv|openpgp|hsmauth|config reset}
      - {program: ykman, subcommand: otp delete}
      - {program: gpg-card, subcommand: factory-reset}
      - {program: keybase, subcommand: deprovision}
      - {program: keytool, options: -delete}
      - {program: certbot, subcommand: delete|revoke|unregister}
    message: It would destroy private keys, and what only they can decrypt or sign in to would be lost with them.
    instead: Name the keys to the user, who can check that they have a copy, and let them confirm.
    examples:
      stop:
        - gpg --batch --yes --delete-secret-keys 3AA5C343
        - gpg --delete-secret-and-public-key 3AA5C343
        - ykman fido reset -f
        - keytool -delete -alias upload -keystore release.jks
      pass: [gpg --delete-keys 3AA5C343, gpg --list-secret-keys, ykman fido info]
