# Programs that read files or only print. Their grammars tell patterns and counts from file names.
tools:
  cat|tac|nl|od|paste|comm|fold:
    gnu: true
    files: &reads {operands: all, effect: read}
  less|more|bat|hexdump|strings|cmp|column: {files: *reads}
  source|.: {files: [*reads, {effect: unknown}], only_reads: {subcommand: '*/bin/activate'}}
  deactivate: {files: none} # a function that the script above defines
  rev|zcat: {files: *reads, prints: fetched}
  base64|base32:
    gnu: true
    options: -d|-D|--decode -o|--output= # only macOS has -o
    files: [*reads, {option: -o, effect: overwrite}]
    prints: decoded
  uudecode|gunzip: {prints: fetched}
  nc|ncat|fetch: {prints: fetched}
  grep|egrep|fgrep|zgrep:
    gnu: true
    abbreviations: true
    options: >-
      -e|--regexp= -f|--file= -m|--max-count= -A|--after-context= -B|--before-context= -C|--context= -d|--directories=
      -r|-R|--recursive --include= --exclude= --exclude-dir= --color=?
    files: # the first operand is the pattern, unless an option gives it
      - {option: -f, effect: read}
      - {unless_options: -r|-e|-f, operands: after_first, effect: read}
      - {options: -e|-f, unless_options: -r, operands: all, effect: read}
      - {options: -r, unless_options: -e|-f, operands: after_first, effect: read_tree}
      - {options: [-r, -e|-f], operands: all, effect: read_tree}
    prints: selection
  rg|ag|ack:
    options: >-
      -e|--regexp= -f|--file= -m|--max-count= -A|--after-context= -B|--before-context= -C|--context= -g|--glob= --iglob=
      -t|--type= -T|--type-not= -r|--replace= -d|--max-depth= -M|--max-columns= -j|--threads= --sort= --color= --pre= --files
      -u|--unrestricted -.|--hidden --no-ignore --no-ignore-vcs --ignore-dir= --type-list
    files:
      - {option: -f, effect: read}
      - {unless_options: --files|-e|-f, operands: after_first, effect: read_tree}
      - {options: -e|-f, operands: all, effect: read_tree}
      - {options: --pre, effect: unknown}
  sed:
    gnu: true
    abbreviations: true
    options: -e|--expression= -f|--file= -i|--in-place=? -I=? -l|--line-length= -n|--quiet -E|-r|--regexp-extended
    files:
      - {option: -f, effect: read}
      - {unless_options: -i|-I|-e|-f, operands: after_first, effect: read}
      - {options: -e|-f, unless_options: -i|-I, operands: all, effect: read}
      - {options: -i|-I, unless_options: -e|-f, operands: after_first, effect: edit}
      - {options: [-i|-I, -e|-f], operands: all, effect: edit}
  jq|yq:
    options: -f|--from-file= -i|--inplace|--in-place --indent= -L=
    files:
      - {option: -f, effect: read}
      - {unless_options: -i|-f, operands: after_first, effect: read}
      - {options: -f, unless_options: -i, operands: all, effect: read}
      - {options: -i, unless_options: -f, operands: after_first, effect: edit}
      - {options: [-i, -f], operands: all, effect: edit}
  head|tail: {gnu: true, options: -n|--lines= -c|--bytes=, files: *reads, prints: selection}
  cut: {gnu: true, options: -d|--delimiter= -f|--fields= -c|--characters= -b|--bytes=, files: *reads}
  sort:
    gnu: true
    abbreviations: true
    options: -o|--output= -k|--key= -t|--field-separator= -T= -S= --compress-program=
    files: *reads # what -o does takes reasoning
    prints: selection
  shuf|iconv:
    options: -o|--output= -n|--head-count= -i|--input-range= -f|--from-code= -t|--to-code=
    files: [*reads, {option: -o, effect: overwrite}]
  uniq:
    gnu: true
    options: -f= -s= -w=
    files: &filter [{operands: first, effect: read}, {operands: second, effect: overwrite}]
    prints: selection
  xxd: {options: -l= -s= -c= -g=, files: *filter, prints: decoded}
  diff:
    options: -r|--recursive -U= -x|--exclude= -I=
    files: {operands: all, effect: read_tree}
  tree:
    options: -L= -I= -P= -o=
    files: {option: -o, effect: overwrite}
  date:
    gnu: true
    abbreviations: true
    options: -s|--set= -d|--date= -r|--reference= -I|--iso-8601=? -v= -f=
    files: none
    prints: name
  whoami|uuidgen|hostname|seq|nproc: {files: none, prints: name}
  file: {abbreviations: true, options: -C|--compile, files: none}
  find:
    gnu: true
    aliases: bfs
    single_dash: true
    options: -name= -iname= -path= -ipath= -regex= -type= -size= -mtime= -mmin= -perm= -printf= -fprint|-fprint0|-fprintf|-fls=
    files: {option: -fprint, effect: overwrite}
  fd:
    aliases: fdfind
    options: -x|--exec -X|--exec-batch -e|--extension= -t|--type= -E|--exclude= -d|--max-depth= -S|--size= -g|--glob
      -F|--fixed-strings -p|--full-path -C|--base-directory= --search-path= --and= --min-depth= --exact-depth= -o|--owner=
      --changed-within|--change-newer-than|--newer|--changed-after= --changed-before|--change-older-than|--older=
      --format= --batch-size= --ignore-file= -c|--color= -j|--threads= --max-results= --path-separator=
    files: none
  openssl:
    single_dash: true
    options: -in= -out= -keyout= -pass|-passin|-passout|-password|-k=
    secrets: -pass
    files: [{option: -in, effect: read}, {option: -out|-keyout, effect: overwrite}]
    prints: decoded

  # These change no file, whatever their arguments turn out to be.
  true|false|:|sleep: {files: none, prints: nothing}
  ls|echo|printf|stat|du|df|wc|tr|basename|dirname|realpath|readlink|md5sum|sha1sum|sha256sum|yes: {gnu: true, files: none}
  ? >-
    print|setopt|unsetopt|emulate|typeset|integer|chdir|cd|pushd|popd|pwd|test|[|type|which|whereis|exit|return|break|continue|export|local|declare|readonly|unset|set|shift|read|trap|alias|eval|wait|umask|shopt|hash|complete|printenv|ps|pgrep|lsof|kill|man|info|tldr|help|whatis|apropos|say|logger|notify-send|cowsay|figlet|shasum
  : {files: none}
  # Their arguments are names, and never a command that runs.
  apt|apt-get|apt-cache|aptitude|brew|dnf|dnf5|microdnf|yum|rpm|zypper|apk|pacman: {files: none}
  dpkg: {files: {options: -x|--extract|-X|--vextract|-e|--control|-b|--build, effect: unknown}}

read_only:
  - program: >-
      cat|head|tail|nl|wc|ls|stat|du|df|cut|tr|tac|rev|paste|column|comm|cmp|diff|fold|od|hexdump|strings|md5sum|sha1sum|sha256sum|shasum|grep|egrep|fgrep|basename|dirname|realpath|readlink|which|whereis|pwd|whoami|id|uname|uptime|nproc|free|pgrep|lsof|seq|sleep|echo|true|false|:|cd|pushd|popd|type|exit|jq
    examples:
      accept: [ls -la src, cat README.md | head -5, 'cd src && grep -rn TODO . 2>/dev/null', wc -l src/*.py, 'echo "status $?"']
      reject: [cat README.md > copy.md, ls && touch x, PATH=. ls, ./ls, cat $FILE, echo $(touch x), LD_PRELOAD=x.so ls]
  - either:
      - {program: 'printf|test|[', unless_options: -v}
      - {program: print, unless_options: -v|-z|-s}
      - {program: command, options: -v|-V}
      - {program: timeout|nice|xargs} # what they run is judged too
      - {program: set, unless_options: -k|-a, unless_arguments: allexport|keyword, options: -e|-u|-x|-o}
      - {program: rg, unless_options: --pre|--hostname-bin}
      - {program: sort, unless_options: --output|--compress-program}
      - {program: uniq|xxd, max_arguments: 1}
      - {program: tree, unless_options: -o|-R}
      - {program: file, unless_options: --compile}
      - {program: ps, unless_options: -E, unless_arguments: e|eww|auxe|auxww*e*}
      - {program: date, unless_options: --set, unless_arguments: '[0-9]*'}
      - {program: hostname, max_arguments: 0, unless_options: -F|--file|-b|--boot}
      - {program: find, unless_options: -delete|-exec*|-ok*|-fprint*|-fls}
      - {program: fd|fdfind, unless_options: --exec|--exec-batch}
      - {program: sed, unless_options: --in-place|-I|--file}
      - {program: awk, unless_options: '-[!Fv]*', unless_arguments: '*system*|*getline*|*print*>*|*[|]*|*@*'}
    examples:
      accept:
        - rg -n TODO src
        - find . -name '*.py' | sort | uniq -c
        - sed -n '1,20p' README.md
        - sed 's/old/new/g' README.md
        - awk -F, '{print $1}' README.md
        - date +%F
      reject:
        - rg --pre ./evil x
        - sort -o README.md README.md
        - uniq README.md out.txt
        - find . -name '*.pyc' -delete
        - find . -fprint out.txt
        - sed -i s/a/b/ README.md
        - sed -n 'w out.txt' README.md
        - sed 's/a/b/e' README.md
        - awk '{print > "out.txt"}' README.md
        - awk '{print | "tee out.txt"}' README.md
        - date -s tomorrow
        - printf -v PATH .
  - either:
      - {program: go, subcommand: version|doc}
      - {program: go, subcommand: env, unless_options: -w|-u}
      - {program: gofmt, unless_options: -w|--w|-c|--cpuprofile}
      - {program: npm|pnpm, subcommand: ls|list|why}
      - {program: node|npm|pnpm|python|python3|ruby|cargo|rustc|git|gh|docker, options: --version, max_arguments: 0, unless_options: '-?'}
    examples:
      accept: [go version, gofmt -l src, node --version, npm ls]
      reject: [go env -w GOFLAGS=x, gofmt -w src, node, npm install]
