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
	ready          bool
	known, next    map[string]file // By id.
	broken         []notefile.Fault
	authors        *authors // nil until the database is ready.
	parsed, unread int
	tree           *coderef.Tree
}

// survey reads the files in entries.
func (c *Checkout) survey(entries []notefile.Entry, depth Depth) (*survey, error) {
	s := &survey{Checkout: c, known: map[string]file{}, next: map[string]file{}, tree: coderef.NewTree(c.Dir())}
	byPath, err := s.load()
	if err != nil {
		return nil, err
	}
	return s, s.take(entries, byPath, depth)
}

// take works out what the folder holds now, given the files that were known at each path.
func (s *survey) take(entries []notefile.Entry, byPath map[string]file, depth Depth) error {
	for _, entry := range entries {
		f := byPath[entry.Path]
		switch {
		case depth != Full && f.Stamp == entry.Stamp():
		case depth == Brief && s.parsed >= maxParsed:
			s.unread++
		default:
			read, err := s.read(entry, f)
			if fault, isFault := errors.AsType[*notefile.Fault](err); isFault {
				s.broken, read = append(s.broken, *fault), f
			} else if err != nil {
				return err
			}
			f = read
		}
		if f.ID != "" {
			s.add(f)
		}
	}
	if err := s.holdDeleted(); err != nil {
		return err
	}
	s.supersede()
	return nil
}

func (s *survey) load() (byPath map[string]file, err error) {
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
	s.authors, err = s.loadAuthors()
	return byPath, err
}

// read returns what a file says now; old is what was last at its path.
func (s *survey) read(entry notefile.Entry, old file) (file, error) {
	data, err := s.folder.Read(entry.Path)
	if err != nil {
		return old, &notefile.Fault{Path: s.show(entry.Path), Line: 1, Message: err.Error()}
	}
	f := file{Path: entry.Path, Stamp: entry.Stamp(), Hash: digest(data), Counted: digest(data), data: data}
	if f.Hash == old.Hash {
		old.Stamp = f.Stamp
		return old, nil
	}
	if f.Note, err = notefile.Parse(s.show(entry.Path), data); err != nil {
		return old, err
	}
	s.parsed++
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

	saysNothingNew := note.Same(f.Note, previous.Note) || stored.Reviewed && note.Same(f.Note, stored)
	if !s.ready || saysNothingNew {
		return f, nil
	}
	if f.author, err = s.authors.of(f, old); f.author == nil {
		return f, err
	}
	if previous.Status == note.Approved {
		f.pending = new(note.Diff(previous.Note, f.Note))
		f.Note, f.Counted = previous.Note, previous.Counted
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
	if n.Personal {
		return
	}
	n.Refs = withHashes(n.Refs, previous.Refs)
	for i, ref := range n.Refs {
		if ref.Hash == "" && !slices.Contains(previous.Refs, ref) {
			n.Refs[i].Hash = s.tree.Hash(ref)
		}
	}
}

// withHashes gives references that were written as bare paths the hashes that they have in known.
func withHashes(refs, known []coderef.Ref) []coderef.Ref {
	refs = slices.Clone(refs)
	for i, ref := range refs {
		if j := slices.IndexFunc(known, func(r coderef.Ref) bool { return r.Path == ref.Path }); j >= 0 && ref.Hash == "" {
			refs[i].Hash = known[j].Hash
		}
	}
	return refs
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

// holdDeleted keeps serving approved notes whose file an assistant deleted. While files are
// unread, no note counts as deleted, since it may have moved to one of them.
func (s *survey) holdDeleted() error {
	for id, f := range s.known {
		if _, present := s.next[id]; present {
			continue
		}
		if s.unread > 0 {
			s.next[id] = f
			continue
		}
		if f.Status != note.Approved {
			continue
		}
		if f.Hash != "" {
			author, err := s.authors.changed(f.Path)
			if err != nil {
				return err
			}
			if author == nil {
				continue
			}
			f.Hash, f.Stamp = "", ""
			f.author, f.pending = author, &note.Patch{Retire: new("an assistant deleted its file")}
		}
		s.next[id] = f
	}
	return nil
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
