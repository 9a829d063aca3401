package checkout

import (
	"ecc/core/note"
	"ecc/core/note/coderef"
	"ecc/core/note/notefile"
)

// A Filed note is one with the path of its file.
type Filed struct {
	note.Note
	Path string
}

// Read returns the notes of the checkout at dir as a fresh clone would have them, by their
// ids, and the files that cannot be read. It uses no database.
func Read(dir string) ([]Filed, []notefile.Fault, error) {
	s := &survey{Checkout: worktree(nil, "", dir), known: map[string]file{}, next: map[string]file{}, tree: coderef.NewTree(dir)}
	entries, err := s.folder.List()
	if err == nil {
		err = s.take(entries, nil, Full)
	}
	var notes []Filed
	for _, id := range s.ids() {
		notes = append(notes, Filed{Note: s.next[id].served(), Path: s.show(s.next[id].Path)})
	}
	return notes, s.broken, err
}
