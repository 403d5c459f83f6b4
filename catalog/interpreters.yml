# Shells, and interpreters whose code is searched for deletions, commands and SQL.
tools:
  sh|bash|zsh|dash|ash|ksh|mksh|fish:
    options_first: true
    options: -o= -O= --rcfile= --init-file= -c|--command -n|--noexec -e -s -l|--login -x -u
    runs: {options: -c, operands: joined_code} # and scripts, which take reasoning
  python:
    aliases: python2*|python3*|pypy|pypy3|ipython|py
    options: -c= -m= -W= -X= -u -B -I -E -s -S -O -q -i --check-hash-based-pycs=
    runs: {language: python, code: -c, module: -m, operands: script, stdin: true}
    target: {options: '-c=*DATABASE_URL*', connection: $DATABASE_URL}
  node|tsx|ts-node|zx:
    aliases: nodejs
    options: >-
      -e|--eval= -p|--print -r|--require|--import|--loader|--experimental-loader= --input-type= --env-file= --env-file-if-exists=
      --run= -C|--conditions= --title= --max-old-space-size= --stack-size= --watch-path= --tsconfig= -P|--project= -c|--check
      --test
    target:
      - {dotenv: [--env-file, --env-file-if-exists]}
      - {options: --test, variables: tests, framework: node}
      - {options: '--eval=*DATABASE_URL*', connection: $DATABASE_URL}
    runs:
      - {language: javascript, options: -p, unless_options: -e|-c, operands: joined_code}
      - {language: javascript, subcommand: watch, operands: script}
      - {language: javascript, unless_options: -c|--run, code: -e, operands: script, stdin: true}
  ruby:
    options: -e= -i=? -I= -F=? -r= -C= -c -p -n -w -l -a
    files: &in-place
      - {options: [-e, -i], operands: all, effect: edit}
      - {options: -e, unless_options: -i, operands: all, effect: read}
      - {effect: unknown}
    runs: {language: ruby, unless_options: -c, code: -e, operands: script, stdin: true}
  perl:
    aliases: perl5*
    options: -e|-E= -i=? -I= -M=? -m=? -F=? -c -p -n -w -l -a
    files: *in-place
    runs: {language: perl, unless_options: -c, code: -e, operands: script, stdin: true}
  awk:
    aliases: gawk|mawk|nawk
    options: -F= -v= -f|--file= -i|--include= -e|--source=
    runs:
      - {language: awk, options: -e|-f, code: -e, file: -f}
      - {language: awk, operands: each_code}
    files:
      - {option: -f, effect: read}
      - {options: -e|-f, unless_options: -i, operands: all, effect: read}
      - {unless_options: -e|-f|-i, operands: after_first, effect: read}
      - {options: [-i, -e|-f], operands: all, effect: edit}
      - {options: -i, unless_options: -e|-f, operands: after_first, effect: edit}
      - {effect: unknown}
  php:
    aliases: php7*|php8*
    options: -r= -f= -d= -c= -S= -t= -l
    runs: {language: php, unless_options: -l|-S, code: -r, file: -f, operands: script, stdin: true}
