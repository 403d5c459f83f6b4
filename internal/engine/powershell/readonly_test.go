package powershell_test

import (
	"testing"

	"github.com/shellbrake/shellbrake/detectors"
	"github.com/shellbrake/shellbrake/internal/testkit/verdict"
	"github.com/shellbrake/shellbrake/parse"
)

func TestMain(m *testing.M) { verdict.Run(m) }

func TestPowerShellReadOnly(t *testing.T) {
	for code, want := range map[string]bool{
		`Get-ChildItem -Force | Format-Table Name, Length -AutoSize`:              true,
		`gc src\app.py | select -Skip 10 -First 40`:                               true,
		`cd src; ls -Recurse -Filter *.py | sls TODO 2>$null`:                     true,
		`(Get-Content package.json -Raw | ConvertFrom-Json).scripts`:              true,
		`$lines = Get-Content README.md; $lines[0..20]`:                           true,
		`gci -File | ? { $_.Length -gt 1KB } | % { $_.Name.ToUpper() }`:           true,
		`$i = 0; gc README.md | % { $i++; '{0,4}: {1}' -f $i, $_ }`:               true,
		`if (Test-Path dist) { Write-Host 'built' } else { git status --short }`:  true,
		`gci | Select-Object Name, @{n='KB'; e={[math]::Round($_.Length / 1KB)}}`: true,
		`Get-Content README.md > copy.md`:                                         false,
		`Get-Content $file`:                                                       false,
		`Get-ChildItem Env:`:                                                      false,
		`$env:PATH = '.'; git status`:                                             false,
		`gci | % { $_.IsReadOnly = $true }`:                                       false,
		`gci *.md | % { $_.CopyTo('x') }`:                                         false,
		`gci *.md | % Encrypt`:                                                    false,
		`gci | Sort-Object { New-Item x }`:                                        false,
		`gci | Select-Object @{n='x'; e={ npm install }}`:                         false,
		`[IO.StreamWriter]'README.md'`:                                            false,
		`[Diagnostics.Process]::Start('calc'); ls`:                                false,
		`${C:\x.txt} = 'a'; ls`:                                                   false,
		`function git { }; ls`:                                                    false,
		`Set-Alias git calc; ls`:                                                  false,
		`& $tool`:                                                                 false,
		`.\Get-ChildItem`:                                                         false,
		`ls 'unclosed`:                                                            false,
		`cmd /c "dir /b & type README.md"`:                                        false,
	} {
		line := parse.Parse(code, parse.Env{Dir: verdict.Shared.Project, Files: verdict.Facts, Shell: "powershell"})
		options := detectors.Options{Home: verdict.Shared.Home, Project: verdict.Shared.Project, Facts: verdict.Facts}
		if detectors.Detect(line, options).ReadOnly() != want {
			t.Errorf("%s: read-only is %v, want %v", code, !want, want)
		}
	}
}
