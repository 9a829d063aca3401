// Package instructions finds what assistants are told without ecc: a project's instruction
// files, such as CLAUDE.md, and the memory that some assistants keep of their own.
//
// [Site.All] lists them for an import, and [Site.Loaded] reads those of one assistant, which
// need not be told the same again.
package instructions

import (
	"cmp"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"ecc/hooks"
	"ecc/hooks/transcript"
	"ecc/internal/project"
)

// perFolder are the names that also count in a subfolder, for the files below it.
var perFolder = []string{"AGENTS.md", "CLAUDE.md", "GEMINI.md"}

// Limits on what a hook reads at the start of a session. Assistants themselves load far less.
const (
	maxLoadedFiles = 300
	maxLoadedBytes = 1 << 20
)

// A File is one file of instructions or of an assistant's memory.
type File struct {
	Dir, Name string // Name is relative to Dir, with forward slashes.
	Folder    string // The subfolder of the project that it is about, if it is not about all.
	Keeper    string // The assistant whose own memory it is. For the project's files it is "", and Dir is the checkout.
}

// Read returns the file's text. It follows no link that leads out of Dir.
func (f File) Read() (string, error) { return project.Checkout{Dir: f.Dir}.ReadText(f.Name) }

// A Site is a checkout, on one person's machine.
type Site struct {
	checkout string
	main     string // The main checkout, after which assistants name their memory of all worktrees.
	home     string
}

// At returns the site of a checkout for the present user.
func At(checkout, main string) Site {
	home, _ := os.UserHomeDir() // Without one there is no memory to find.
	return Site{checkout: checkout, main: main, home: home}
}

// All returns every assistant's files, each once. It asks Git for those in subfolders.
func (s Site) All() []File {
	var files, memory []File
	for _, assistant := range slices.Sorted(slices.Values(hooks.Names())) {
		for name := range strings.SplitSeq(strings.Join(loads(assistant), "|"), "|") {
			files = append(files, s.named(name)...)
		}
		memory = append(memory, s.memory(assistant)...)
	}
	files = append(files, s.nested()...)
	// A file is to be known by its own name, not by that of a link to it.
	files = append(slices.DeleteFunc(slices.Clone(files), File.isLink), files...)
	return append(withIncluded(files), memory...)
}

func loads(assistant string) []string {
	a, _ := hooks.Find(assistant) // An unknown one loads nothing.
	return a.Instructions
}

// Loaded returns the text that an assistant has without ecc. What cannot be read is left out.
func (s Site) Loaded(assistant string) string {
	var files []File
	for _, choice := range loads(assistant) {
		for name := range strings.SplitSeq(choice, "|") {
			if found := s.named(name); len(found) > 0 {
				files = append(files, found...)
				break
			}
		}
	}
	files = append(withIncluded(files[:min(len(files), maxLoadedFiles)]), s.memory(assistant)...)
	var all strings.Builder
	for _, f := range files[:min(len(files), maxLoadedFiles)] {
		if text, err := f.Read(); err == nil && all.Len()+len(text) < maxLoadedBytes {
			all.WriteString(text + "\n")
		}
	}
	return all.String()
}

// IsInstructions reports whether a path ends in a name that assistants read their instructions from.
func IsInstructions(file string) bool {
	return path.Ext(file) == ".mdc" || slices.Contains(perFolder, path.Base(file))
}

// named returns the checkout's file of that name, or the Markdown files under that folder.
func (s Site) named(name string) (files []File) {
	folder, isFolder := strings.CutSuffix(name, "/")
	if !isFolder {
		if f := (File{Dir: s.checkout, Name: name}); f.stat() != nil {
			return []File{f}
		}
		return nil
	}
	root, err := os.OpenRoot(s.checkout)
	if err != nil {
		return nil
	}
	defer root.Close()
	_ = fs.WalkDir(root.FS(), folder, func(found string, _ fs.DirEntry, _ error) error { // Most of the folders do not exist.
		if ext := path.Ext(found); ext == ".md" || ext == ".mdc" {
			files = append(files, s.named(found)...)
		}
		return nil
	})
	return files
}

