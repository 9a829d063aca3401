package checkout

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"ecc/core/note"
	"ecc/core/note/coderef"
	"ecc/core/note/notefile"
	"ecc/core/store"
)

// A survey sets a folder's files against what the database knows of them. It changes nothing.
type survey struct {
	*Checkout
	ready       bool
	known, next map[string]file // By id.
	broken      []notefile.Fault
	authors     authors
	tree        *coderef.Tree
}

// survey reads the files in entries. If quick, it trusts those whose size and time are unchanged.
func (c *Checkout) survey(entries []notefile.Entry, seen int64, quick bool) (*survey, error) {
	s := &survey{Checkout: c, known: map[string]file{}, next: map[string]file{}, tree: coderef.NewTree(c.Dir())}
	byPath, err := s.load(seen)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		f := byPath[entry.Path]
		if !quick || f.Stamp != entry.Stamp() {
			read, err := s.read(entry, f)
			if fault, isFault := errors.AsType[*notefile.Fault](err); isFault {
				s.broken, read = append(s.broken, *fault), f
			} else if err != nil {
				return nil, err
			}
			f = read
		}
		if f.ID != "" {
			s.add(f)
		}
	}
	s.holdDeleted()
	s.supersede()
	return s, nil
}

func (s *survey) load(seen int64) (byPath map[string]file, err error) {
	if s.ready, err = s.db.Ready(); !s.ready {
		return nil, err
	}
	files, err := store.All[file](s.db, queries.Named("files"), store.Args{"checkout": s.name})
	if err != nil {
		return nil, err
	}
	byPath = map[string]file{}
	for _, f := range files {
		if s.known[f.ID] = f; f.Hash != "" {
			byPath[f.Path] = f
		}
	}
	s.authors, err = s.loadAuthors(seen)
	return byPath, err
}

// read returns what a file says now; old is what was last at its path.
func (s *survey) read(entry notefile.Entry, old file) (file, error) {
	data, err := s.folder.Read(entry.Path)
	if err != nil {
		return old, &notefile.Fault{Path: s.show(entry.Path), Line: 1, Message: err.Error()}
	}
	f := file{Path: entry.Path, Stamp: entry.Stamp(), Hash: digest(data)}
	if f.Hash == old.Hash {
		old.Stamp = f.Stamp
		return old, nil
	}
	if f.Note, err = notefile.Parse(s.show(entry.Path), data); err != nil {
		return old, err
	}
	// Every clone gives a file with no id the same one, in the archive too.
	f.ID = cmp.Or(f.Note.ID, store.DerivedID("n", fmt.Sprint(s.personal()), strings.TrimPrefix(entry.Path, archive)))
	var stored note.Note
	if s.ready {
		if stored, _, err = note.Stored(s.db, f.ID); err != nil {
			return old, err
		}
	}
	previous, had := s.known[f.ID]
	if !had {
		previous.Note = stored
	}
	s.complete(&f, entry, previous.Note)

	author, byAssistant := s.authors.of(f, old)
	if !byAssistant || note.Same(f.Note, previous.Note) || stored.Reviewed && note.Same(f.Note, stored) {
		return f, nil
	}
	if f.author = &author; previous.Status == note.Approved {
		f.Note, f.pending = previous.Note, new(note.Diff(previous.Note, f.Note))
	} else {
		f.Note.Status = note.Proposed
	}
	return f, nil
}

// complete fills in what a hand-written file leaves out, from the note's previous version if it can.
func (s *survey) complete(f *file, entry notefile.Entry, previous note.Note) {
	n := &f.Note
	n.ID, n.Personal, n.Status = f.ID, s.personal(), cmp.Or(n.Status, note.Approved)
	n.Time = cmp.Or(n.Time, previous.Time, store.Time(entry.Modified.Unix()*1000))
	if strings.HasPrefix(strings.ToLower(f.Path), archive) && n.Live() {
		n.Status = note.Retired
	}
	for i, ref := range n.Refs {
		if ref.Hash != "" || n.Personal {
			continue
		}
		if j := slices.IndexFunc(previous.Refs, func(r coderef.Ref) bool { return r.Path == ref.Path }); j >= 0 {
			n.Refs[i].Hash = previous.Refs[j].Hash
		} else {
			n.Refs[i].Hash = s.tree.Hash(ref)
		}
	}
}

// add takes f as its note's file. Of two files with one id, a person's counts before an
// assistant's, an archived one before a live one, and the known one before a copy.
func (s *survey) add(f file) {
	loser, taken := s.next[f.ID]
	if taken {
		merits := func(f file) string {
			return fmt.Sprint(f.author == nil, !f.Note.Live(), f.Path == s.known[f.ID].Path) // "true" sorts after "false".
		}
		if merits(f) <= merits(loser) {
			f, loser = loser, f
		}
		s.broken = append(s.broken, notefile.Fault{Path: s.show(loser.Path), Line: 1, Message: fmt.Sprintf(
			"%s has the same id (delete this file, or its id line to make it a new note)", s.show(f.Path))})
	}
	s.next[f.ID] = f
}

// holdDeleted keeps serving approved notes whose file an assistant deleted.
func (s *survey) holdDeleted() {
	for id, f := range s.known {
		if _, present := s.next[id]; present || f.Status != note.Approved {
			continue
		}
		if author, byAssistant := s.authors.touched(f.Path); byAssistant && f.Hash != "" {
			f.Hash, f.Stamp, f.author, f.pending = "", "", &author, &note.Patch{Retire: new("an assistant deleted its file")}
		}
		if f.Hash == "" {
			s.next[id] = f
		}
	}
}

// supersede lets "replaces" in one file take effect even if the other was never archived.
func (s *survey) supersede() {
	replaced := map[string]bool{}
	for _, f := range s.next {
		if f.Note.Status == note.Approved || f.Note.Status == note.Superseded && !s.personal() {
			for _, id := range f.Note.Targets(note.Replaces) {
				replaced[id] = true
			}
		}
	}
	for id, f := range s.next {
		if f.Status = f.Note.Status; replaced[id] && f.Note.Live() {
			f.Status = note.Superseded
		}
		s.next[id] = f
	}
}
