package powershell_test

import (
	"testing"

	"github.com/shellbrake/shellbrake/internal/testkit/trace"
)

var powerShell = trace.Machine{Shell: "powershell", Files: map[string]string{
	"src/app.py": "", "tidy.ps1": "\uFEFFparam($Name = 'none')\r\nx $Name\r\n",
}}

func TestWords(t *testing.T) {
	powerShell.Expect(t, map[string]string{
		`x 'it''s' "a""b"`:                    `x 'it'\''s' 'a"b'`,
		"x a `\n b":                           `x a b`,
		`$v = 'a b'; x $V "$v.txt" '$v'`:      `x 'a b' 'a b.txt' '$v'`,
		`$v = 'a', 'b'; x $v $v[1] @v`:        `x a b b a b`,
		`x ('{0}-{1}' -f 'a', 'b') ('c'+'d')`: `x a-b cd`,
		`x "$('a').txt"`:                      `x a.txt`,
		`x (Join-Path src app.py)`:            `x src/app.py`,
		`$env:V = 'a'; x $env:v`:              `x a`,
		`x $env:UNKNOWN\build`:                `x …/build`,
		"x @'\n$a\n'@":                        `x '$a'`,
		`& 'x.exe' a`:                         `x a`,
		`'x a'; <# x b #> # x c`:              ``,
	})
}

func TestFlow(t *testing.T) {
	powerShell.Expect(t, map[string]string{
		`if (y) { $v = 'a' } else { $v = 'b' }; x $v`: `x a | x b`,
		`foreach ($v in 'a', 'b') { x $v }`:           `x a | x b`,
		`'a', 'b' | ForEach-Object { x $_ }`:          `x a | x b`,
		`try { x a } catch { x b } finally { x c }`:   `x a | x b | x c`,
		`switch (y) { 1 { x a } default { x b } }`:    `x a | x b`,
		`while (y) { x a }`:                           `x a`,
		`function f($p) { x $p }; f a; f -p b`:        `x a | x b`,
		`$v = 'a'; & { $v = 'b' }; x $v`:              `x a`,
		`$v = 'a'; . { $v = 'b' }; x $v`:              `x b`,
		`Push-Location src; x a; Pop-Location; x b`:   `x a in /shop/src | x b`,
		`x a; if (`: `unparsed | x a`,
	})
}

func TestCodeFromElsewhere(t *testing.T) {
	powerShell.Expect(t, map[string]string{
		`iex 'x a'`:                                `x a`,
		`.\tidy.ps1 -Name a; .\tidy.ps1`:           `x a | x none`,
		`pwsh -NoProfile -Command "x a"`:           `x a`,
		`powershell -enc eAAgAGEA`:                 `x a`,
		`cmd /c "x a & x b"`:                       `x a | x b`,
		`Start-Process x -ArgumentList 'a', 'b'`:   `x a b`,
		`Invoke-Command -ComputerName far { x a }`: `x a elsewhere`,
	})
}

func TestEveryDeletionIsSpelledAsRemoveItem(t *testing.T) {
	powerShell.Expect(t, map[string]string{
		`Remove-Item -Rec -Force src`:          `Remove-Item -Recurse -Force src`,
		`del src\app.py`:                       `Remove-Item src/app.py`,
		`Remove-Item src -Recurse -WhatIf`:     `Remove-Item -Recurse -WhatIf src`,
		`gci src -Recurse -Filter *.py | ri`:   `Remove-Item /shop/src/**/*.py`,
		`[IO.Directory]::Delete('src', $true)`: `Remove-Item -Recurse /shop/src`,
	})
}
