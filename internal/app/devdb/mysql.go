package devdb

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
)

// mysql stands for MariaDB too.
type mysql struct{}

func (mysql) sockets(login Login) []string {
	if login.Host != "" {
		return []string{login.Host}
	}
	return []string{"/run/mysqld/mysqld.sock", "/var/lib/mysql/mysql.sock", "/tmp/mysql.sock"}
}

func (m mysql) client(login Login) program {
	p := m.program(login, []string{"mariadb", "mysql"}, "--batch", "--raw", "--skip-column-names", "--binary-mode")
	if login.Database != "" {
		p.args = append(p.args, "--database="+login.Database)
	}
	return p
}

func (m mysql) dumper(login Login) program {
	p := m.program(login, []string{"mariadb-dump", "mysqldump"}, "--single-transaction", "--routines", "--events",
		"--hex-blob", "--no-tablespaces", "--comments", "--skip-add-locks",
		// Only one of the two knows each of these, and the other passes over what is loose.
		"--loose-set-gtid-purged=OFF", "--loose-column-statistics=0", "--loose-dump-history")
	p.args = append(p.args, "--", login.Database)
	return p
}

// program names the server in full, so that no option file can lead elsewhere.
func (mysql) program(login Login, names []string, own ...string) program {
	args := []string{"--protocol=TCP", "--host=" + login.Host, "--port=" + login.Port}
	if login.usesSocket() {
		args = []string{"--protocol=SOCKET", "--host=localhost", "--socket=" + login.Host}
	}
	if login.Password != "" { // one in ~/.my.cnf would outrank it
		args = append([]string{"--no-defaults"}, args...)
	}
	if login.User != "" {
		args = append(args, "--user="+login.User)
	}
	args = append(args, "--default-character-set=utf8mb4", "--max-allowed-packet=1G")
	return program{names, append(args, own...)}
}

// The server counts the statements of each kind. With the clock held still, Uptime tells one run of it from another.
func (mysql) probe() string {
	return `SET lock_wait_timeout = 1;
		SELECT COALESCE(SUM(data_length), 0) FROM information_schema.tables WHERE table_schema = DATABASE();
		SET timestamp = 2147483647;
		SHOW GLOBAL STATUS WHERE Variable_name REGEXP
			'^(Com_(insert|update|delete|replace|load|truncate|create|alter|drop|rename|commit|xa_commit)|Handler_delete|Uptime$)';`
}

// The dumper has no limit on its wait for a lock, so each table is opened once beforehand.
func (m mysql) checkDumper(ctx context.Context, db *Database) error {
	_, err := db.query(ctx, db.Login, "SET lock_wait_timeout = 0, group_concat_max_len = 16777216;"+
		"SELECT COALESCE(GROUP_CONCAT('(SELECT 1 FROM `', REPLACE(table_name, '`', '``'), '` LIMIT 0)' SEPARATOR ' UNION '), 'DO 0')"+
		" INTO @opening FROM information_schema.tables WHERE table_schema = DATABASE() AND table_type = 'BASE TABLE';"+
		"PREPARE opening FROM @opening; EXECUTE opening;")
	if err != nil || db.Login.Password != "" {
		return err
	}
	return m.checkOptionFiles(ctx, db)
}

// checkOptionFiles is for a login with no password, which ~/.my.cnf may hold. That file can also narrow a dump, whose
// restore would then drop the rest, or make it name its database, which a restore under a new name would then replace.
func (m mysql) checkOptionFiles(ctx context.Context, db *Database) error {
	var options strings.Builder
	printer := func(login Login) program { return program{m.dumper(login).names, []string{"--print-defaults"}} }
	if err := db.run(ctx, printer, db.Login, nil, &options); err != nil {
		return err
	}
	for _, option := range []string{"ignore-table", "no-data", "no-create-info", "where", "skip-triggers", "databases", "all-databases"} {
		if strings.Contains(strings.ReplaceAll(options.String(), "_", "-"), " --"+option) {
			return fmt.Errorf("an option file such as ~/.my.cnf sets %s for dumps; with a password in the login, none is read", option)
		}
	}
	return nil
}

