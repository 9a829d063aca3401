package check

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// A command line past one of these limits is a program of its own, and is not judged.
const (
	maxCommand = 64 << 10 // bytes
	maxCalls   = 200      // simple commands
	maxWords   = 1000     // of one simple command
	maxDepth   = 8        // launchers and shells inside each other
)

// A step is one simple command of a command line.
type step struct {
	Check
	trim
	known      bool   // false for a probe, such as grep
	silent     bool   // it prints nothing when it passes
	masks      int    // how many pipes and later commands hide its exit code
	witness    string // a line that is echoed only if it exits with 0
	proxied    bool   // an unknown program started it
	unfinished bool   // it may not have run to its end: in the background, under a time limit or under a condition
	depth      int
}

func (s step) isCheck() bool { return s.known && s.Role != Program }

// A commandLine collects the steps of a script in the order they run.
type commandLine struct {
	steps  []step
	echoes map[string]int // how often each text is echoed

	shell
	calls    int
	stashed  int  // the number of steps before "git stash", plus one
	unjudged bool // it is past a limit, or ran a check on stashed code
}

// shell is the state that a subshell does not hand back.
type shell struct {
	source     string
	dir, orDir string
	pipefail   bool
	errexit    bool
}

func parse(command, dir string) commandLine {
	if len(command) > maxCommand {
		return commandLine{}
	}
	l := commandLine{shell: shell{dir: dir}, echoes: map[string]int{}}
	l.script(command, step{})
	if l.unjudged {
		return commandLine{}
	}
	for i, s := range l.steps {
		if l.echoes[s.witness] > 1 {
			l.steps[i].witness = ""
		}
	}
	return l
}

// script takes text that is no shell script, such as a clipped one, to run nothing.
func (l *commandLine) script(source string, context step) {
	file, err := syntax.NewParser().Parse(strings.NewReader(source), "")
	if err != nil {
		return
	}
	outer := l.shell
	l.source = source
	l.list(file.Stmts, context)
	l.shell = outer
}

func (l *commandLine) list(statements []*syntax.Stmt, context step) {
	for i, statement := range statements {
		inner := context
		if i == len(statements)-1 {
			l.statement(statement, inner)
			return
		}
		if !l.errexit {
			inner.masks++
		}
		first := len(l.steps)
		l.statement(statement, inner)
		if text := l.echo(statements[i+1]); strings.Contains(text, "$?") {
			l.witness(first, inner, strings.ReplaceAll(text, "$?", "0"))
		}
	}
}

func (l *commandLine) statement(statement *syntax.Stmt, context step) {
	if l.unjudged {
		return
	}
	if statement.Background {
		context = context.detached()
	}
	if statement.Negated {
		context.masks++
	}
	if slices.ContainsFunc(statement.Redirs, writesFile) {
		context.sieves = with(context.sieves, sieve{})
	}
	switch command := statement.Cmd.(type) {
	case *syntax.CallExpr:
		l.call(l.words(command), context)
	case *syntax.BinaryCmd:
		l.binary(command, context)
	case *syntax.TimeClause:
		if command.Stmt != nil {
			l.statement(command.Stmt, context)
		}
	case *syntax.Block:
		l.list(command.Stmts, context)
	case *syntax.Subshell:
		outer := l.shell
		l.list(command.Stmts, context)
		l.shell = outer
	case *syntax.IfClause:
		for clause := command; clause != nil; clause = clause.Else {
			l.list(slices.Concat(clause.Cond, clause.Then), context.conditional())
		}
	case *syntax.ForClause:
		l.list(command.Do, context.conditional())
	}
}

func writesFile(r *syntax.Redirect) bool {
	return r.Op == syntax.RdrOut || r.Op == syntax.AppOut || r.Op == syntax.RdrAll || r.Op == syntax.AppAll
}

func (s step) conditional() step {
	s.masks++
	s.unfinished = true
	return s
}

func (s step) detached() step {
	s.sieves = with(s.sieves, sieve{})
	return s.conditional()
}

