package activity

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"ecc/internal/project"
)

const (
	maxShellFiles = 50 // of one command
	// maxShellBytes bounds the parser's recursion, and leaves room for a file in a here-document.
	maxShellBytes = 128 << 10
)

// StagedItem marks the edit for a file that Git was told of. The change itself was made earlier, by any means.
const StagedItem = "staged"

// ShellFiles returns the reads and edits that a keyed command is sure to have made within a folder. They are
// to be stored before it. What a program does by itself, or to a pattern or a folder, is not known.
func ShellFiles(command Event, root string) []Event {
	if command.Kind != Command || len(command.Text) > maxShellBytes {
		return nil
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(command.Text), "")
	if err != nil {
		return nil
	}
	root = Slashed(root)
	s := &script{dir: Slashed(command.Dir), failed: command.Failed()}
	if s.dir == "" {
		s.dir = root
	}
	s.sequence(file.Stmts, true)
	if s.commits {
		for _, match := range committedFile.FindAllStringSubmatch(command.Output, maxShellFiles) {
			s.files = append(s.files, Event{Kind: Edit, Item: StagedItem, Path: path.Join(root, match[1])})
		}
	}
	var events []Event
	for _, f := range s.files {
		isKnown := slices.ContainsFunc(events, func(e Event) bool { return e.Path == f.Path && (e.Kind == f.Kind || e.Kind == Edit) })
		if !isKnown && len(events) < maxShellFiles && isInside(f.Path, root) {
			events = append(events, command.part(f, len(events)+1))
		}
	}
	return events
}

// committedFile is a line in which git commit names a file. It names only the new and the deleted.
var committedFile = regexp.MustCompile(`(?m)^ (?:create|delete) mode 1[02]0\d{3} ([^"\r\n]+)\r?$`)

// part makes a file's event the command's i-th companion.
func (e Event) part(file Event, i int) Event {
	part := Event{
		Kind: file.Kind, Path: file.Path, Text: file.Text, Item: file.Item,
		Session: e.Session, Assistant: e.Assistant, Time: e.Time, Branch: e.Branch, Mode: e.Mode, Root: e.Root, Defer: e.Defer,
	}
	if id := e.ID(); id != "" {
		return part.Named(Nth(id, i))
	}
	return part.Unnamed(Nth(Digest(e.Key), i))
}

func isInside(file, root string) bool {
	if root != "" {
		relative, found := strings.CutPrefix(file, strings.TrimSuffix(root, "/")+"/")
		return found && isProjects(relative)
	}
	return !isAbs(file) && !strings.HasPrefix(file, "..") && isProjects(file)
}

// isProjects leaves out the folders of Git and ecc. An assistant that stages a note has not written it.
func isProjects(relative string) bool {
	return !slices.ContainsFunc(strings.Split(relative, "/"), func(part string) bool { return part == ".git" || part == project.Folder })
}

// A script is a command line that is being followed.
type script struct {
	dir    string
	lost   bool // It has moved to a folder that cannot be told.
	failed bool
	// mayHaveFailed is set once the present chain of && has a program that could be what failed.
	mayHaveFailed bool
	// relays is set once the present pipeline carries what such a program printed. That is a log or a build's product, not an edit.
	relays  bool
	commits bool
	files   []Event
}

// sequence follows statements that run whatever became of those before. The last decides the exit code if they end the line.
func (s *script) sequence(statements []*syntax.Stmt, endsLine bool) {
	for i, statement := range statements {
		s.mayHaveFailed = false
		s.relays = false
		s.statement(statement, endsLine && i == len(statements)-1)
	}
}

// statement leaves out what runs only on a condition or in a loop.
func (s *script) statement(statement *syntax.Stmt, isLast bool) {
	switch command := statement.Cmd.(type) {
	case *syntax.BinaryCmd:
		s.statement(command.X, false)
		switch command.Op {
		case syntax.AndStmt:
			s.relays = false
			s.statement(command.Y, isLast)
		case syntax.Pipe, syntax.PipeAll:
			s.statement(command.Y, isLast)
		}
	case *syntax.Block:
		s.sequence(command.Stmts, isLast)
	case *syntax.Subshell:
		dir, lost := s.dir, s.lost
		s.sequence(command.Stmts, isLast)
		s.dir, s.lost = dir, lost
	case *syntax.CallExpr:
		s.call(wordsOf(command.Args), statement.Redirs, isLast)
	default:
		s.runsOther()
	}
}

// runsOther notes a program whose work is not known.
func (s *script) runsOther() {
	s.mayHaveFailed = true
	s.relays = true
}

func (s *script) call(words []string, redirects []*syntax.Redirect, isLast bool) {
	if len(words) == 0 {
		return
	}
	name := programName(words[0])
	if name == "cd" || name == "pushd" || name == "popd" {
		s.move(words[1:])
		return
	}
	program, isKnown := filePrograms[name]
	isInDoubt := s.failed && (isLast || s.mayHaveFailed)
	if !isKnown || isInDoubt {
		s.runsOther()
		return
	}
	first := len(s.files)
	program(s, words[1:])
	var written string
	for _, redirect := range redirects {
		if redirect.Hdoc != nil {
			written = redirect.Hdoc.Lit()
		}
		isOutput := redirect.Op == syntax.RdrOut || redirect.Op == syntax.AppOut
		if isOutput && redirect.N == nil && !s.relays {
			s.add(Edit, literal(redirect.Word))
		}
	}
	for i := first; i < len(s.files); i++ {
		if s.files[i].Kind == Edit {
			s.files[i].Text = Excerpt(written, maxEditBytes)
		}
	}
}

func (s *script) move(arguments []string) {
	if len(arguments) != 1 || arguments[0] == unknown || strings.HasPrefix(arguments[0], "-") {
		s.lost = true
		return
	}
	s.lost = s.lost && !isAbs(arguments[0])
	s.dir = s.resolve(arguments[0])
}

func (s *script) resolve(file string) string { return path.Clean(Slashed(Resolve(s.dir, file))) }

func (s *script) add(kind string, files ...string) {
	for _, file := range files {
		isPlaced := !s.lost || isAbs(file)
		if isPlaced && !slices.Contains([]string{unknown, "", "-", ".", ".."}, file) && !strings.HasSuffix(file, "/") {
			s.files = append(s.files, Event{Kind: kind, Path: s.resolve(file)})
		}
	}
}

// unknown stands for a word that only the shell could expand.
const unknown = "\x00"

func wordsOf(words []*syntax.Word) []string {
	texts := make([]string, len(words))
	for i, word := range words {
		texts[i] = literal(word)
	}
	return texts
}

func literal(word *syntax.Word) string {
	var text strings.Builder
	for _, part := range word.Parts {
		switch part := part.(type) {
		case *syntax.Lit:
			if strings.ContainsAny(part.Value, `*?[{~\`) {
				return unknown
			}
			text.WriteString(part.Value)
		case *syntax.SglQuoted:
			text.WriteString(part.Value)
		case *syntax.DblQuoted:
			quoted := (&syntax.Word{Parts: part.Parts}).Lit()
			if quoted == "" && len(part.Parts) > 0 {
				return unknown
			}
			text.WriteString(quoted)
		default:
			return unknown
		}
	}
	return text.String()
}
