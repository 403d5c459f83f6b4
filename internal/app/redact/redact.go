// Package redact removes secrets from text that is about to be logged or sent to a model.
package redact

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/shellbrake/shellbrake/internal/app/display"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
)

const (
	mask = "[redacted]"
	// A value stops short of substitutions and operators, so that masking it never hides a command.
	bare = `[^\s"'$;&|<>()\\\x60]+`
	// A password may hold a `$` or an escaped character, and a part of it may be in quotes.
	unquoted     = bare + `(?:\\[$!#&*@]|\$+\w|'[^'\s;&|]+'|` + bare + `)*`
	doubleQuoted = `"(?:[^"$\\\n\x60]|\\[^"\n])(?:[^"$\\\n\x60]|\\[^"\n]|\$+\w)*\\?"`
	value        = `(` + doubleQuoted + `|\$?'[^'\n]+'|` + unquoted + `)`
	// optionValue is not the next option, which may be the one that takes the secret.
	optionValue = `(` + doubleQuoted + `|\$?'[^'\n]+'|-?[^-\s"'$;&|<>()\\\x60](?:` + unquoted + `)?)`
	// secretName is the name of a variable, an option or a member of an object.
	secretName = `(?:[\w-]*(?:passw(?:or)?d|passphrase|secret|token|credentials?|` +
		`(?:api|access|private|account|auth|encryption|master|signing|license)[_-]?key|` +
		`(?:require|store|key|db|pg|ssh|root|admin|[_-])pass|_pwd?|_key|_auth|_pat|_sk)|\bpass|\bpw)s?(?:_\w+)?`
	nameClues = "pass|secret|token|key|credential|pw|_auth|_pat|_sk"
	// readsSecret is a command that takes a secret on standard input.
	readsSecret = `(?:sudo\b[^\n;|&]*? (?:-[a-zA-Z]*S|--stdin)|(?:sudo +)?(?:chpasswd|passwd|su|kinit|cryptsetup)\b|` +
		`[^\n;|&]*?(?:--password-stdin|--with-token|--passphrase-fd|\bsecrets? (?:set|put|create)|\benv add))`
	readerClues = "sudo|passw|su |kinit|cryptsetup|token|passphrase|secret|env add"
)

// Each pattern's last group is the secret. It is compiled only if the text holds one of its clues.
// Options that are secret for one program are not here, but in its description in the catalog.
var patterns = [...]struct {
	clues, expression string
}{
	{"private key", `(?s)(-----BEGIN [A-Z ]*PRIVATE KEY-----[\w\s+/=:,\\-]*?(?:-----END [A-Z ]*PRIVATE KEY-----|$))`},
	{"://", `://([\w.~%-]{20,})(?::[\w-]*)?@`},                // a token in place of the user
	{"://", `\b(?:https?|rediss?)://([\w.~%-]{8,})@`},         // these have little use for a user without a password
	{"://", `://[^\s/:@]*:([^\s/]+|\d*[^\s/@$\d][^\s@"']*)@`}, // a password may hold a slash, and a port is none
	{"@tcp(|@unix(", `\w:([^\s:@]+)@(?:tcp|unix)\(`},
	{"sig=|signature=|key=", `(?i)[?&](?:sig|[\w-]*signature|key)=([\w%+/=.-]+)`},
	{"hooks", `(?:hooks\.slack\.com/services|discord(?:app)?\.com/api/webhooks)/([\w/-]+)`},
	{"telegram", `\btelegram\.org/bot(\d+:[\w-]+)`},
	{"key|auth", `(?i)\s(?:-H|--header)[ =]*["'][\w-]*-(?:key|auth): *` + value},
	{"authorization|bearer", `(?i)(?:authorization\\?["']?[:=]\s*\\?["']?(?:\w+ +)?|\bbearer +)(` + bare + `)`},
	{"cookie", `(?i)(?:\bcookie: *|--cookie +["']?)(` + bare + `(?:; *[\w-]+=` + bare + `)*)`},
	{nameClues, `(?i)` + secretName + `\\?["']?\]?\s*[=:]\s*\\?` + value},
	{"pwd=", `(?i)(?:;\s*|\w[?&])pwd=` + value},
	{
		"password|identified", // in SQL, whose quotes may be escaped for the shell
		`(?i)\b(?:password(?: for \S+ *=)?|identified (?:with \w+ )?by)[\s(]+(?:'\\')?` +
			`('[^'\n]+'|\\?"[^"\n$\x60]+")`,
	},
	{
		"pass|secret|token|key|credential",
		`(?i)(?:\s--?` + secretName + `|\s--pass|` +
			`\b(?:(?-i:set)|setx|setenv) +(?:-\w+ +)*[^\s=]*?` + secretName + `) +` + optionValue,
	},
	{readerClues, `\b(?:echo|printf) +(?:-\w+ +|["']?%s(?:\\n)?["']? +)*` + value + ` *\| *` + readsSecret},
	{readerClues, readsSecret + `[^\n;|&]*?<<< *` + value},
	{"sudo", `\bsudo\b[^\n;|&]*? -[a-zA-Z]*S\b[^\n;|&]*<<-? *["']?\w+["']?\n([^\n]+)`},
	{"login", `\blogin (?:[^\n;|&]*? )?-p +` + value},
	{"secret", `\bsecrets? set\b[^\n;|&]*?\s(?:-b[ =]*|(?:--body|--value)[ =]+)` + value},
	{"env:set|--secret", `(?:\benv:set|\bconfig set --secret) +\S+ +` + value},
	{"--secret", `\bconfig set +[^\s-]+ +` + value + ` +--secret\b`},
	{"curl|http", `\s(?:-u|--user|-U|--proxy-user|-a|--auth)[ =]*["']?[^\s:/]+:([^\s"'$;&|/][^\s"'$;&|]*)`},
	// These take a password as an operand, or as a part of one.
	{"password", `\b(?:mysqladmin|mariadb-admin|nmcli|machine \S+ login) [^\n;|&]*?\bpassword +` + value},
	{"cargo login|authtoken|snyk auth", `\b(?:cargo login|add-authtoken|snyk auth) +(\w[\w.-]*)`},
	{"rabbitmqctl", `\brabbitmqctl (?:add_user|change_password) +\S+ +` + value},
	{"alias set|user add", `\b(?:mc|mcli) (?:alias set +\S+|admin user add) +\S+ +\S+ +` + value},
	{"lftp", `\blftp [^\n;|&]*?-u *["']?[^\s,]+,([^\s"'$;&|]+)`},
	{"pgpass", `[\w.*-]+:(?:\d+|\*):[\w*-]+:[\w.*@-]+:([^\s"'$;&|<>]+)`}, // host:port:database:user:password
	{"auth", `(?i)auth *=? *\(\\?["'][^"'\n]*["'], *\\?` + value},        // a Python client's user and password
	{"htpasswd", `\bhtpasswd +-\w*b\w* +\S+ +\S+ +` + value},
	{"sqlplus|expdp|impdp", `\b(?:sqlplus|expdp|impdp) +(?:-\w+ +)*["']?\w+/([^\s"'$;&|@]+)`},
	{"smbclient|rpcclient", `\s(?:-U|--user)[ =]*["']?[^\s%]+%([^\s"'$;&|]+)`},
	{"redis-cli|valkey-cli", `(?i)-cli [^\n;|&]*?\bauth +((?:` + bare + ` )?` + bare + `)`},
	{"vault", `\bvault (?:login|operator unseal) +([\w.+/=]{8,})`},
	{"securestring", `(?i)\bConvertTo-SecureString +(?:-String +)?` + value},
	{
		"sk-|sk_|rk_|gh|gl|xox|xapp-|aiza|npm_|hf_|pypi-|hvs.|dop_v1_|sbp_|whsec_|shpat_|ya29.|sg.",
		`\b((?:sk-|[sr]k_(?:live|test)_|gh[pousr]_|github_pat_|glpat-|xox[abprs]-|xapp-|AIza|npm_|hf_|pypi-|hvs\.|` +
			`dop_v1_|sbp_|whsec_|shpat_|ya29\.|SG\.)[\w-]{16,}(?:\.[\w-]{16,})*)`,
	},
	{"akia|asia|eyj", `\b(A[KS]IA[A-Z0-9]{16}|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)`},
}

