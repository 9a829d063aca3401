package wiring

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"ecc/hooks"
	"ecc/internal/project"
)

// snippetFolder holds a copy of what setup adds, for merging by hand.
const snippetFolder = project.SnippetFolder

// A Plan is a set of edits that have not been made yet.
type Plan struct {
	Problems []Problem

	site      Site
	root      string
	files     []*file // the assistants'
	own       []*file // ecc's, in snippetFolder
	originals originals
}

// A Problem is a file that is left alone.
type Problem struct {
	Path    string
	Snippet string // where setup puts what it would have added
	Err     error
}

func (p Problem) Error() string { return fmt.Sprintf("%s is left alone: %v", p.Path, p.Err) }

// A Change is what happens to one of an assistant's files.
type Change struct {
	Path   string
	Action string // create, update or delete
}

func newPlan(s Site) *Plan {
	p := &Plan{site: s, root: s.Root}
	p.loadOriginals()
	return p
}

// open returns the planned state of the file at name, reading it into list on first use.
func (p *Plan) open(list *[]*file, name string) (*file, error) {
	f, err := readFile(p.root, name)
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(*list, func(known *file) bool { return known.path == f.path }); i >= 0 {
		return (*list)[i], nil
	}
	if !f.existed && p.site.Level == hooks.User {
		f.mode = 0o600 // The assistant may add credentials to it.
	}
	*list = append(*list, f)
	return f, nil
}

// change plans one edit, or records why not.
func (p *Plan) change(list *[]*file, name, snippet string, change func(string) (string, error)) *file {
	f, err := p.open(list, name)
	text := ""
	if err == nil {
		text, err = edit(f.after, change)
	}
	if err == nil && text != f.after && f.mode&0o200 == 0 {
		err = errors.New("it is read-only")
	}
	if err != nil {
		if !slices.ContainsFunc(p.Problems, func(known Problem) bool { return known.Path == p.site.shown(name) }) {
			p.Problems = append(p.Problems, Problem{p.site.shown(name), p.site.shown(snippet), err})
		}
		return nil
	}
	f.after = text
	return f
}

func (s Site) snippetPath(assistant string, t target) string {
	return s.snippetFolder() + "/" + assistant + "." + strings.TrimPrefix(path.Base(t.paths[len(t.paths)-1]), ".")
}

func (p *Plan) add(assistant, name string, t target) {
	snippet := p.site.snippetPath(assistant, t)
	if f := p.change(&p.files, name, snippet, t.add); f != nil {
		f.parts = append(f.parts, t.part)
	}
	if t.snippet == nil {
		return
	}
	p.change(&p.own, snippet, "", func(string) (string, error) { return t.snippet.add("") })
}

func (p *Plan) remove(assistant, name string, t target, shared bool) {
	// Setup never wrote to a file that it cannot read as the project's own.
	if _, err := readFile(p.root, name); !shared && (err == nil || errors.Is(err, os.ErrPermission)) {
		p.change(&p.files, name, "", t.remove)
	}
	p.change(&p.own, p.site.snippetPath(assistant, t), "", func(string) (string, error) { return "", nil })
}

// Changes lists the assistants' files that the plan alters.
func (p *Plan) Changes() []Change {
	changes := []Change{}
	for _, f := range p.files {
		switch {
		case !f.changed():
		case !f.existed:
			changes = append(changes, Change{p.site.shown(f.path), "create"})
		case !f.exists():
			changes = append(changes, Change{p.site.shown(f.path), "delete"})
		default:
			changes = append(changes, Change{p.site.shown(f.path), "update"})
		}
	}
	return changes
}

// Diff shows the same as a unified diff.
func (p *Plan) Diff() string {
	var diff strings.Builder
	for _, f := range p.files {
		from, to := "a/"+f.path, "b/"+f.path
		if !f.existed {
			from = "/dev/null"
		} else if !f.exists() {
			to = "/dev/null"
		}
		diff.WriteString(udiff.Unified(from, to, f.before, f.after))
	}
	return diff.String()
}

// Apply makes the edits. A file that cannot be written joins Problems and leaves Changes.
func (p *Plan) Apply() error {
	if p.site.Level == hooks.User {
		p.save(volume(p.root), append(p.originals.EmptyFolders, filepath.FromSlash(p.site.relative(p.site.home))))
		return nil
	}
	root, err := os.OpenRoot(p.root)
	if err != nil {
		return fmt.Errorf("open the project: %w", err)
	}
	defer root.Close()
	p.save(root, p.originals.EmptyFolders)
	return nil
}

func (p *Plan) save(root disk, keptFolders []string) {
	for _, f := range slices.Concat(p.own, p.files) {
		if !f.changed() {
			continue
		}
		if err := f.save(root, keptFolders); err != nil {
			p.Problems = append(p.Problems, Problem{Path: p.site.shown(f.path), Err: err})
			f.after, f.keep = f.before, f.existed
		}
	}
}
