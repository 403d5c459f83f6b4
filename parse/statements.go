package parse

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/shellbrake/shellbrake/internal/base/hole"
)

func (w *walker) stmts(list []*syntax.Stmt, in []*world, sc scope) outcome {
	result := succeeds(in...)
	for _, s := range list {
		result = w.stmt(s, w.likely(result.all()), sc)
	}
	return result
}

func (w *walker) stmt(s *syntax.Stmt, in []*world, sc scope) (result outcome) {
	if len(in) > 1 && sc.budget.isCoarse() {
		in = merged(in)
	}
	switch s.Cmd.(type) {
	case *syntax.CallExpr, *syntax.DeclClause:
		in = choose(in, statementText(s, sc.source.text), sc.budget.mostChoices())
	}
	if len(in) == 0 || !w.spend(sc, 2*len(in)-1) { // each further world must also be compared
		return either(in...)
	}
	if len(in) > 1 {
		sc.conditional, sc.repeated = true, true
	} else if sc.stdout != nil && w.isUnlikely(in[0]) {
		sc.stdout = nil
	}
	sc.nesting++
	sc.tested = sc.tested || s.Negated

	switch {
	case s.Background || s.Coprocess || s.Disown:
		sc.concurrent, sc.background = true, true
		for _, at := range in {
			w.subshell(at, sc, func(at *world, sc scope) outcome { return w.single(s, at, sc) })
		}
		return either(in...)
	case isFlow(s.Cmd) && len(s.Redirs) == 0:
		result = w.flow(s.Cmd, in, sc)
	default:
		for _, at := range in {
			result = result.plus(w.single(s, at, sc))
		}
	}

	if s.Negated {
		return result.negated()
	}
	if sc.tested || isFlow(s.Cmd) {
		return result
	}
	result.failed = union(result.failed, w.fire("ERR", result.failed, sc.capturing(nil)))
	if slices.ContainsFunc(result.failed, func(at *world) bool { return at.errexit }) {
		result.failed = slices.DeleteFunc(slices.Clone(result.failed), func(at *world) bool {
			if at.errexit {
				leave(sc.exits, at, sc.branch())
			}
			return at.errexit
		})
	}
	return result
}

// leave takes a world out of the flow, to be picked up where the jump lands.
func leave(landing *[]*world, at *world, sc scope) outcome {
	// After an exit only traps run, so one world without any stands for all.
	if landing != sc.exits || len(*landing) == 0 || at.get(traps, "") != nil {
		*landing = union(*landing, []*world{at})
	}
	if sc.stdout != nil && sc.conditional {
		sc.stdout.doubtful = true
	}
	return outcome{}
}

// isFlow reports whether a command only decides which of the statements in it run.
func isFlow(cmd syntax.Command) bool {
	switch cmd := cmd.(type) {
	case *syntax.Block, *syntax.IfClause, *syntax.WhileClause, *syntax.ForClause,
		*syntax.CaseClause, *syntax.TimeClause:
		return true
	case *syntax.BinaryCmd:
		return cmd.Op == syntax.AndStmt || cmd.Op == syntax.OrStmt
	}
	return false
}

func (w *walker) flow(cmd syntax.Command, in []*world, sc scope) (result outcome) {
	sc.pipeline, sc.stage = 0, 0
	switch cmd := cmd.(type) {
	case *syntax.Block:
		return w.stmts(cmd.Stmts, in, sc)
	case *syntax.BinaryCmd:
		return w.andOr(cmd, in, sc)
	case *syntax.IfClause:
		return w.ifClause(cmd, in, sc)
	case *syntax.WhileClause:
		return w.whileLoop(cmd, in, sc)
	case *syntax.TimeClause:
		if cmd.Stmt == nil {
			return either(in...)
		}
		return w.stmt(cmd.Stmt, in, sc)
	case *syntax.ForClause:
		for _, at := range in {
			result = result.plus(w.forLoop(withOneName(cmd), at, sc))
		}
	case *syntax.CaseClause:
		for _, at := range in {
			result = result.plus(w.caseClause(cmd, at, sc))
		}
	}
	return result
}

