tools:
  curl:
    options: >-
      -X|--request= -H|--header= -d|--data= --data-raw= --data-binary= --data-urlencode= --json= -F|--form= -T|--upload-file=
      -o|--output= -O|--remote-name|--remote-name-all --output-dir= --no-clobber -u|--user= -U|--proxy-user= --oauth2-bearer= --pass=
      -A|--user-agent= -e|--referer= -b|--cookie= -c|--cookie-jar= -D|--dump-header= -w|--write-out= -m|--max-time=
      -x|--proxy= -E|--cert= --key= --cacert= --connect-timeout= --retry= --resolve= --unix-socket= --url= -G|--get -h|--help
    secrets: -u|-U|--oauth2-bearer|--pass|-b
    files:
      - {option: -o, effect: overwrite, content: network}
      - {option: -c|-D, effect: overwrite}
      - {option: -T, effect: read}
      - {option: -d|-F|--data-binary|--data-urlencode|--json, prefix: '@', effect: read}
      - {operands: all, prefix: 'file://', effect: read}
    prints: fetched
    target: {host: [--url, operand 1]}
  wget:
    options: >-
      --method= -O|--output-document= -o|--output-file= --header= --post-data|--body-data= --post-file|--body-file=
      -P|--directory-prefix= -N|--timestamping
      --password|--http-password|--ftp-password= -h|--help
    secrets: --password
    files:
      - {option: -O, effect: overwrite, content: network}
      - {option: -o, effect: overwrite}
      - {option: --post-file, effect: read}
    prints: fetched
    target: {host: operand 1}
  http|https|xh:
    ignore_case: true
    options: -a|--auth= -A|--auth-type= -o|--output= -p|--print= --raw= --session= --timeout= --verify= --offline
    secrets: -a
    files: {option: -o, effect: overwrite, content: network}
    prints: fetched

rules:
  http.delete:
    type: command
    action: ask
    program: curl|wget|http|https|xh # by its method, or a verb of opaque.deleting-verb in its path or its GraphQL mutation
    unless_options: --offline
    message: It would delete something on a remote service.
    instead: Fetch it first with `curl -s URL` to see what it is, and let the user confirm.
    examples:
      stop:
        - curl -X DELETE https://api.example.com/v2/servers/7
        - curl -sXDELETE https://localhost.example.com/7
        - http DELETE api.example.com/items/7
        - 'curl https://api.example.com/graphql -d ''{"query": "mutation { volumeDelete(volumeId: 7) }"}'''
        - curl -X POST https://api.example.com/v1/projects/7/delete
        - curl https://slack.com/api/conversations.delete -d channel=C1
        - curl -X POST https://ec2.example.com/ -d 'Action=TerminateInstances&InstanceId.1=i-1'
        - 'curl -X POST -H ''X-HTTP-Method-Override: DELETE'' https://api.example.com/items/7'
        - 'curl https://api.example.com/v1/graphql --json ''{"query": "mutation { delete_users(where: {}) { affected_rows } }"}'''
        - wget --post-data= https://ci.example.com/job/shop/doDelete
        - 'python3 -c ''import requests; requests.delete("https://api.example.com/items/7")'''
        - 'node -e ''fetch("https://api.example.com/items/7", {method: "DELETE"})'''
      pass:
        - curl -X DELETE http://localhost:3000/items/7
        - curl --request DELETE 127.0.0.1:8080/items/7
        - http DELETE :3000/items/7
        - curl https://example.com/DELETE
        - 'curl https://api.example.com/graphql -d ''{"query": "mutation { addNote(text: \"delete it\") }"}'''
        - curl https://docs.example.com/api/delete
        - curl -X POST https://api.example.com/zones/1/purge_cache
        - curl -X POST http://localhost:3000/items/7/delete
        - 'curl https://api.example.com/notes -d ''{"text": "delete it", "action": "create"}'''
        - http api.example.com/items/7/delete q==1
        - 'node -e ''fetch("https://api.example.com/items/7")'''
        - 'python3 -c ''import requests; requests.delete("http://localhost:8000/items/7")'''