func mysqlName(name string) string { return "`" + strings.ReplaceAll(name, "`", "``") + "`" }

func (mysql) create(login Login) (through Login, sql string) {
	sql = "CREATE DATABASE " + mysqlName(login.Database) + " CHARACTER SET utf8mb4;"
	login.Database = ""
	return login, sql
}

// load makes the database anew, which takes all its locks at once or fails. Grants on it outlive that.
func (m mysql) load(ctx context.Context, db *Database, dump []byte) error {
	if err := m.checkBinaryLog(ctx, db, dump); err != nil {
		return err
	}
	if err := m.clear(ctx, db); err != nil {
		return err
	}
	err := m.fill(ctx, db, dump)
	// Only an administrator may make a view, trigger or routine in another user's name. Anyone else gets them as their own.
	if err != nil && strings.HasPrefix(err.Error(), "ERROR 1227 ") && m.clear(ctx, db) == nil {
		err = m.fill(ctx, db, definer().ReplaceAll(dump, []byte("$1")))
	}
	if err != nil {
		return fmt.Errorf("%w: %w", ErrHalfway, err)
	}
	return nil
}

// definer finds the start of each view, trigger, routine and event in a dump, up to the end of its user's name.
func definer() *regexp.Regexp {
	const name = "(?:`[^`]*`)+"
	return regexp.MustCompile(`(?m)^(CREATE |/\*!50013 |/\*!\d+ CREATE\*/ /\*!\d+ )DEFINER=` + name + `(?:@` + name + `)?`)
}

// checkBinaryLog fails if a restore would drop a trigger or function, or have to make one, and the login may make none.
func (mysql) checkBinaryLog(ctx context.Context, db *Database, dump []byte) error {
	answer, err := db.query(ctx, db.Login, `SELECT
		EXISTS (SELECT 1 FROM information_schema.triggers WHERE trigger_schema = DATABASE())
		OR EXISTS (SELECT 1 FROM information_schema.routines WHERE routine_schema = DATABASE() AND routine_type = 'FUNCTION')
		FROM DUAL WHERE @@log_bin AND NOT @@log_bin_trust_function_creators
		AND NOT EXISTS (SELECT 1 FROM information_schema.user_privileges WHERE privilege_type = 'SUPER');`)
	isBarred, hasAny := answer != "", strings.HasPrefix(answer, "1")
	if isBarred && (hasAny || regexp.MustCompile(`(?m)^/\*!50003 (CREATE\*/|DROP FUNCTION) `).Match(dump)) {
		return errors.New("its server lets this user make no trigger or function, until an administrator runs " +
			"`SET GLOBAL log_bin_trust_function_creators = 1`")
	}
	return err
}

// clear first shows that the login may make the database which it is about to drop.
func (mysql) clear(ctx context.Context, db *Database) error {
	name := mysqlName(db.Login.Database)
	_, err := db.query(ctx, db.Login, "SET lock_wait_timeout = 2, foreign_key_checks = 0, @collation = @@collation_database;"+
		"CREATE DATABASE IF NOT EXISTS "+name+"; DROP DATABASE "+name+"; CREATE DATABASE "+name+"; USE "+name+"\n;"+
		"SET @change = CONCAT('ALTER DATABASE COLLATE ', @collation); PREPARE change_it FROM @change; EXECUTE change_it;")
	return err
}

// fill goes on after an error. With nothing to roll back to, a trigger that is refused must not cost the tables after it.
func (m mysql) fill(ctx context.Context, db *Database, dump []byte) error {
	persistent := func(login Login) program {
		p := m.client(login)
		p.args = append(p.args, "--force")
		return p
	}
	return db.run(ctx, persistent, db.Login, bytes.NewReader(dump), io.Discard)
}

func (mysql) cause(complaint string) error {
	switch {
	case strings.Contains(complaint, "Unknown database"):
		return ErrMissing
	case strings.Contains(complaint, "(using password: "):
		return ErrPassword
	}
	return nil
}

func (mysql) newTally() tally { return new(mysqlTally) }
