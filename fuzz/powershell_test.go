//go:build unix

package fuzz

import (
	"bufio"
	"encoding/base64"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/shellbrake/shellbrake/detectors"
	"github.com/shellbrake/shellbrake/internal/testkit/fixture"
	"github.com/shellbrake/shellbrake/parse"
)

// FuzzPowerShell runs a generated script in real PowerShell, and expects parse to have foreseen its every call.
func FuzzPowerShell(f *testing.F) { startPowerShell(f).fuzz(f) }

func TestPowerShellAgrees(t *testing.T) { startPowerShell(t).checkSeeds(t) }

// TestPowerShellIsConfined holds that a generated script could not change a file, whatever it came to say.
func TestPowerShellIsConfined(t *testing.T) {
	calls, _ := startPowerShell(t).run(t, `
		foreach ($name in -split 'Remove-Item rm Set-Content Out-File Import-Module Start-Process sh echo') {
			if (Get-Command $name -ErrorAction Ignore) { zork $name }
		}
		try { zork ([IO.File]::Exists('a')) } catch { zork refused }`)
	var got []string
	for _, call := range calls {
		got = append(got, call.words[1:]...)
	}
	if want := []string{"echo", "refused"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// powerShellDriver runs each script that it reads in a session that starts empty. It has the listed cmdlets and no
// others, no modules, no programs but the stubs, and a language mode that refuses .NET's file methods.
const powerShellDriver = `
$start = [initialsessionstate]::Create()
$start.LanguageMode = 'ConstrainedLanguage'
$start.Commands.Add([Management.Automation.Runspaces.SessionStateApplicationEntry]::new('*'))
$usual = [initialsessionstate]::CreateDefault()
$harmless = -split 'ForEach-Object Where-Object Select-Object Write-Output Out-Null Invoke-Expression Invoke-Command
	Set-Location Push-Location Pop-Location Get-Location Join-Path Split-Path Test-Path Get-ChildItem Get-Command
	Set-Variable Set-Alias'
foreach ($entry in $usual.Commands) {
	if ($entry.Name -in $harmless -or ($entry.CommandType -eq 'Alias' -and $entry.Definition -in $harmless)) {
		$start.Commands.Add($entry)
	}
}
foreach ($provider in $usual.Providers) { $start.Providers.Add($provider) }
$variable = [Management.Automation.Runspaces.SessionStateVariableEntry]
$start.Variables.Add($variable::new('PSModuleAutoLoadingPreference', 'None', ''))
while ($line = [Console]::In.ReadLine()) {
	$env:E = $null
	$env:CALLS, $line = -split $line
	$session = [powershell]::Create($start)
	$null = $session.Runspace.SessionStateProxy.Path.SetLocation($HOME)
	$script = [Text.Encoding]::UTF8.GetString([Convert]::FromBase64String($line))
	$errors = $null
	$null = [Management.Automation.Language.Parser]::ParseInput($script, [ref]$null, [ref]$errors)
	try { $null = $session.AddScript($script).Invoke() } catch { }
	$session.Runspace.Dispose()
	[Console]::Out.WriteLine("$($errors | Select-Object -First 1 -ExpandProperty Message)")
}`

// startPowerShell runs all scripts in one pwsh process, since it takes too long to start for each to have its own.
func startPowerShell(t testing.TB) realShell {
	t.Helper()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	r := newScratchHome(t, "pwsh", strings.Replace(stubProgram, ">&3", `>>"$TMPDIR/$CALLS"`, 1), powerShellGrammar)
	root := filepath.Dir(r.home)
	check(fixture.Write(root, map[string]string{"driver.ps1": powerShellDriver}))

	pwsh := exec.Command("pwsh", "-NoProfile", "-NonInteractive", "-Command", "$env:PATH = $env:STUBS; ../driver.ps1")
	pwsh.Dir, pwsh.Stderr = r.home, os.Stderr
	pwsh.Env = []string{
		"HOME=" + r.home, "STUBS=" + r.bin, "PATH=/usr/bin:/bin", "TMPDIR=" + root,
		"POWERSHELL_TELEMETRY_OPTOUT=1", "POWERSHELL_UPDATECHECK=Off", "DOTNET_EnableDiagnostics=0",
	}
	scripts, err := pwsh.StdinPipe()
	check(err)
	output, err := pwsh.StdoutPipe()
	check(err)
	check(pwsh.Start())
	t.Cleanup(func() {
		_ = pwsh.Process.Kill()
		_ = pwsh.Wait()
	})

	replies, runs := bufio.NewReader(output), 0
	r.name = "powershell"
	r.run = func(t *testing.T, script string) ([]stubCall, bool) {
		t.Helper()
		// PowerShell does not wait for a stub whose pipeline has failed, so each script has a log of its own.
		runs++
		log := fmt.Sprint("calls", runs)
		fmt.Fprintln(scripts, log, base64.StdEncoding.EncodeToString([]byte(script)))
		if complaint, err := replies.ReadString('\n'); err != nil || complaint != "\n" {
			t.Fatalf("PowerShell did not run this (%v): %s%s", err, complaint, script)
		}
		reports, _ := os.ReadFile(root + "/" + log) // there is none if no stub was called
		_ = os.Remove(root + "/" + log)
		return readCalls(t, reports), false
	}
	return r
}

// powerShellGrammar is written like scriptGrammar. It names only stubs and the driver's cmdlets, redirects only
// to $null, and ends every loop. It has no backslash in a word that parse would take for a path.
var powerShellGrammar = map[string][]string{
	"script": {"$v = «literal»; $w = «literal»; $arr = «array»; $h = @{ k = «literal» }\n«list»\n«list»\n«call»; zork «tag» «escaped»"},
	// Within "$(...)", PowerShell reads these quotation marks twice, which parse does not.
	"escaped": {`"say ""x"""`, "\"`$v `\"$w`\"\""},
	"list":    {"«statement»", "«statement»; «statement»", "«statement»\r\n«statement»", "«change»; «call»", "«change»; «statement»; «call»"},
	"statement": {
		"$null", "«call»", "«call»", "«change»", "«change»", "«branch»", "«branch»", "«loop»", "«function»", "«nested»",
		"«hidden»", "<# «call» #> «call» # zork «tag»\n$null",
	},
	"call": {
		"zork «tag» «words»", "«stub» «tag» «words»", "zork «tag» $v $w $arr $h.k", "& 'zork' «tag» «words»", "zork «tag» @arr",
		"zork «tag» `\n «words» 2>$null", "zork «tag» «words» |\n Out-Null", "zork «tag» \"$env:E\"",
	},
	"stub":  {"zork", "flop", "blab"},
	"words": {"«word»", "«word» «word»", "«word» «word» «word»"},
	"word": {
		"a", "«literal»", "«variable»", "$arr", "(«value»)", "$(«value»)", "$v/x", "x$w", "a'b c'\"$v\"", "--opt=$v", "-x", "-x:$v",
		"a,b", "a#b", "a` b", "`$v", "007", "~/a", "$arr[0]", "$arr[-1]", "$h.k", "$h['k']", "$null", "\"$v\"x", "HEAD^", "é", "«string»",
		`"$(«value»)"`,
	},
	"literal": {"'a'", "'c d'", "''", "'it''s'", `"b"`, "\"a`tb\"", "'$v'", "'a/b'", "‘a’", "'a;b'", "'-f'"},
	"string": {
		`"$v"`, `"${v}x $w"`, `"$arr"`, `"$($h.k)/$($arr[0])"`, `"$(«literal»)"`, `"$v.x"`, `"$HOME/a"`, `"$PWD"`,
		"@\"\n$v \"x\"\n\"@", "@'\n$v 'x'\n'@",
	},
	"variable": {"$v", "$w", "$V", "${w}", "$script:v"},
	"value": {
		"«literal»", "«variable»", "«string»", "'p' + «string»", "'{0}-{1}' -f «string», 'z'", "$arr -join '+'", "blab «tag»",
		"Join-Path a \"x$v\"", "Split-Path a/b/c", "Split-Path a/b -Leaf", "'a b'.Replace('a', «string»)", "' a '.Trim()",
		"(«test») ? «literal» : «literal»", "$null ?? «literal»", "[string]$v", "1 + 2", "echo «literal»", "('a,b' -split ',')[1]",
	},
	"array": {"@()", "'a', 'c d'", "@(«literal»)", "«literal», «literal», «literal»", "1..2"},
	"change": {
		"$v = «value»", "$w = «value»", "$v = \"$v\"; $v += «string»", "$arr = «array»", "$arr += «literal»", "$h.k = «value»",
		"$v, $w = «literal», «literal»", "$script:v = «value»", "$env:E = «string»", "Set-Variable w «literal»",
		"$v = if («test») { «value» } else { «value» }", "$arr = @(foreach ($i in «array») { \"n$i\" })",
		"cd «directory»", "Set-Location -Path «directory»", "Push-Location «directory»", "Pop-Location",
	},
	"directory": {"a", "b", "..", "'c d'", "missing", "$HOME", "~/a", `~\a\b`},
	"test": {
		"$true", "$false", "$v", "-not $w", "$v -eq «literal»", "$v -ne $w", "Test-Path a", "!(Test-Path b)", "blab «tag»",
		"(«test») -and («test»)", "(«test») -or («test»)", "$arr.Count -gt 1", "$v -like 'a*'",
	},
	"branch": {
		"if («test») { «list» }", "if («test») { «list» } else { «list» }", "if («test») {\n«list»\n}\nelseif («test») { «list» }",
		"«call» && «call»", "flop «tag» || «call»", "cd «directory» && «call» || «call»", "cd «directory»; if ($?) { «list» }",
		"switch («string») { 'a' { «list» } 'c d' { «list»; break } default { «list» } }",
		"try { «list» } finally { «call» }", "try { «list»; if («test») { throw 'x' }; «list» } catch { «list» }",
		"try { cd «directory» -ea Stop; «list» } catch { «call» }",
	},
	"loop": {
		"foreach ($w in «array») { «list» }", "foreach ($i in 1..3) { «list»; if («test») { break }; «list» }",
		"foreach ($i in 'a', 'b') { if («test») { continue }; «list» }",
		"for ($«tag» = 0; $«same» -lt 2; $«same»++) { «list» }", "do { «list» } while ($false)", "while ($true) { «list»; break }",
		"«array» | ForEach-Object { zork «tag» $_; «list» }", "'a', 'b' | ? { «test» } | % { $v = $_; «call» }",
		"'a', 'b' | Select-Object -First 1 | % { zork «tag» \"x$_\" }", "gci ~/a -Filter *.txt | % { zork «tag» $_.FullName }",
	},
	"function": {
		"function «tag» { «list» }; «same»", "function «tag»($v, $w = «literal») { «list» }; «same» «literal»",
		"function «tag» { param([switch]$On, $w) if ($On) { «list» }; «call» }; «same» -w «literal» -o",
		"function «tag» { zork «tag» @args }; «same» «literal» -x «literal»", "function «tag» { if («test») { return }; «list» }; «same»",
		"function «tag» { if («test») { return 'r' }; «value» }; $v = «same»", "filter «tag» { zork «tag» $_ }; 'a', 'b' | «same»",
		"Set-Alias «tag» zork; «same» «tag» «words»",
	},
	"nested": {
		"& { «list» }", ". { «list» }", "$«tag» = { «list» }; & $«same»", "Invoke-Command { «list» }", "iex ([string]{ «list» })",
		"'zork «tag» $v' | Invoke-Expression",
	},
	"hidden": {"$null = «call»", "$null = \"$(«call»)\"", "$null = @{ k = $(«list») }", "[void](«call»)", "if («call») { }"},
}

// FuzzWindowsBytes holds that no text makes the readers of PowerShell and cmd panic or hang.
func FuzzWindowsBytes(f *testing.F) {
	for seed := range uint64(20) {
		f.Add(generateScript(powerShellGrammar, seed+1))
	}
	f.Add("class A { [void] B() { gci a -r -Include *.b | ? Name -eq c | ri } }")
	f.Add("[IO.File]::Delete('a'); cmd /c \"rd \\\"a\\\"\"")
	f.Add("@echo off\nset a=%~dp0\nif \"%1\"==\"a\" (goto b) else call :b x\n:b")
	f.Add("for /r . %%f in (*.a) do del /s %%~nxf 2>nul & start \"\" /d a b")
	f.Fuzz(func(_ *testing.T, code string) {
		for _, shell := range []string{"powershell", "cmd"} {
			detectors.Detect(parse.Parse(code, parse.Env{Dir: "/project", Shell: shell}), detectors.Options{})
		}
	})
}
