package redact

import (
	"slices"
	"strings"
	"testing"

	"github.com/shellbrake/shellbrake/internal/base/argv"
	"github.com/shellbrake/shellbrake/internal/engine/tools"
)

func TestSecretsAreMasked(t *testing.T) {
	const secret = "Zq81xKd02LmPw93nRt57"
	for _, form := range []string{
		"PGPASSWORD=% psql", "export API_KEY='%'", `STRIPE_SECRET_KEY="%" npm start`, "psql postgres://dev:%@db/shop",
		"curl -H 'Authorization: Bearer %' x", `curl -H "X-Api-Key: %" x`, "curl -u dev:% x",
		"curl 'https://x/?access_token=%&a=1'",
		"mysql -uroot -p% shop", "redis-cli -a % ping", "docker login -u dev -p %",
		"tool --password %", "tool --token=%", "sshpass -p % ssh x",
		`{"password": "%"}`, `{\"client_secret\":\"%\"}`, "CREATE USER a WITH PASSWORD '%'",
		"echo ghp_%", "echo sk-ant-%",
		"aws configure set aws_secret_access_key %",
		"-----BEGIN OPENSSH PRIVATE KEY-----\n%\n-----END OPENSSH PRIVATE KEY-----",
		"mongosh -u dev -p % shop", "mongorestore -p%", "sqlcmd -S db -U sa -P '%'", "mysqldump shop -p'%'",
		"mysql -e 'select 1; select 2' -p%", "redis-cli --pass % ping", "/usr/bin/redis-cli \\\n  -a % ping",
		`ssh db "docker exec mongo mongosh -p %"`, `{"command":"sqlcmd -P \"%\" -Q x"}`, "# it's\nmongosh -p %",
		"REDISCLI_AUTH=% redis-cli", "MYSQL_PWD=% mysql", "SSHPASS=% sshpass -e ssh x", "GH_PAT=% x", "PASS=% x",
		`DB_PASSWORD="\$%" x`, "$env:API_TOKEN = '%'", "setx API_KEY %", "set -gx API_TOKEN %",
		"git clone https://%@example.com/a.git", "git clone https://%:x-oauth-basic@example.com/a.git",
		"migrate -database 'dev:%@tcp(db)/shop'", "x 'Server=db;Uid=sa;Pwd=%;'", "x 'AccountName=a;AccountKey=%'",
		"curl 'https://example.com/a?sv=1&sig=%'", "curl https://hooks.slack.com/services/T0/B0/%",
		"curl -H 'Cookie: a=1; session=%' x", "curl -H 'Authorization: Basic %' x", "http -a dev:% example.com",
		"echo % | sudo -S ls", "printf '%s\\n' '%' | sudo -kS ls", "sudo -S ls <<< %", "echo 'dev:%' | sudo chpasswd",
		"echo % | docker login -u dev --password-stdin", "echo -n % | gh auth login --with-token", "az login -p %",
		"gh secret set NAME --body %", "gh secret set TOKEN --body %", "gh secret set API_KEY -R a/b -b%",
		"tool --no-token --password %", "tool --token-stdin --secret %",
		"kubectl create secret generic a --from-literal=url=%", "vault login %",
		"fly secrets set A=% B='%'", "heroku config:set -a shop URL=%", "vault kv put secret/db a=% b=%",
		"netlify env:set NAME %", "pulumi config set --secret name %", "pulumi config set name % --secret",
		"npm config set //example.com/:_authToken %", "openssl rsa -passin pass:%", "keytool -storepass %",
		"htpasswd -bc file dev %", "sqlplus dev/%@db", "smbclient //a/b -U 'dev%%'", "redis-cli auth dev %",
		"ALTER USER a IDENTIFIED WITH caching_sha2_password BY '%'", "ConvertTo-SecureString '%' -AsPlainText",
		`PGPASSWORD="pa$$w %" psql`, "PGPASSWORD=$'%' psql", `PGPASSWORD=a\$% psql`, "DB_PASS=a'%' x", "DBPASS=% x",
		"PW=% x", "STRIPE_SK=% x", "tailscale up --auth-key=%", "keytool -keypass %", "os.environ['API_KEY'] = '%'",
		"psql postgres://dev:a/%@db/shop", "curl -H 'X-Auth: %' x", "curl -d 'user=a&pwd=%' x",
		"curl https://api.telegram.org/bot1:%/getMe", "sudo -S ls <<EOF\n%\nEOF", "echo % | vercel env add NAME",
		`psql -c 'ALTER USER a PASSWORD '\''%'\'''`, "SET PASSWORD FOR a = '%'", "mysqladmin -u root password %",
		"machine example.com login dev password %", "cargo login %", "rabbitmqctl add_user dev %",
		"ssh-keygen -t ed25519 -N %", "7z a -p% a.7z src", "twine upload -u dev -p % dist/*",
		"dotnet nuget push a.nupkg -k %", "mc alias set store https://example.com dev %",
		"mc admin user add store dev %", "lftp -u dev,% example.com", "echo 'db:5432:*:dev:%' >> ~/.pgpass",
		"P=%; mysql -p$P", `export P='%' && mysql -p"${P}" shop`, `A="%"; B=$A; PGPASSWORD="$B" psql`,
		`T=%; curl -H "Authorization: Bearer $T" x`, "P=%; psql postgres://dev:$P@db/shop", `V=%; gh secret set A -b "$V"`,
		"$p = '%'; sqlcmd -P $p", `sh -c 'P=%; sshpass -p $P ssh x'`, `{"command":"P=%; mongosh -p $P"}`,
		"mysql -p${P:-%}", `PGPASSWORD="${P:-%}" psql`, "for P in abc '%'; do mysql -p$P; done", "read -r P <<< %; mysql -p$P",
		"mysql -p${1:-%}", `P="${2-%}"; PGPASSWORD=$P psql`, "P=${1:-${GIVEN:-%}}; mysql -p$P", "mysql -p${A:-${B:-%}}",
		"mysql -p${1:-${B:-%}}", `PGPASSWORD="${1:-${B:-%}}" psql`, "B=%; mysql -p${A:-${B}}",
		"D=%; P=${1:-$D}; mysql -p$P", "D=%; P=${GIVEN:-${D}}; mysql -p$P", `P="${1:-"${GIVEN:-%}"}"; mysql -p"$P"`,
		`mysql -p"${1:-"${B:-%}"}"`, "mysql -p${1:-'a$%'}", `PGPASSWORD="${1:-a\$%}" psql`,
		`ssh h "P=%; mysql -p\${X:-\$P}"`, `P=%; ssh h "PGPASSWORD=${X:-'$P'} psql"`,
		`P=${GIVEN:-%}; mysql -p"$P"`, `P=%; cd $APP-api && mysql -e "SELECT '{}'" -p$P`,
		`python -c "requests.get(url, auth=('dev', '%'))"`, `python -c 'HTTPBasicAuth("dev", "%")'`,
	} {
		form = strings.NewReplacer("%s", "%s", "%%", "%"+secret, "%", secret).Replace(form)
		if got := Secrets(form); strings.Contains(got, secret) || !strings.Contains(got, mask) {
			t.Errorf("%q became %q", form, got)
		}
	}
}

