package powershell

import "slices"

// aliases are PowerShell's own.
var aliases = []struct {
	cmdlet string
	names  []string
}{
	{"Remove-Item", []string{"rm", "ri", "del", "erase", "rd", "rmdir"}},
	{"Get-ChildItem", []string{"ls", "dir", "gci"}},
	{"Get-Item", []string{"gi"}},
	{"Get-Content", []string{"cat", "gc", "type"}},
	{"Copy-Item", []string{"cp", "cpi", "copy"}},
	{"Move-Item", []string{"mv", "mi", "move"}},
	{"Rename-Item", []string{"ren", "rni"}},
	{"New-Item", []string{"ni", "md", "mkdir"}},
	{"Set-Content", []string{"sc"}},
	{"Add-Content", []string{"ac"}},
	{"Clear-Content", []string{"clc"}},
	{"Set-Item", []string{"si"}},
	{"Tee-Object", []string{"tee"}},
	{"Export-Csv", []string{"epcsv"}},
	{"Import-Csv", []string{"ipcsv"}},
	{"Set-Location", []string{"cd", "chdir", "sl"}},
	{"Push-Location", []string{"pushd"}},
	{"Pop-Location", []string{"popd"}},
	{"Get-Location", []string{"pwd", "gl"}},
	{"Resolve-Path", []string{"rvpa"}},
	{"Convert-Path", []string{"cvpa"}},
	{"ForEach-Object", []string{"%", "foreach"}},
	{"Where-Object", []string{"?", "where"}},
	{"Select-Object", []string{"select"}},
	{"Sort-Object", []string{"sort"}},
	{"Measure-Object", []string{"measure"}},
	{"Group-Object", []string{"group"}},
	{"Compare-Object", []string{"compare"}},
	{"Get-Unique", []string{"gu"}},
	{"Select-String", []string{"sls"}},
	{"Write-Output", []string{"echo", "write"}},
	{"Format-Table", []string{"ft"}},
	{"Format-List", []string{"fl"}},
	{"Format-Wide", []string{"fw"}},
	{"Format-Hex", []string{"fhx"}},
	{"Out-Host", []string{"oh"}},
	{"Get-Member", []string{"gm"}},
	{"Get-Command", []string{"gcm"}},
	{"Get-Process", []string{"gps"}},
	{"Get-Service", []string{"gsv"}},
	{"Get-ItemProperty", []string{"gp"}},
	{"Get-Module", []string{"gmo"}},
	{"Start-Sleep", []string{"sleep"}},
	{"Invoke-Expression", []string{"iex"}},
	{"Invoke-Command", []string{"icm"}},
	{"Start-Process", []string{"start", "saps"}},
	{"Start-Job", []string{"sajb"}},
	{"Invoke-WebRequest", []string{"iwr", "curl", "wget"}},
	{"Invoke-RestMethod", []string{"irm"}},
	{"Import-Module", []string{"ipmo"}},
	{"Set-Variable", []string{"set", "sv"}},
	{"New-Variable", []string{"nv"}},
	{"Remove-Variable", []string{"rv"}},
	{"Clear-Variable", []string{"clv"}},
	{"Set-Alias", []string{"sal"}},
	{"New-Alias", []string{"nal"}},
}

// aliased returns the cmdlet that an alias stands for, or "".
func aliased(alias string) string {
	for _, entry := range aliases {
		if slices.Contains(entry.names, alias) {
			return entry.cmdlet
		}
	}
	return ""
}
