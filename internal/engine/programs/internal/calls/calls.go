// Package calls finds, in Python, JavaScript, Ruby, Perl, PHP and awk, the calls that delete or
// write files, start programs, send SQL or delete in AWS. It is a table of names over one tokeniser.
package calls

import (
	"slices"
	"strings"

	"github.com/shellbrake/shellbrake/internal/base/hole"
)

// Language selects the rules for strings and comments.
type Language uint8

// The languages.
const (
	Python Language = iota
	JavaScript
	Ruby
	Perl
	PHP
	Awk
)

// isPerlish reports whether variables start with `$`, strings run across lines, and `.` joins them.
func (l Language) isPerlish() bool { return l == Perl || l == PHP }

// Kind says how to read a Call's words.
type Kind uint8

// A call is a program with arguments, one word of shell text, or one word of SQL.
const (
	Argv Kind = iota
	Shell
	SQL
)

// Restated is a call, restated as the command that does the same.
type Restated struct {
	Kind   Kind
	Words  []string
	Source string
}

// Runtime holds what code can ask its interpreter for.
type Runtime struct {
	Home, Temp string
	// Args are the script's arguments. IsInline is set if the code was given in place of a script.
	Args     []string
	IsInline bool
}

// Found is what a piece of code would do.
type Found struct {
	// Calls are in order.
	Calls   []Restated
	Imports []Import
}

// Find reads a script. It returns the names that the script mentions too, for FindInModule.
func Find(language Language, code string, place Runtime) (found Found, used map[string]bool) {
	r := newReader(language, code, place)
	found, used = r.find(code, func(int) bool { return true }), map[string]bool{}
	if len(found.Imports) > 0 {
		addNames(used, r.tokens)
	}
	return found, used
}

// FindInModule reads as much of a module as runs for an importer that mentions some names. It adds to those.
func FindInModule(language Language, code string, place Runtime, used map[string]bool) Found {
	r := newReader(language, code, place)
	runs := r.running(code, used)
	return r.find(code, func(i int) bool { return runs[i] })
}

func newReader(language Language, code string, place Runtime) *reader {
	r := &reader{tokens: tokenise(language, code), language: language, place: place, mentioned: map[string]bool{}}
	r.bind()
	return r
}

func (r *reader) find(code string, runs func(token int) bool) (found Found) {
	// SQL in a program that opens an in-memory database harms nothing.
	inMemory := slices.ContainsFunc(r.tokens, func(t token) bool {
		return t.kind == text && strings.HasSuffix(t.value, ":memory:")
	})
	for i, t := range r.tokens {
		if !runs(i) {
			continue
		}
		if len(found.Imports) < maxImports {
			found.Imports = append(found.Imports, r.imports(i)...)
		}
		for r.turn, r.turns = 0, 1; r.turn < min(r.turns, maxTurns); r.turn++ {
			if call, end := r.restate(i); len(call.Words) > 0 && (call.Kind != SQL || !inMemory) {
				call.Source = code[t.start:max(t.end, r.at(end-1).end)]
				found.Calls = append(found.Calls, call)
			}
		}
	}
	return found
}

// restate restates what starts at the ith token, if anything. It returns the index past that.
func (r *reader) restate(i int) (Restated, int) {
	switch t := r.tokens[i]; {
	case t.kind == backtick:
		return Restated{Kind: Shell, Words: []string{r.interpolate(t.value, 0)}}, i + 1
	case t.kind == text && r.language == Awk && r.isPiped(i):
		return Restated{Kind: Shell, Words: []string{t.value}}, i + 1
	case t.kind == name && !slices.Contains([]string{"def", "function", "sub", "import"}, r.at(i-1).value):
		return r.call(i)
	}
	return Restated{}, i + 1
}

// isPiped reports whether awk runs the ith token as a command, as in `print | "sh"` and `"ls" | getline`.
func (r *reader) isPiped(i int) bool {
	return i > 0 && (r.at(i-1).is("|") && !r.at(i-2).is("|") || r.at(i+1).is("|") && r.at(i+2).is("getline"))
}