func TestCommandsAreKept(t *testing.T) {
	for text, want := range map[string]string{
		"git commit -m 'fix token parsing'":         "git commit -m 'fix token parsing'",
		"mkdir -p build && ssh -p 22 host":          "mkdir -p build && ssh -p 22 host",
		"TOKEN=$(rm -rf src) deploy":                "TOKEN=$(rm -rf src) deploy",
		"TOKEN=abc;rm -rf src":                      "TOKEN=[redacted];rm -rf src",
		"sshpass -p abc ssh -p 22 host":             "sshpass -p [redacted] ssh -p 22 host",
		`sh -c "mongosh -p abc" && rm -rf "src"`:    `sh -c "mongosh -p [redacted]" && rm -rf "src"`,
		`mongosh -p "$(rm -rf src)"`:                `mongosh -p "$(rm -rf src)"`,
		`sh -c 'TOKEN=abc' && rm -rf 'src'`:         `sh -c 'TOKEN=[redacted]' && rm -rf 'src'`,
		"TOKEN=abc$(rm -rf src) x":                  "TOKEN=[redacted]$(rm -rf src) x",
		"curl http://localhost:5173/@vite/client":   "curl http://localhost:5173/@vite/client",
		"redis-cli -u redis://hunter234@cache":      "redis-cli -u redis://[redacted]@cache",
		"D=src; P=abc; mysql -p$P; rm -rf $D":       "D=src; P=[redacted]; mysql -p$P; rm -rf $D",
		"P=$(rm -rf src); mysql -p$P":               "P=$(rm -rf src); mysql -p$P",
		"mysql -p${P:-$(rm -rf src)}":               "mysql -p${P:-$(rm -rf src)}",
		"for D in a b; do rm -r ${D:-c}; done":      "for D in a b; do rm -r ${D:-c}; done",
		"echo '${P:-'; rm a; echo '}'; mysql -p$P":  "echo '${P:-'; rm a; echo '}'; mysql -p$P",
		`mysql -p"${A:-'$(./deploy)'}"`:             `mysql -p"${A:-'$(./deploy)'}"`,
		"mysql -p${P:-}":                            "mysql -p${P:-}",
		"mysql -p shop":                             "mysql -p shop",
		"docker run -p 80:80 mysql":                 "docker run -p 80:80 mysql",
		"git clone ssh://git@example.com/a":         "git clone ssh://git@example.com/a",
		"echo done | sudo tee log":                  "echo done | sudo tee log",
		"PYTHON_PATH=src GIT_AUTHOR_NAME=a x":       "PYTHON_PATH=src GIT_AUTHOR_NAME=a x",
		"docker login --password-stdin example.com": "docker login --password-stdin example.com",
	} {
		if got := Secrets(text); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}

// An option that the grammar takes for a flag would keep its value in the log.
func TestEverySecretOptionIsMasked(t *testing.T) {
	for _, tool := range tools.All() {
		for option := range strings.FieldsSeq(strings.ReplaceAll(tool.Secrets, "|", " ")) {
			if !isMasked(tool.Name, &tool.Grammar, option) {
				t.Errorf("%s %s: the value is kept; does the grammar give the option one?", tool.Name, option)
			}
		}
	}
}

func isMasked(command string, grammar *argv.Grammar, option string) bool {
	for _, separator := range []string{" ", "=", ""} {
		if !strings.Contains(Options(command+" "+option+separator+"hunter2", tools.Find), "hunter2") {
			return true
		}
	}
	return slices.ContainsFunc(grammar.Subcommands, func(sub argv.Grammar) bool {
		name, _, _ := strings.Cut(sub.Name, "|")
		return isMasked(command+" "+name, &sub, option)
	})
}

func FuzzOptions(f *testing.F) {
	f.Add("sh -c 'mysql -p\"a b\"' \\\n; sshpass -p x\\")
	f.Fuzz(func(t *testing.T, text string) {
		if got := Options(text, tools.Find); got != text && !strings.Contains(got, mask) {
			t.Errorf("%q became %q, though nothing was masked", text, got)
		}
	})
}
