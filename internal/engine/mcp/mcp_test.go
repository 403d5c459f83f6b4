package mcp

import (
	"reflect"
	"strings"
	"testing"

	"github.com/shellbrake/shellbrake/internal/engine/effect"
)

func TestNamesDeletion(t *testing.T) {
	const deleting = "delete_project r2_bucket_delete d1_delete_database drop-collection deleteRepo DeleteS3Bucket " +
		"delete_database_by_id remove_volume truncate_table delete_all_tables kv_namespace_delete delete_bucket_tool"
	const others = "list_projects delete_project_item remove_user_from_project delete_table_row drop-index " +
		"list_deleted_projects get_drop_table delete_observations delete project remove_from_collection " +
		"project_delete_item delete_file_in_repo"
	for names, want := range map[string]bool{deleting: true, others: false} {
		for tool := range strings.FieldsSeq(names) {
			if got := NamesDeletion(Name{"db", tool}.String()); got != want {
				t.Errorf("NamesDeletion of %s = %v, want %v", tool, got, want)
			}
		}
	}
}

func TestRead(t *testing.T) {
	sql := func(texts ...string) Work { return Work{SQL: texts} }
	shell := func(lines ...string) Work { return Work{Shell: lines} }
	for _, c := range []struct {
		server, tool, input string
		want                Work
	}{
		{"supabase", "execute_sql", `{"query": "a"}`, sql("a")},
		{"neon", "run_sql", `{"databaseName": "d", "sql": "a"}`, Work{SQL: []string{"a"}, Target: []string{"--database=d"}}},
		{"neon", "run_sql_transaction", `{"params": {"sqlStatements": ["a", "b"]}}`, sql("a", "b")},
		{"neon", "run_sql", `{"sql": "a", "sql": "b"}`, sql("a", "b")},
		{"neon", "explain_sql_statement", `{"sql": "a"}`, sql("a")},
		{"neon", "explain_sql_statement", `{"sql": "a", "analyze": false}`, Work{}},
		{"neon", "prepare_database_migration", `{"migrationSql": "a"}`, Work{}},
		{"shop-db", "query", `{"query": "a"}`, sql("a")},
		{"shop", "query", `{"query": "Drop Table users"}`, sql("Drop Table users")},
		{"wiki", "query", `{"query": "truncate text in CSS"}`, Work{}},
		{"postgres", "search_docs", `{"query": "drop table users"}`, Work{}},
		{"sqlite", "write_query", `{"query": "a", "dry_run": true}`, sql("a")},
		{"sqlfluff", "lint_sql", `{"sql": "a"}`, Work{}},
		{"mongo", "delete-many", `{"collection": "users", "filter": { }}`, Work{Statement: "DELETE FROM documents"}},

		{"sh", "run", `{"command": "make", "cwd": "/x"}`, Work{Shell: []string{"make"}, Directory: "/x"}},
		{"sh", "run", `{"command": ["rm", "my file"]}`, shell("rm 'my file'")},
		{"sh", "run", `{"command": "git", "args": ["commit", "-m", "a; b"]}`, shell("git commit -m 'a; b'")},
		{"sh", "run", `{"commands": ["ls", "make all"]}`, shell("ls", "make all")},
		{"k8s", "kubectl_delete", `{"resourceType": "pvc", "name": "$(x)", "namespace": ""}`,
			shell("kubectl delete pvc '$(x)'")},
		{"k8s", "kubectl_generic", `{"command": "delete", "flags": {"all": true}, "args": ["pvc"]}`,
			shell("kubectl delete --all=true pvc")},

		{"fs", "write_file", `{"path": "a", "content": "b"}`, Work{Access: effect.Overwrite, Paths: []string{"a"}, Text: "b"}},
		{"desktop-commander", "write_file", `{"path": "a", "mode": "append"}`, Work{Access: effect.Edit, Paths: []string{"a"}}},
		{"fs", "write_file", `{"path": "a", "mode": "append"}`, Work{Access: effect.Overwrite, Paths: []string{"a"}}},
		{"fs", "edit_file", `{"path": "a", "edits": [{"oldText": "b", "newText": "c"}]}`,
			Work{Access: effect.Edit, Paths: []string{"a"}, Text: "b\nc"}},
		{"fs", "edit_file", `{"path": "a", "dryRun": true}`, Work{}},
		{"fs", "read_multiple_files", `{"paths": ["a", "b"]}`, Work{Access: effect.Read, Paths: []string{"a", "b"}}},
		{"forge", "delete_file", `{"owner": "acme", "repo": "shop", "path": ".env"}`, Work{}},

		{"db", "query", ``, Work{}},
		{"db", "query", `["a"]`, Work{}},
		{"db", "query", `{"sql": 7, "": "a", "query": null}`, Work{}},
	} {
		got := Read([]Name{{c.server, c.tool}}, c.input)
		got.Name = (Name{})
		if !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s %s %s:\ngot  %+v\nwant %+v", c.server, c.tool, c.input, got, c.want)
		}
	}
}

func TestReadPicksTheReadingThatTheCatalogKnows(t *testing.T) {
	got := Read([]Name{{"my", "db_execute_sql"}, {"my_db", "execute_sql"}}, `{"query": "a"}`)
	if want := (Name{"my_db", "execute_sql"}); got.Name != want {
		t.Errorf("got %v, want %v", got.Name, want)
	}
}
