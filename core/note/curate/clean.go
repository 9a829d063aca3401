package curate

import (
	"cmp"
	"slices"
	"strings"

	"ecc/core/note"
	"ecc/core/note/coderef"
)

// clean returns n in its stored form, with no path of this machine and every reference hashed.
func (ed *editor) clean(n note.Note) (note.Note, error) {
	for _, field := range []*string{&n.Summary, &n.Detail, &n.Reason, &n.ArchiveReason, &n.Session} {
		*field = ed.shorten(*field)
	}
	n, err := note.Clean(n, ed.roots...)
	for i, ref := range n.Refs {
		if err == nil && ref.Hash == "" && ed.tree != nil && !n.Personal {
			n.Refs[i].Hash = ed.tree.Hash(ref)
		}
	}
	return n, err
}

// cleanEdit is clean for an edit of before. It leaves the texts alone that the edit does not set, which may be a person's own.
func (ed *editor) cleanEdit(before, edited note.Note) (note.Note, error) {
	after, err := ed.clean(edited)
	if err != nil {
		return after, err
	}
	for _, field := range []struct {
		was, is string
		cleaned *string
	}{
		{before.Summary, edited.Summary, &after.Summary},
		{before.Detail, edited.Detail, &after.Detail},
		{before.Reason, edited.Reason, &after.Reason},
		{before.Session, edited.Session, &after.Session},
	} {
		if field.was == field.is {
			*field.cleaned = field.was
		}
	}
	for i, ref := range after.Refs {
		// A file that is gone keeps its hash, by which it is checked if it comes back.
		if at := slices.IndexFunc(before.Refs, func(old coderef.Ref) bool { return old.Path == ref.Path }); at >= 0 {
			after.Refs[i].Hash = cmp.Or(ref.Hash, before.Refs[at].Hash)
		}
	}
	after.Detail = keepLines(before.Detail, after.Detail, ed.shorten)
	return after, nil
}

// keepLines undoes the shortening of paths in the lines that a detail already had.
func keepLines(before, after string, shorten func(string) string) string {
	typed := map[string]string{}
	for line := range strings.SplitSeq(before, "\n") {
		if short := shorten(line); short != line {
			typed[short] = line
		}
	}
	lines := strings.Split(after, "\n")
	for i, line := range lines {
		lines[i] = cmp.Or(typed[line], line)
	}
	return strings.Join(lines, "\n")
}
