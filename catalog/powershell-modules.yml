# Cmdlets of the modules for databases and clouds. powershell.yml says how a cmdlet is described.
tools:
  Invoke-Sqlcmd:
    <<: &cmdlet {single_dash: true, ignore_case: true}
    options: >-
      -Query|-1= -InputFile= -ServerInstance= -Database= -ConnectionString= -Username= -Password= -Credential= -AccessToken=
      -QueryTimeout= -ConnectionTimeout= -Variable= -OutputAs= -Encrypt= -TrustServerCertificate
    secrets: -Password|-AccessToken|-ConnectionString
    sql: {operands: each_code, file: -InputFile, dialect: sqlserver}
    files: none
    target: {host: [-ServerInstance, localhost], database: -Database}
  Remove-Az*: {<<: *cmdlet, files: none}
  Remove-AzAccount|Remove-AzContext|Remove-AzEnvironment|Remove-AzTag: {<<: *cmdlet, files: none} # these lose nothing
  Remove-DbaDatabase|Drop-Database: {<<: *cmdlet, files: none}
  Remove-S3Bucket|Remove-EC2Instance|Remove-EC2Volume|Remove-RDSDBInstance|Remove-RDSDBCluster|Remove-DDBTable|Remove-CFNStack:
    {<<: *cmdlet, files: none}

rules:
  powershell.cloud-delete:
    type: command
    action: ask
    either:
      - program: Remove-Az*
      - program: Remove-S3Bucket|Remove-EC2Instance|Remove-EC2Volume|Remove-RDSDBInstance|Remove-RDSDBCluster|Remove-DDBTable|Remove-CFNStack
    unless_options: -WhatIf
    message: It would permanently delete cloud resources or the data in them.
    instead: Look at the resource, tell the user what it holds, and let them confirm.
    examples:
      stop:
        - Remove-AzResourceGroup -Name shop -Force
        - Remove-S3Bucket -BucketName uploads -DeleteBucketContent
        - Remove-AzFunctionApp -Name api
      pass: [Remove-AzResourceGroup -Name shop -WhatIf, Get-AzResourceGroup -Name shop, Remove-AzContext -Name old]

  powershell.database-drop:
    type: command
    action: ask
    program: Remove-DbaDatabase|Drop-Database
    unless_options: -WhatIf
    message: It would delete a database, with all its data.
    instead: Tell the user which database you want dropped and why, and let them confirm.
    examples:
      stop: [Remove-DbaDatabase -SqlInstance localhost -Database shop, Drop-Database]
      pass: [Drop-Database -WhatIf, Get-DbaDatabase -SqlInstance localhost]