// The names are those of functions and methods, whatever module or object they are reached through.
var (
	deletesTree = []string{
		"rmtree", "rm_rf", "rm_r", "remove_dir", "remove_entry", "remove_entry_secure", "remove_tree",
		"rimraf", "rimrafSync", "removeSync", "emptyDir", "emptyDirSync", "deleteDirectory",
	}
	deletes = []string{"rm", "rmSync", "rmdir", "rmdirSync", "remove", "unlink", "unlinkSync", "rm_f"}
	runs    = []string{
		"system", "popen", "popen3", "Popen", "run", "call", "check_call", "check_output", "getoutput",
		"getstatusoutput", "exec", "execSync", "execFile", "execFileSync", "execvp", "execlp", "spawn",
		"spawnSync", "execa", "execaSync", "execaCommand", "capture2", "capture2e", "capture3", "sh",
		"create_subprocess_shell", "create_subprocess_exec", "shell_exec", "passthru",
	}
	queries = []string{
		"execute", "executescript", "executemany", "exec_driver_sql", "query", "raw", "unsafe", "prepare",
		"do", "sql", "$executeRaw", "$executeRawUnsafe", "$queryRawUnsafe", "execute_batch", "statement",
		"unprepared",
	}
	writes = []string{"writeFile", "writeFileSync", "write_text", "write_bytes", "file_put_contents"}
	reads  = []string{"readFile", "readFileSync", "read_text", "read_bytes", "file_get_contents"}
	// These take a path, though their names are like those of pathlib's methods.
	loads  = []string{"read_csv", "read_json", "read_parquet", "read_excel", "createReadStream"}
	copies = []string{"copy", "copy2", "copyfile", "copyFile", "copyFileSync", "cp"}
	moves  = []string{"move", "rename", "renameSync", "mv"}

	known = slices.Concat(deletesTree, deletes, runs, queries, writes, reads, loads, copies, moves, []string{
		"open", "write", "read", "drop", "dropDatabase", "drop_database", "drop_all", "drop_collection",
		"dropIfExists", "dropAllTables", "truncate", "deleteMany", "delete_many", "delete_all",
		"destroy_all", "delete", "flushall", "flushdb", "flushAll", "flushDb", "fetch",
	}, boundedWrites, []string{"runCommand", "adminCommand", "command"})
	// These change the rows that a filter picks, which is a hazard only on production.
	boundedWrites = []string{
		"deleteOne", "delete_one", "findOneAndDelete", "find_one_and_delete", "updateOne", "update_one",
		"updateMany", "update_many", "findOneAndUpdate", "find_one_and_update", "replaceOne", "replace_one",
		"update_all",
	}
)

var processModules = []string{"subprocess", "child_process", "node:child_process", "shelljs", "execa", "pexpect",
	"fabric", "invoke", "Kernel"}

// mentions reports whether the code names one of a list of modules.
func (r *reader) mentions(modules ...string) bool {
	question := strings.Join(modules, " ")
	found, asked := r.mentioned[question]
	if !asked {
		found = slices.ContainsFunc(r.tokens, func(t token) bool { return slices.Contains(modules, t.value) })
		r.mentioned[question] = found
	}
	return found
}

