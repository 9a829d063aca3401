package wiring

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/aymanbagabas/go-udiff"
)

// originalsPath exists only where taking ecc's entries out would not by itself
// give back what was there before: an empty "hooks": {}, an empty file or folder.
func (p *Plan) originalsPath() string { return p.site.snippetFolder() + "/originals.json" }

// originals holds differences rather than copies, since a config may hold secrets.
type originals struct {
	Files        map[string]original `json:"files,omitempty"`
	EmptyFolders []string            `json:"empty_folders,omitempty"`
}

// An original restores a file, if what remains of it still has the same digest.
type original struct {
	Digest string       `json:"digest"`
	Edits  []udiff.Edit `json:"edits"`
}

func digest(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }

// loadOriginals does without a record that is missing or damaged: ecc's entries can be removed regardless.
func (p *Plan) loadOriginals() {
	if f, err := readFile(p.root, p.originalsPath()); err == nil {
		_ = json.Unmarshal([]byte(f.before), &p.originals)
	}
	if p.originals.Files == nil {
		p.originals.Files = map[string]original{}
	}
}

// without returns text less the parts that were added to f.
func (f *file) without(text string) string {
	for _, part := range f.parts {
		text, _ = edit(text, part.remove) // on error, text is unchanged
	}
	return text
}

// noteOriginals rehearses the removal on each file that gets ecc's entries for the first time.
func (p *Plan) noteOriginals() {
	for _, f := range p.files {
		if !f.changed() || f.without(f.before) != f.before {
			continue
		}
		delete(p.originals.Files, f.path)
		if !f.existed {
			p.noteEmptyFolder(f.path)
		} else if left := f.without(f.after); left != f.before || left == "" {
			p.originals.Files[f.path] = original{digest(left), udiff.Strings(left, f.before)}
		}
	}
	p.saveOriginals(p.originals)
}

func (p *Plan) noteEmptyFolder(path string) {
	for folder := filepath.Dir(path); folder != "."; folder = filepath.Dir(folder) {
		entries, err := os.ReadDir(filepath.Join(p.root, folder))
		if err == nil && len(entries) == 0 && !slices.Contains(p.originals.EmptyFolders, folder) {
			p.originals.EmptyFolders = append(p.originals.EmptyFolders, folder)
		}
	}
}

func (p *Plan) restoreOriginals() {
	next := p.originals
	next.EmptyFolders = slices.Clone(next.EmptyFolders)
	for _, f := range p.files {
		if !f.changed() {
			continue
		}
		if was, ok := next.Files[f.path]; ok && was.Digest == digest(f.after) {
			if text, err := udiff.Apply(f.after, was.Edits); err == nil {
				f.after, f.keep = text, true
			}
		}
		delete(next.Files, f.path)
		next.EmptyFolders = slices.DeleteFunc(next.EmptyFolders, func(folder string) bool {
			inside, err := filepath.Rel(folder, f.path)
			return err == nil && filepath.IsLocal(inside)
		})
	}
	p.saveOriginals(next)
}

func (p *Plan) saveOriginals(record originals) {
	p.change(&p.own, p.originalsPath(), "", func(string) (string, error) {
		if len(record.Files)+len(record.EmptyFolders) == 0 {
			return "", nil
		}
		text, err := json.MarshalIndent(record, "", "  ")
		return string(text) + "\n", err
	})
}