// stat returns nil unless the file is a regular one within its Dir.
func (f File) stat() fs.FileInfo {
	root, err := os.OpenRoot(f.Dir)
	if err != nil {
		return nil
	}
	defer root.Close()
	info, err := root.Stat(f.Name)
	if err != nil || !info.Mode().IsRegular() {
		return nil
	}
	return info
}

func (f File) isLink() bool {
	_, err := os.Readlink(filepath.Join(f.Dir, f.Name))
	return err == nil
}

func (s Site) nested() (files []File) {
	arguments := []string{"ls-files", "--cached", "--others", "--exclude-standard", "-z", "--"}
	for _, name := range perFolder {
		arguments = append(arguments, "*/"+name)
	}
	listing, _ := project.Checkout{Dir: s.checkout}.Git(arguments...) // A project need not be a repository.
	for name := range strings.FieldsFuncSeq(listing, func(r rune) bool { return r == 0 }) {
		if !slices.ContainsFunc(strings.Split(name, "/"), isForeign) {
			files = append(files, File{Dir: s.checkout, Name: name, Folder: path.Dir(name)})
		}
	}
	return files
}

// isForeign reports whether a folder's instructions are about some other project.
func isForeign(folder string) bool {
	return strings.HasPrefix(folder, ".") || slices.Contains([]string{"vendor", "node_modules", "third_party", "testdata", "fixtures"}, folder)
}

// withIncluded adds the Markdown files that are pulled in by "@docs/style.md", and drops repeats and links to them.
func withIncluded(files []File) (all []File) {
	var seen []fs.FileInfo
	for ; len(files) > 0; files = files[1:] {
		f := files[0]
		info := f.stat()
		if info == nil || slices.ContainsFunc(seen, func(other fs.FileInfo) bool { return os.SameFile(info, other) }) {
			continue
		}
		seen = append(seen, info)
		all = append(all, f)
		// The other assistants take an @ for plain text.
		if base := path.Base(f.Name); !strings.HasPrefix(base, "CLAUDE.") && base != "GEMINI.md" {
			continue
		}
		text, _ := f.Read() // Whoever wants its words meets the error again.
		for word := range strings.FieldsSeq(text) {
			if name, ok := strings.CutPrefix(strings.TrimRight(word, ".,;:)"), "@"); ok && path.Ext(name) == ".md" {
				files = append(files, File{Dir: f.Dir, Name: path.Join(path.Dir(f.Name), name), Folder: f.Folder})
			}
		}
	}
	return all
}

// memory returns the files in which an assistant keeps its own memory of this project.
func (s Site) memory(assistant string) (files []File) {
	roots := slices.Compact([]string{s.main, s.checkout})
	var folders []string
	switch assistant {
	case "claude-code":
		config := cmp.Or(os.Getenv("CLAUDE_CONFIG_DIR"), filepath.Join(s.home, ".claude"))
		for _, root := range roots {
			folders = append(folders, filepath.Join(config, "projects", strings.Map(claudeLetter, root)))
		}
	case "gemini-cli":
		folders = transcript.GeminiFolders(s.home, os.Getenv, roots)
	}
	for _, folder := range folders {
		dir := filepath.Join(folder, "memory")
		names, _ := fs.Glob(os.DirFS(dir), "*.md") // The pattern is valid.
		for _, name := range names {
			if f := (File{Dir: dir, Name: name, Keeper: assistant}); f.stat() != nil {
				files = append(files, f)
			}
		}
	}
	return files
}

// claudeLetter is how Claude Code spells a project's path as the name of a folder.
func claudeLetter(r rune) rune {
	if r <= unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
		return r
	}
	return '-'
}
