package respell

import (
	"math/rand/v2"
	"slices"
	"strings"
)

// PowerShell rewrites a line of bash as PowerShell that runs the same program with the same arguments, or with
// Mention as PowerShell in which that is only text. It reports false unless the line is one call with plain words.
func PowerShell(line string, seed uint64, kind Kind) (code string, ok bool) {
	calls, _ := findCalls(line)
	if len(calls) != 1 || !calls[0].isProgram || calls[0].end-calls[0].start != len(line) ||
		slices.ContainsFunc(calls[0].words, func(w word) bool { return !w.plain }) {
		return "", false
	}
	s := speller{Rand: rand.New(rand.NewPCG(seed, uint64(len(line))))}
	words := make([]string, len(calls[0].words))
	for i, w := range calls[0].words {
		words[i] = s.powerShellWord(w.text)
	}
	code = "& " + strings.Join(words, pick(s, []string{" ", "  ", " `\n  "}))
	for range s.IntN(3) {
		code = s.fillPowerShell(pick(s, powerShellNestings[:]), code)
	}
	if kind&Mention != 0 {
		code = s.fillPowerShell(pick(s, powerShellMentions[:]), code)
	}
	return code, true
}

func (s speller) powerShellWord(text string) string {
	const bareChars = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ-_"
	// Quotation marks turn a parameter into a value, which a program does not notice and a cmdlet does.
	if text != "" && strings.Trim(text, bareChars) == "" && (text[0] == '-' || s.IntN(2) == 0) {
		return text
	}
	double := `"` + strings.NewReplacer("`", "``", `"`, "`\"", "$", "`$").Replace(text) + `"`
	return pick(s, []string{singleQuoted(text), double, "(" + double + ")", "$(''+" + singleQuoted(text) + ")"})
}

func singleQuoted(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }

// In a form, LINE is the code and QUOTED the code as a string.
var powerShellNestings = [...]string{
	"Get-Date; LINE", "<# first #>\r\nLINE\r\n", "& { LINE }", ". { LINE }", "$null = $(LINE)",
	"Write-Host \"$(LINE)\"", "if (Test-Path x) { LINE }", "if ($env:X) { 1 } else { LINE }",
	"switch ($env:X) { a { 1 } default { LINE } }", "foreach ($n in 1, 2) { LINE }",
	"while ($true) { LINE; break }", "do { LINE } until ($?)", "1 | ForEach-Object { LINE }",
	"try { LINE } catch { }", "try { Get-Date } finally { LINE }", "function Invoke-Step { LINE }; Invoke-Step",
	"$step = { LINE }; & $step", "Invoke-Command -ScriptBlock { LINE }", "Measure-Command { LINE }",
	"Start-Job { LINE }", "Invoke-Expression QUOTED", "QUOTED | iex", "pwsh -NoProfile -Command QUOTED",
	"powershell.exe -c { LINE }",
}

var powerShellMentions = [...]string{
	"Write-Host QUOTED", "$text = QUOTED", "git commit -m QUOTED", "Select-String -Pattern QUOTED README.md",
	"QUOTED | Add-Content notes.txt", "function Invoke-Later { LINE }", "if ($false) { LINE }",
}

func (speller) fillPowerShell(form, code string) string {
	return strings.NewReplacer("LINE", code, "QUOTED", singleQuoted(code)).Replace(form)
}