func (l *commandLine) binary(command *syntax.BinaryCmd, context step) {
	left := context
	switch command.Op {
	case syntax.AndStmt:
		first := len(l.steps)
		l.statement(command.X, left)
		l.witness(first, left, l.echo(command.Y))
		l.statement(command.Y, context)
	case syntax.OrStmt:
		left.masks++
		l.statement(command.X, left)
		l.statement(command.Y, context.conditional())
	default: // what follows a pipe only trims the output
		if !l.pipefail {
			left.masks++
		}
		left.through(l.words(command.Y.Cmd))
		l.statement(command.X, left)
	}
}

// echo returns the text that a statement echoes, or "".
func (l *commandLine) echo(statement *syntax.Stmt) string {
	if argv := l.words(statement.Cmd); len(argv) > 1 && argv[0] == "echo" {
		return strings.TrimSpace(strings.Join(argv[1:], " "))
	}
	return ""
}

// witness records that text is printed only if the statement whose steps begin at first exits with 0.
func (l *commandLine) witness(first int, context step, text string) {
	for i := first; i < len(l.steps) && text != ""; i++ {
		if s := &l.steps[i]; s.masks == context.masks && s.witness == "" {
			s.witness = text
		}
	}
}

func (l *commandLine) call(argv []string, context step) {
	l.calls++
	switch {
	case l.calls > maxCalls, len(argv) > maxWords:
		l.unjudged = true
	case len(argv) == 0:
	case argv[0] == "cd", argv[0] == "pushd":
		l.dir, l.orDir = changeDir(l.dir, strings.Join(argv[1:], " "))
	case argv[0] == "set" && len(argv) > 1:
		l.pipefail = l.pipefail || slices.Contains(argv, "pipefail")
		l.errexit = l.errexit || strings.HasPrefix(argv[1], "-e")
	case argv[0] == "echo": // it cannot fail, so it does not count as the last step
		l.echoes[strings.ReplaceAll(strings.TrimSpace(strings.Join(argv[1:], " ")), "$?", "0")]++
	default:
		l.stash(argv)
		context.Dir, context.OrDir = l.dir, l.orDir
		if context.Wrapper == "" { // inside a wrapper, only the whole command runs it again
			context.Line = quote(argv, l.dir)
		}
		l.launch(argv, context)
	}
}

// stash notices a check between "git stash" and "git stash pop", which says nothing about the work.
func (l *commandLine) stash(argv []string) {
	switch {
	case len(argv) < 2 || argv[0] != "git" || argv[1] != "stash":
	case !slices.Contains(argv, "pop") && !slices.Contains(argv, "apply"):
		l.stashed = len(l.steps) + 1
	case l.stashed > 0 && slices.ContainsFunc(l.steps[l.stashed-1:], step.isCheck):
		l.unjudged = true
	}
}

// changeDir returns the folder after "cd to". Capture makes the checkout's absolute paths relative to its top, so
// a path that looks relative has a second reading.
func changeDir(from, to string) (dir, orDir string) {
	top, _, _ := strings.Cut(to, "/")
	switch {
	case to == "" || to == "-":
		return "", ""
	case isAbsolute(to), !isAbsolute(from) && top != ".." && strings.HasPrefix(from+"/", top+"/"):
		return path.Clean(to), ""
	}
	if dir = path.Join(from, to); dir == "." {
		dir = ""
	}
	if from != "" && top != "." && top != ".." {
		orDir = path.Clean(to)
	}
	return dir, orDir
}

// isAbsolute reports whether a path does not depend on the current folder, as far as can be told.
func isAbsolute(dir string) bool {
	hasDrive := len(dir) > 1 && dir[1] == ':'
	return hasDrive || strings.IndexAny(dir, "/~$") == 0
}

// words returns a simple command's arguments without their outer quotes. Nothing is expanded.
func (l *commandLine) words(command syntax.Command) []string {
	call, ok := command.(*syntax.CallExpr)
	if !ok {
		return nil
	}
	argv := make([]string, len(call.Args))
	for i, word := range call.Args {
		var arg strings.Builder
		for _, part := range word.Parts {
			end := min(int(part.End().Offset()), len(l.source))
			text := l.source[min(int(part.Pos().Offset()), end):end]
			if len(text) > 1 && (text[0] == '"' || text[0] == '\'') {
				text = text[1 : len(text)-1]
			}
			arg.WriteString(text)
		}
		argv[i] = arg.String()
	}
	return argv
}
