// Package coderef ties a note to the files it is about, and tells when they have changed.
//
// A Ref keeps a hash of a file, a symbol or some lines as they were when the note was approved. Tree.Check
// compares that with the file today, and Git finds where a file or a symbol that has gone was moved to.
package coderef

import (
	"encoding/json"
	"fmt"
	"path"
	"path/filepath"
	"strings"
)

// A Ref names a file or folder, relative to the project. Path may end in a place inside the
// file, such as ":12", ":12-40" or "#Open", and then only that part is hashed.
type Ref struct {
	Path string `json:"path"`
	Hash string `json:"hash,omitempty"`
}

// UnmarshalJSON accepts a bare path as well as an object.
func (r *Ref) UnmarshalJSON(data []byte) error {
	if len(data) > 0 && data[0] == '"' {
		*r = Ref{}
		return json.Unmarshal(data, &r.Path)
	}
	type object Ref
	return json.Unmarshal(data, (*object)(r))
}

// File returns the path without the place inside the file.
func (r Ref) File() string {
	folder, name := path.Split(r.Path)
	if i := strings.IndexAny(name, ":#"); i > 0 {
		name = name[:i]
	}
	return folder + name
}

func (r Ref) place() string { return r.Path[len(r.File()):] }

// Symbol returns the name that the path ends in, or "" if it ends in none.
func (r Ref) Symbol() string {
	if _, _, isNumbered := lineNumbers(r.place()); isNumbered {
		return ""
	}
	return strings.TrimLeft(r.place(), ":#")
}

// In returns the same reference in another file.
func (r Ref) In(file string) Ref { return Ref{Path: file + r.place(), Hash: r.Hash} }

// Relative returns ref in its stored form: relative to the first of roots that holds it,
// with forward slashes. A URL is kept as it is; a path outside the project is an error.
func Relative(ref string, roots ...string) (string, error) {
	ref = strings.TrimSpace(ref)
	if isURL(ref) {
		return ref, nil
	}
	name := ref
	for _, root := range roots {
		if rel, err := filepath.Rel(root, name); err == nil && filepath.IsAbs(name) && filepath.IsLocal(rel) {
			name = rel
		}
	}
	name = path.Clean(strings.ReplaceAll(name, `\`, "/"))
	if name == "." || !filepath.IsLocal(Ref{Path: name}.File()) || strings.HasPrefix(name, "~/") {
		return "", fmt.Errorf("%q is not a file in the project (give a path from its top folder, such as src/main.go)", ref)
	}
	return name, nil
}

func isURL(ref string) bool { return strings.Contains(ref, "://") }