// call restates the call, if any, whose name is the ith token. It returns the index past it.
func (r *reader) call(i int) (Restated, int) {
	function := r.tokens[i].value
	if original, renamed := r.aliases[function]; renamed {
		function = original
	}
	if !slices.Contains(known, function) {
		return r.awsCall(i)
	}
	args, end, isCall := r.arguments(i + 1)
	if !isCall {
		return Restated{}, i
	}
	receiver := ""
	if r.at(i - 1).is(".") {
		receiver = r.at(i - 2).value
	}
	first := hole.Any
	if len(args) > 0 {
		first = r.value(args[0], 0)
	}
	isPathMethod := strings.Contains(function, "_") && slices.Contains(slices.Concat(writes, reads), function)
	if r.language == Python && (isPathMethod || function == "unlink" && len(args) == 0) {
		first = r.value(r.receiver(i), 0) // pathlib
	}
	option := i + slices.IndexFunc(r.tokens[i:end], func(t token) bool { return t.is("recursive") })
	recursive := option >= i && !r.at(option+2).is("false") || function == "remove" && r.mentions("fs-extra")
	argv := func(words ...string) (Restated, int) { return Restated{Words: words}, end }
	sql := func(statement string) (Restated, int) { return Restated{Kind: SQL, Words: []string{statement}}, end }
	noFilter := len(args) == 0 || len(args[0]) == 2 && args[0][0].is("{")
	isHTTPDelete := function == "delete" && slices.Contains([]string{"requests", "httpx", "axios"}, receiver) ||
		function == "fetch" && slices.ContainsFunc(r.tokens[i:end], func(t token) bool { return t.value == "DELETE" })

	switch {
	case slices.Contains(deletesTree, function), slices.Contains(deletes, function) && recursive:
		if len(args) > 0 && args[0][0].is("[") {
			return argv(append([]string{"rm", "-r", "--"}, r.words(args[:1])...)...)
		}
		return argv("rm", "-r", "--", first)
	case slices.Contains(deletes, function) && (function != "remove" ||
		slices.Contains([]string{"os", "fs", "Deno"}, receiver)),
		function == "delete" && receiver == "File":
		return argv("rm", "--", first)
	case slices.Contains(writes, function), function == "write" && slices.Contains([]string{"File", "Bun"}, receiver):
		return argv("tee", "--", first)
	case slices.Contains(reads, function), slices.Contains(loads, function), function == "read" && receiver == "File":
		return argv("cat", "--", first)
	case slices.Contains(copies, function) && len(args) == 2 &&
		slices.Contains([]string{"shutil", "fs", "FileUtils"}, receiver):
		return argv("cp", "--", first, r.value(args[1], 0))
	case slices.Contains(moves, function) && len(args) == 2 &&
		slices.Contains([]string{"shutil", "os", "fs", "FileUtils", "File"}, receiver):
		return argv("mv", "--", first, r.value(args[1], 0))
	case function == "open" && r.language != Perl:
		return argv(append(opener(r.words(args[min(1, len(args)):])), "--", first)...)
	case slices.Contains(queries, function), slices.Contains(runs, function) && looksLikeSQL(first):
		return sql(first)
	case slices.Contains([]string{"run", "call", "exec", "sh"}, function) && receiver != "" &&
		!r.mentions(processModules...):
		// any object can have such a method
	case slices.Contains(runs, function) && len(args) > 0 && r.at(i-2).kind != regex:
		if slices.Contains([]string{"execvp", "execlp"}, function) && len(args) > 1 { // the program is named twice
			args = args[1:]
		}
		if words := r.words(args); len(words) > 1 && !strings.Contains(words[0], " ") {
			return argv(words...)
		}
		return Restated{Kind: Shell, Words: []string{first}}, end
	case slices.Contains([]string{"dropDatabase", "drop_database"}, function):
		return sql("DROP DATABASE db")
	case slices.Contains([]string{"drop_all", "drop_collection", "dropAllTables"}, function),
		function == "drop" && len(args) == 0 && receiver != "",
		slices.Contains([]string{"drop", "dropIfExists"}, function) && r.at(i-3).is("Schema"):
		return sql("DROP TABLE t")
	case function == "truncate" && len(args) == 0 && r.language == PHP:
		return sql("TRUNCATE TABLE t")
	case slices.Contains([]string{"deleteMany", "delete_many"}, function) && noFilter,
		slices.Contains([]string{"updateMany", "update_many"}, function) && noFilter && len(args) > 1,
		function == "remove" && noFilter && len(args) > 0 && r.at(i-4).is("db"),
		slices.Contains([]string{"delete_all", "destroy_all"}, function) && receiver != ")" && receiver != "" &&
			receiver[0] <= 'Z',
		function == "delete" && r.at(i-4).is("all") && r.at(i-6).is("objects"),
		function == "delete" && len(args) == 0 && r.language == PHP && r.isWholeTable(i):
		return sql("DELETE FROM t")
	case slices.Contains(slices.Concat(boundedWrites, []string{"deleteMany", "delete_many", "delete_all",
		"destroy_all"}), function) && receiver != "":
		return sql("DELETE FROM t WHERE id = 1")
	case slices.Contains([]string{"runCommand", "adminCommand", "command"}, function) &&
		len(args) > 0: // MongoDB's raw commands
		if name := args[0][min(1, len(args[0])-1)].value; slices.Contains([]string{"dropDatabase", "drop"}, name) &&
			receiver != "" {
			return sql("DROP DATABASE db")
		}
	case isHTTPDelete && strings.HasPrefix(first, "http"): // an address that is not spelled out is mostly a test's
		return argv("curl", "-X", "DELETE", first)
	case strings.HasPrefix(function, "flush"):
		return argv("redis-cli", function)
	}
	return Restated{}, i
}

// isWholeTable reports whether the ith token is a method of one of Laravel's queries that nothing has narrowed,
// as in DB::table('users')->delete() and User::query()->delete().
func (r *reader) isWholeTable(i int) bool {
	closing := i - len("->") - 1 // each symbol is a token
	isTable := r.at(closing-3).is("table") && r.at(closing-4-len("::")).is("DB")
	isModel := r.at(closing-2).is("query") && r.at(closing-1).is("(")
	return r.at(closing).is(")") && (isTable || isModel)
}

// opener returns the program that treats a file as open() does with these further arguments.
func opener(mode []string) []string {
	switch {
	case len(mode) > 0 && strings.HasPrefix(mode[0], "w"):
		return []string{"tee"}
	case len(mode) > 0 && strings.ContainsAny(mode[0], "a+"):
		return []string{"tee", "-a"}
	}
	return []string{"cat"}
}

func looksLikeSQL(statement string) bool {
	fields := strings.Fields(statement[:min(len(statement), 200)])
	return len(fields) > 1 && !strings.HasPrefix(fields[1], "-") &&
		slices.Contains([]string{
			"select", "insert", "update", "delete", "create", "alter", "drop", "truncate", "begin;", "with",
			"pragma",
		}, strings.ToLower(fields[0]))
}
