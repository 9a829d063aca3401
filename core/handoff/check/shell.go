package check

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// A step is one simple command of a command line.
type step struct {
	Check
	known      bool // false for a probe, such as grep
	silent     bool // it prints nothing when it passes
	masked     bool // the line's exit code is another command's
	sieved     bool // its output went through a filter or into a file
	unfinished bool // it ran in the background or under a time limit
	head       int  // only this many lines of its output were kept, if not 0
}

// shows reports whether an output of so many lines would have shown a failure.
func (s step) shows(lines int) bool { return !s.sieved && (s.head == 0 || lines < s.head) }

// ended reports whether an output of so many lines goes to the end of the step's run.
func (s step) ended(lines int) bool { return !s.unfinished && (s.head == 0 || lines < s.head) }

// A walker collects the steps of a script in the order they run.
type walker struct {
	source   string
	dir      string
	pipefail bool
	errexit  bool
	steps    []step
}

func parse(command, dir string) []step {
	w := walker{dir: dir}
	w.script(command, step{})
	return w.steps
}

// script takes text that is no shell script, such as a clipped one, to run nothing.
func (w *walker) script(source string, context step) {
	file, err := syntax.NewParser().Parse(strings.NewReader(source), "")
	if err != nil {
		return
	}
	outer := w.source
	w.source = source
	w.list(file.Stmts, context)
	w.source = outer
}

func (w *walker) list(statements []*syntax.Stmt, context step) {
	for i, statement := range statements {
		inner := context
		inner.masked = context.masked || i < len(statements)-1 && !w.errexit
		w.statement(statement, inner)
	}
}

func (w *walker) statement(statement *syntax.Stmt, context step) {
	context.masked = context.masked || statement.Background || statement.Negated
	context.unfinished = context.unfinished || statement.Background
	context.sieved = context.sieved || statement.Background || slices.ContainsFunc(statement.Redirs, func(r *syntax.Redirect) bool {
		return r.Op == syntax.RdrOut || r.Op == syntax.AppOut || r.Op == syntax.RdrAll
	})
	switch command := statement.Cmd.(type) {
	case *syntax.CallExpr:
		w.call(w.words(command), context)
	case *syntax.BinaryCmd:
		w.binary(command, context)
	case *syntax.TimeClause:
		if command.Stmt != nil {
			w.statement(command.Stmt, context)
		}
	case *syntax.Block:
		w.list(command.Stmts, context)
	case *syntax.Subshell:
		dir := w.dir
		w.list(command.Stmts, context)
		w.dir = dir
	}
}

func (w *walker) binary(command *syntax.BinaryCmd, context step) {
	left, right := context, context
	switch command.Op {
	case syntax.AndStmt:
	case syntax.OrStmt:
		left.masked, right.masked = true, true
	default:
		left.masked = context.masked || !w.pipefail
		filter, _ := command.Y.Cmd.(*syntax.CallExpr)
		left.through(w.words(filter))
		w.statement(command.X, left)
		return // what follows a pipe only trims the output
	}
	w.statement(command.X, left)
	w.statement(command.Y, right)
}

// through records what a pipe into the filter does to a step's output. Runners put their summary last.
func (s *step) through(filter []string) {
	const defaultHead = 10
	switch {
	case len(filter) == 0:
		s.sieved = true
	case filter[0] == "head":
		s.head = defaultHead
		if n, err := strconv.Atoi(strings.TrimLeft(filter[len(filter)-1], "-n")); err == nil {
			s.head = n
		}
	case filter[0] != "tail" && filter[0] != "tee" && filter[0] != "cat":
		s.sieved = true
	}
}

func (w *walker) call(argv []string, context step) {
	switch {
	case len(argv) == 0:
	case argv[0] == "cd" && len(argv) == 2:
		if path.IsAbs(argv[1]) {
			w.dir = ""
		}
		if w.dir = path.Join(w.dir, argv[1]); w.dir == "." {
			w.dir = ""
		}
	case argv[0] == "set" && len(argv) > 1:
		w.pipefail = w.pipefail || slices.Contains(argv, "pipefail")
		w.errexit = w.errexit || strings.HasPrefix(argv[1], "-e")
	case len(argv) == 3 && shells.Is(path.Base(argv[0])) && (argv[1] == "-c" || argv[1] == "-lc"):
		w.script(argv[2], context)
	case argv[0] != "echo": // it cannot fail, so it does not count as the last step
		context.unfinished = context.unfinished || slices.Contains(argv, "timeout")
		context.identify(argv, w.dir)
		w.steps = append(w.steps, context)
	}
}

// words returns a call's arguments without their outer quotes. Nothing is expanded.
func (w *walker) words(call *syntax.CallExpr) []string {
	if call == nil {
		return nil
	}
	argv := make([]string, len(call.Args))
	for i, word := range call.Args {
		for _, part := range word.Parts {
			text := w.source[min(int(part.Pos().Offset()), len(w.source)):min(int(part.End().Offset()), len(w.source))]
			if len(text) > 1 && (text[0] == '"' || text[0] == '\'') {
				text = text[1 : len(text)-1]
			}
			argv[i] += text
		}
	}
	return argv
}