// compound runs, in one world, any command but a simple one.
func (w *walker) compound(cmd syntax.Command, at *world, sc scope) outcome {
	if isFlow(cmd) {
		return w.flow(cmd, []*world{at}, sc)
	}
	sc.pipeline, sc.stage = 0, 0
	if result, ok := w.zshCompound(cmd, at, sc); ok {
		return result
	}
	switch cmd := cmd.(type) {
	case *syntax.Subshell:
		w.subshellOf(cmd.Stmts, at, sc)
	case *syntax.BinaryCmd:
		return w.pipeline(cmd, at, sc)
	case *syntax.CoprocClause:
		sc.concurrent = true
		w.subshellOf([]*syntax.Stmt{cmd.Stmt}, at, sc.capturing(nil))
	case *syntax.FuncDecl:
		if cmd.Name != nil {
			w.noteVariable(cmd.Name.Value+"()", true)
			return succeeds(at.set(function, cmd.Name.Value, &value{body: cmd.Body, source: sc.source}))
		}
	case *syntax.DeclClause:
		return w.declClause(cmd, at, sc)
	case *syntax.TestClause:
		return w.testClause(cmd, at, sc)
	default:
		return either(w.sideEffects(cmd, at, sc))
	}
	return either(at)
}

// subshell runs code whose changes to the world are thrown away, and then its traps.
func (w *walker) subshell(at *world, sc scope, body func(*world, scope) outcome) {
	if sc.parent != nil { // a child shell has been given a copy of the variables
		w.spend(sc, len(w.line.Variables)/4)
	}
	var exits []*world
	sc.exits, sc.loop = &exits, nil
	if sc.returns != nil {
		sc.returns = &exits
	}
	if sc.frame != nil {
		sc.frame = &frame{body: sc.frame.body, caller: sc.frame.caller}
	}
	ends := union(body(at.set(traps, "", nil), sc).all(), exits)
	w.fire("", ends, sc)
}

// fire runs the traps that are set for an event, and returns the worlds that they have changed.
func (w *walker) fire(event string, worlds []*world, sc scope) (after []*world) {
	if !slices.ContainsFunc(worlds, func(at *world) bool { return at.get(traps, event) != nil }) {
		return nil
	}
	sc.repeated = true
	worlds = w.likely(worlds)
	for _, at := range worlds {
		at = withoutLaterTempNames(at, worlds[0])
		for _, trap := range at.items(traps, event) {
			run := func(inner *world, sc scope) outcome {
				result := w.code(trap, inner, sc)
				for _, left := range result.all() {
					if left != inner {
						left = left.set(traps, "", at.get(traps, "")).set(traps, event, at.get(traps, event))
						after = union(after, []*world{left})
					}
				}
				return result
			}
			w.subshell(at.set(traps, event, nil), sc.branch().within(at.get(traps, event).source), run)
		}
	}
	return after
}

// withoutLaterTempNames unsets, in a world that has left early, the variables that the script would have gone on
// to fill from mktemp. A script that sets its trap first does not mean them to be inherited.
func withoutLaterTempNames(early, last *world) *world {
	isTemp := func(v *value) bool {
		return v != nil && len(v.items) == 1 && strings.ContainsFunc(v.items[0], hole.IsName)
	}
	last.names.each(func(k key, later *value) {
		if k.kind != variable || !slices.ContainsFunc(later.possible(), isTemp) {
			return
		}
		switch v := early.get(variable, k.name); {
		case v == nil:
			early = early.set(variable, k.name, &value{})
		case slices.Contains(v.choices, nil): // it was merged with worlds that got further
			changed := *v
			changed.choices = slices.Clone(v.choices)
			changed.choices[slices.Index(v.choices, nil)] = &value{}
			early = early.set(variable, k.name, &changed)
		}
	})
	return early
}

func (w *walker) subshellOf(list []*syntax.Stmt, at *world, sc scope) {
	w.subshell(at, sc, func(at *world, sc scope) outcome { return w.stmts(list, []*world{at}, sc) })
}

