package agent

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
	"github.com/tidwall/gjson"

	"github.com/shellbrake/shellbrake/internal/app/workspace"
	"github.com/shellbrake/shellbrake/internal/base/argv"
)

// vsCodeTask reads a call that runs a task: the one in its input, or one that it names in .vscode/tasks.json.
func vsCodeTask(_ toolForm, t *Tool, args object) error {
	folder := args["workspaceFolder"].Str
	const limit = 1 << 20
	text, _ := workspace.New().ReadText(filepath.Join(folder, ".vscode", "tasks.json"), limit)
	data, _ := hujson.Standardize([]byte(text)) // VS Code has no tasks from a broken file either
	list := taskList{folder: folder, tasks: gjson.GetBytes(data, "tasks").Array()}
	task := args["task"]
	if !task.Exists() {
		task = list.take(args["id"].Str)
	}
	if t.Command = list.script(task); t.Command != "" {
		t.Kind, t.Languages, t.Subdir, t.Outlives = Shell, anyButCmd.here(), folder, task.Get("isBackground").Bool()
	}
	return nil
}

// taskList holds the tasks of a folder that have not been read yet, so that a cycle among them ends.
type taskList struct {
	folder string
	tasks  []gjson.Result
}

// take returns the task that has a label, or an id such as "shell: LABEL".
func (l *taskList) take(id string) gjson.Result {
	i := slices.IndexFunc(l.tasks, func(task gjson.Result) bool {
		label := task.Get("[label,script].0").Str
		return id == label || id == task.Get("type").Str+": "+label
	})
	if i < 0 {
		return gjson.Result{}
	}
	task := l.tasks[i]
	l.tasks = slices.Delete(l.tasks, i, i+1)
	return task
}

// script returns the shell text of a task, after that of the tasks that it depends on.
func (l *taskList) script(task gjson.Result) string {
	var lines []string
	for _, label := range task.Get("dependsOn").Array() {
		lines = append(lines, l.script(l.take(label.Str)))
	}
	return inSubshells(append(lines, l.commandLine(task)))
}

// commandLine quotes only the arguments that have a space, as VS Code does. The others may be wildcards or operators.
func (l *taskList) commandLine(task gjson.Result) string {
	folder := cmp.Or(l.folder, ".")
	expand := strings.NewReplacer("${workspaceFolder}", folder, "${workspaceRoot}", folder, "${env:", "${").Replace
	line := expand(task.Get("command").Str)
	if task.Get("type").Str == "npm" {
		line = "npm run " + argv.Quote(task.Get("script").Str)
	}
	for _, arg := range task.Get("args").Array() {
		word := expand(cmp.Or(arg.Str, arg.Get("value").Str))
		if strings.Contains(word, " ") && !strings.ContainsAny(word[:1], `"'`) {
			word = argv.Quote(word)
		}
		line += " " + word
	}
	if dir := expand(task.Get("[options.cwd,path].0").Str); dir != "" && line != "" {
		return "cd " + argv.Quote(dir) + " && " + line
	}
	return line
}
