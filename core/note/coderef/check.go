package coderef

import (
	"fmt"
	"strings"
)

// A State is what has become of a reference.
type State string

// The states of a reference.
const (
	Fresh   State = ""
	Changed State = "changed"
	Gone    State = "gone"
)

// symbolPrefix tells a symbol's hash from that of a whole file, which has none.
const symbolPrefix = "symbol-"

// Hash returns the present hash of what ref names, or "" if its file cannot be read. That is the whole
// file's if the symbol is not found, or the lines are not there or could be taken for others.
//
// If ref already has the hash of some lines, they are looked for, since their numbers may be out of date.
func (t *Tree) Hash(ref Ref) string {
	f := t.source(ref.File())
	first, last, isNumbered := lineNumbers(ref.place())
	if ref.place() == "" || f.text == "" {
		return f.hash
	}
	if !isNumbered {
		if found := definitions(ref.File(), f.lines(), ref.Symbol()); len(found) > 0 {
			return symbolPrefix + hashLines(f.lines(), found...)
		}
		return f.hash
	}
	e, found := numbered(f.lines(), first, last)
	if moved, _, located := t.locate(ref); located {
		e, found = moved, true
	}
	if !found {
		return f.hash
	}
	if s := spanOf(f.lines(), e); len(s.copies(f, e.start)) == 1 {
		return s.String()
	}
	return f.hash
}

// Check compares ref with its file. A reference with no hash can be gone, but not changed.
func (t *Tree) Check(ref Ref) State {
	if isURL(ref.Path) {
		return Fresh
	}
	f := t.source(ref.File())
	switch {
	case f.hash == "":
		return Gone
	case ref.Hash == "", ref.Hash == f.hash:
		return Fresh
	case strings.HasPrefix(ref.Hash, symbolPrefix) && !f.isTooLong:
		now := t.Hash(ref)
		if now == ref.Hash {
			return Fresh
		}
		if now == f.hash {
			return Gone
		}
	}
	if _, isSame, _ := t.locate(ref); isSame {
		return Fresh
	}
	return Changed
}

// Lines returns ref's path with the numbers that its lines have today. Any other path is returned as it is.
func (t *Tree) Lines(ref Ref) string {
	first, last, _ := lineNumbers(ref.place())
	e, _, found := t.locate(ref)
	switch {
	case !found, e.start+1 == first && (last == 0 || last == e.end):
		return ref.Path
	case last == 0:
		return fmt.Sprintf("%s:%d", ref.File(), e.start+1)
	}
	return fmt.Sprintf("%s:%d-%d", ref.File(), e.start+1, e.end)
}

// locate finds the lines that ref has the hash of, and reports whether they are unchanged.
func (t *Tree) locate(ref Ref) (e extent, isSame, found bool) {
	s, isSpan := parseSpan(ref.Hash)
	first, last, isNumbered := lineNumbers(ref.place())
	if !isSpan || !isNumbered {
		return e, false, false
	}
	f := t.source(ref.File())
	copies := s.copies(f, first-1)
	if isSame = len(copies) > 0; isSame {
		e, found = copies[0], true
	} else {
		e, found = s.edited(f, first-1)
	}
	if found && last == 0 { // The block may have grown at its end.
		e.end = blockEnd(f.lines(), e.start)
		isSame = isSame && e.end-e.start == s.length
	}
	return e, isSame, found
}