var compiled [len(patterns)]struct {
	once sync.Once
	*regexp.Regexp
}

// Line returns the start of a text as one line of at most limit characters, without its secrets.
// Masking comes before shortening, which could cut a secret out of its recognisable form.
func Line(text string, limit int) string {
	return display.Line(Secrets(text[:min(len(text), 8*limit)]), limit)
}

// Secrets masks passwords, tokens and keys that can be told by their form, by the name in front of them,
// or by the catalog's description of the program that they are given to, even by way of a variable.
func Secrets(text string) string { return throughVariables(text, inPlace) }

// inPlace masks the secrets that stand where they are used.
func inPlace(text string) string {
	text = maskOptions(text, tools.Find)
	lower := strings.ToLower(text)
	if strings.Contains(lower, "set ") || strings.Contains(lower, "put ") || strings.Contains(lower, "patch ") {
		text = maskSettings(text)
	}
	// All patterns see the same text: what one takes for a secret may be the mark by which another knows the real one.
	var secrets []span
	for i, pattern := range patterns {
		for clue := range strings.SplitSeq(pattern.clues, "|") {
			if strings.Contains(lower, clue) {
				compiled[i].once.Do(func() { compiled[i].Regexp = regexp.MustCompile(pattern.expression) })
				secrets = append(secrets, lastGroups(compiled[i].Regexp, text)...)
				break
			}
		}
	}
	return maskSpans(text, secrets)
}

// maskSettings masks the value of each NAME=value that a command puts in a store of secrets.
func maskSettings(text string) string {
	command := regexp.MustCompile(`\b(?:secrets? set|config:set|kv put|kv patch) (?:'[^']*'|"[^"]*"|[^\n;|&])*`)
	return command.ReplaceAllStringFunc(text, func(settings string) string {
		return maskSpans(settings, lastGroups(regexp.MustCompile(`\s["']?\w[\w.-]*=`+value), settings))
	})
}

func lastGroups(pattern *regexp.Regexp, text string) (spans []span) {
	for _, found := range pattern.FindAllStringSubmatchIndex(text, -1) {
		spans = append(spans, span{found[len(found)-2], found[len(found)-1]})
	}
	return spans
}

type span struct{ start, end int }

// maskSpans gives spans that overlap one mask.
func maskSpans(text string, secrets []span) string {
	slices.SortFunc(secrets, func(a, b span) int { return a.start - b.start })
	var b strings.Builder
	done := 0
	for _, secret := range secrets {
		if secret.start >= done {
			b.WriteString(text[done:secret.start] + mask)
		}
		done = max(done, secret.end)
	}
	return b.String() + text[done:]
}
