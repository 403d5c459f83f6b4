# PowerShell's own cmdlets, checked against Get-Command in PowerShell 7.6.
# A tool is a cmdlet if its name has a dash, and it has `single_dash` and `ignore_case`.
#
# However a call is typed, rules see it in one spelling: no alias, each parameter by the first name that is listed
# here, and the values of the first positional parameter as operands. A spelling such as `-1` gives the position.
# -LiteralPath and piped paths arrive as operands too, and a path on a drive such as Env: or HKLM: as -PSPath.
# The common parameters need not be listed. Of those, rules see only -WhatIf.
tools:
  Remove-Item:
    <<: &cmdlet {single_dash: true, ignore_case: true}
    options: -Path|-1= -LiteralPath|-LP= -PSPath= -Filter= -Include= -Exclude= -Recurse -Force -Credential= -Stream=
    files:
      - {options: -Recurse, unless_options: -WhatIf, operands: all, effect: delete_tree}
      - {unless_options: -Recurse|-WhatIf, operands: all, effect: delete}
  Set-Content|Clear-Content:
    <<: *cmdlet
    options: &content >-
      -Path|-1= -Value|-2= -LiteralPath|-LP= -PSPath= -Filter= -Include= -Exclude= -Force -PassThru -NoNewline -Encoding=
      -AsByteStream -Credential= -Stream=
    files: {unless_options: -WhatIf, operands: all, effect: overwrite}
  Add-Content:
    <<: *cmdlet
    options: *content
    files: {unless_options: -WhatIf, operands: all, effect: append}
  Out-File|Tee-Object|Export-Csv|Export-Clixml:
    <<: *cmdlet
    options: >-
      -Path|-FilePath|-1= -LiteralPath|-LP= -InputObject= -Encoding|-2= -Append -Force -NoClobber|-NoOverwrite -Width=
      -NoNewline -Variable= -Delimiter= -NoTypeInformation|-NTI -Depth=
    files:
      - {unless_options: -WhatIf|-Append|-NoClobber, operands: all, effect: overwrite}
      - {unless_options: -WhatIf, options: -Append|-NoClobber, operands: all, effect: append}
  # These four are also reported as cp, mv, mkdir and the like, which have the effects.
  Copy-Item|Move-Item:
    <<: *cmdlet
    options: >-
      -Path|-1= -Destination|-2= -LiteralPath|-LP= -PSPath= -Filter= -Include= -Exclude= -Recurse -Force -Container -PassThru
      -Credential= -FromSession= -ToSession=
    files: none
  Rename-Item:
    <<: *cmdlet
    options: -Path|-1= -NewName|-2= -LiteralPath|-LP= -PSPath= -Force -PassThru -Credential=
    files: none
  New-Item:
    <<: *cmdlet
    options: -Path|-1= -PSPath= -Name= -ItemType|-Type= -Value|-Target= -Force -Credential=
    files: none
  Set-Item:
    <<: *cmdlet
    options: -Path|-1= -Value|-2= -LiteralPath|-LP= -PSPath= -Force -PassThru
    files: none
  Expand-Archive:
    <<: *cmdlet
    options: -Path|-1= -DestinationPath|-2= -LiteralPath= -Force -PassThru
    files: [{unless_options: -WhatIf, option: -DestinationPath, effect: make_dir}, {options: -Force, effect: unknown}]
  Compress-Archive:
    <<: *cmdlet
    options: -Path|-1= -DestinationPath|-2= -LiteralPath= -CompressionLevel= -Update -Force -PassThru
    files: [{operands: all, effect: read_tree}, {unless_options: -WhatIf, option: -DestinationPath, effect: edit}]
  Invoke-WebRequest|Invoke-RestMethod:
    <<: *cmdlet
    options: >-
      -Uri|-1= -Method= -CustomMethod= -Headers= -Body= -Form= -ContentType= -InFile= -OutFile= -UseBasicParsing -PassThru
      -TimeoutSec|-ConnectionTimeoutSeconds= -UserAgent= -Credential= -Authentication= -Token= -Proxy= -WebSession=
      -SessionVariable= -MaximumRedirection= -SkipCertificateCheck -SkipHttpErrorCheck -UseDefaultCredentials
    secrets: -Token
    files: [{option: -InFile, effect: read}, {option: -OutFile, effect: overwrite, content: network}]

  Get-Content|Import-Csv|Get-FileHash|Format-Hex:
    <<: *cmdlet
    options: >-
      -Path|-1= -LiteralPath|-LP= -PSPath= -TotalCount|-First|-Head= -Tail|-Last= -ReadCount= -Filter= -Include= -Exclude=
      -Force -Delimiter= -Wait -Raw -Encoding= -AsByteStream -Algorithm= -Header= -Count=
    files: {operands: all, effect: read}
  Select-String:
    <<: *cmdlet
    options: >-
      -Pattern|-1= -Path|-2= -LiteralPath|-LP= -PSPath= -InputObject= -Include= -Exclude= -Context= -Encoding= -Raw -Quiet
      -SimpleMatch -CaseSensitive -List -NotMatch -AllMatches -NoEmphasis
    files: {option: -Path, effect: read}
  Get-ChildItem:
    <<: *cmdlet
    options: >-
      -Path|-1= -Filter|-2= -LiteralPath|-LP= -PSPath= -Include= -Exclude= -Recurse|-s|-r -Depth= -Force -Name -Attributes=
      -FollowSymlink -Directory|-ad -File|-af -Hidden|-ah|-h -ReadOnly|-ar -System|-as
    files: none
  Get-Item|Get-ItemProperty|Test-Path|Resolve-Path|Convert-Path|Set-Location|Push-Location|Pop-Location:
    <<: *cmdlet
    options: >-
      -Path|-1= -LiteralPath|-LP= -PSPath= -Filter= -Include= -Exclude= -Force -Name= -PathType|-Type= -IsValid -OlderThan=
      -NewerThan= -Relative -PassThru -StackName=
    files: none
  Join-Path:
    <<: *cmdlet
    options: -Path|-1= -ChildPath|-2= -AdditionalChildPath|-3= -PSPath= -Resolve
    files: none
  Split-Path:
    <<: *cmdlet
    options: -Path|-1= -LiteralPath|-LP= -PSPath= -Parent -Leaf -Resolve
    files: none

  # What the blocks and the code of these run is followed by itself.
  ForEach-Object:
    <<: *cmdlet
    options: -Process|-MemberName|-1= -Begin= -End= -Parallel= -ThrottleLimit= -InputObject= -AsJob
    files: none
  Where-Object:
    <<: *cmdlet
    options: -FilterScript|-Property|-1= -InputObject=
    files: none
  Select-Object|Sort-Object|Get-Unique|Out-String:
    <<: *cmdlet
    options: -Property|-1= -ExpandProperty= -ExcludeProperty= -InputObject= -First= -Last= -Skip= -SkipLast= -Index= -Width=
    files: none
  Invoke-Expression: {<<: *cmdlet, options: -Command|-1=, files: none}
  Invoke-Command|Start-Job:
    <<: *cmdlet
    options: >-
      -ScriptBlock|-Command|-1= -FilePath= -ArgumentList|-Args= -ComputerName|-Cn= -Session= -HostName= -VMName= -UserName=
      -Credential= -KeyFilePath= -Name= -Port= -AsJob
    files: none
  Start-Process:
    <<: *cmdlet
    options: >-
      -FilePath|-Path|-1= -ArgumentList|-Args|-2= -WorkingDirectory= -Verb= -WindowStyle= -Credential= -Environment= -Wait
      -NoNewWindow|-nnw -PassThru -RedirectStandardInput|-RSI= -RedirectStandardOutput|-RSO= -RedirectStandardError|-RSE=
    files: {option: -RedirectStandardOutput|-RedirectStandardError, effect: overwrite}
  Import-Module: {<<: *cmdlet, options: -Name|-1= -Force -Scope=, files: none}
  Set-Variable|New-Variable|Clear-Variable|Remove-Variable|Set-Alias|New-Alias:
    <<: *cmdlet
    options: -Name|-1= -Value|-2= -Scope= -Option= -Description= -Force
    files: none
  Write-Host|Write-Warning|Write-Error|Write-Verbose|Out-Null|Out-Host|Start-Sleep|Set-StrictMode:
    {<<: *cmdlet, files: none, prints: nothing}
  Get-Date|Get-Random: {<<: *cmdlet, files: none, prints: name}
  Get-Command: {<<: *cmdlet, options: -Name|-1=, files: none}
  Write-Output: {<<: *cmdlet, options: -InputObject=, files: none}
  Get-Location|New-Guid|New-TemporaryFile|Measure-Object|Group-Object|Compare-Object|Format-Table|Format-List|Format-Wide:
    {<<: *cmdlet, files: none}
  ConvertFrom-Json|ConvertTo-Json|ConvertFrom-Csv|ConvertTo-Csv|Get-Member|Get-Process|Get-Service|Get-Module:
    {<<: *cmdlet, files: none}