// operands flattens a chain of one kind of operator. The tree leans left, and recursing
// down thousands of links would take a lot of stack.
func operands(cmd *syntax.BinaryCmd) (first *syntax.Stmt, links []*syntax.BinaryCmd) {
	for {
		links = append(links, cmd)
		left, isBinary := cmd.X.Cmd.(*syntax.BinaryCmd)
		if !isBinary || isFlow(left) != isFlow(cmd) || cmd.X.Negated || len(cmd.X.Redirs) > 0 {
			slices.Reverse(links)
			return cmd.X, links
		}
		cmd = left
	}
}

func (w *walker) andOr(cmd *syntax.BinaryCmd, in []*world, sc scope) outcome {
	first, links := operands(cmd)
	tested := sc.tested
	sc.tested = true
	result := w.stmt(first, in, sc)
	for i, link := range links {
		sc.tested, sc.avoidable = tested || i < len(links)-1, true
		if link.Op == syntax.OrStmt {
			result = result.negated()
		}
		skipped := outcome{failed: result.failed}
		sc.conditional = sc.conditional || sc.stdout != nil && w.anyLikely(skipped.failed)
		if link.Op == syntax.OrStmt {
			skipped = skipped.negated()
		}
		result = w.stmt(link.Y, w.likely(result.ok), sc).plus(skipped)
	}
	return result
}

func (w *walker) pipeline(cmd *syntax.BinaryCmd, at *world, sc scope) outcome {
	first, links := operands(cmd)
	sc.pipeline, sc.concurrent = int32(w.number()), true
	stage := first
	for _, link := range links {
		var piped output
		w.subshellOf([]*syntax.Stmt{stage}, at, sc.capturing(&piped))
		stage, sc.stdin, sc.stdinSince = link.Y, piped.text(), w.started
		sc.stage++
	}
	if sc.isZsh() || at.hasOption("lastpipe") { // the shell then runs the last stage itself
		return either(w.stmt(stage, []*world{at}, sc).all()...)
	}
	w.subshellOf([]*syntax.Stmt{stage}, at, sc)
	return either(at)
}

func (w *walker) ifClause(clause *syntax.IfClause, in []*world, sc scope) (result outcome) {
	for ; clause != nil; clause = clause.Else {
		testing := sc
		testing.tested = true
		condition := w.stmts(clause.Cond, in, testing)
		sc.avoidable = true
		if len(condition.ok) > 0 && len(condition.failed) > 0 {
			sc = sc.branch()
		}
		result, in = result.plus(w.stmts(clause.Then, condition.ok, sc)), condition.failed
	}
	return result.plus(succeeds(in...))
}

// caseClause follows every arm that the subject may select, so a script's `clean)` arm
// counts only when its argument can be "clean".
func (w *walker) caseClause(clause *syntax.CaseClause, at *world, sc scope) (result outcome) {
	x := w.expander(at, sc)
	subject := x.text(clause.Word)
	sc.avoidable = true
	var fallen []*world
	unmatched := true
	for _, item := range clause.Items {
		may, must := false, false
		for _, word := range item.Patterns {
			pattern := x.pattern(word)
			known := max(len(subject), len(pattern)) <= maxEdited && hole.None(subject) && isPlainPattern(pattern) &&
				w.spend(sc, 1+len(subject)*len(pattern)/bytesPerStep)
			matches := pattern == hole.Star || known && hole.Matcher(pattern)(subject)
			may, must = may || matches || !known, must || matches
		}
		if unmatched && may {
			fallen = union(fallen, []*world{x.at})
			sc.conditional = sc.conditional || !must
		}
		after := w.stmts(item.Stmts, fallen, sc)
		fallen = nil
		switch item.Op {
		case syntax.Break:
			result, unmatched = result.plus(after), unmatched && !must
		case syntax.Fallthrough:
			fallen, unmatched = after.all(), unmatched && !must
		default: // `;;&` goes on testing, in whatever world the arm left
			result, unmatched = result.plus(after), unmatched || len(after.all()) > 0
			x.at = blend(union([]*world{x.at}, after.all())...)
		}
	}
	if unmatched {
		fallen = union(fallen, []*world{x.at})
	}
	return result.plus(succeeds(fallen...))
}

// isPlainPattern reports whether a pattern's only holes are `*` and `?`.
func isPlainPattern(pattern string) bool {
	for _, r := range pattern {
		if hole.Is(r) && string(r) != hole.Star && string(r) != hole.Single {
			return false
		}
	}
	return true
}