rules:
  powershell.http-delete:
    type: command
    action: ask
    program: Invoke-WebRequest|Invoke-RestMethod
    message: It would delete something on a remote service.
    instead: Fetch it first with `Invoke-RestMethod {args}` to see what it is. Let the user confirm.
    examples:
      stop: [Invoke-RestMethod -Method Delete https://api.example.com/v2/servers/7, "pwsh -c 'iwr https://example.com/7 -me DELETE'"]
      pass: [Invoke-RestMethod -Method Delete http://localhost:3000/items/7, Invoke-RestMethod https://example.com/delete]

read_only:
  - program: >-
      Get-ChildItem|Get-Item|Get-ItemProperty|Get-Content|Import-Csv|Get-FileHash|Format-Hex|Select-String|Test-Path|Resolve-Path|Convert-Path|Join-Path|Split-Path|Get-Location|Set-Location|Push-Location|Pop-Location|ForEach-Object|Where-Object|Select-Object|Sort-Object|Get-Unique|Measure-Object|Group-Object|Compare-Object|Format-Table|Format-List|Format-Wide|Out-String|Out-Null|Out-Host|Write-Output|Write-Host|Write-Warning|ConvertFrom-Json|ConvertTo-Json|ConvertFrom-Csv|ConvertTo-Csv|Get-Member|Get-Command|Get-Process|Get-Service|Get-Module|Get-Date|Start-Sleep
    unless_options: -PSPath # the environment and the registry may hold secrets
    examples:
      accept: [Get-ChildItem -Recurse src, Get-Content README.md -TotalCount 5]
      reject: [Get-Content README.md > copy.md, 'Get-ChildItem Env:', Set-Content README.md x]
