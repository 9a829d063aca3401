package note

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"ecc/core/event/redact"
	"ecc/core/note/coderef"
)

// Limits on one note. They are far above real use, and keep a note's file under a megabyte.
const (
	maxSummary = 8 << 10
	maxDetail  = 128 << 10
	maxName    = 1 << 10 // A tag, path, id, assistant or session.
	maxTags    = 64
	maxRefs    = 128
	maxLinks   = 256
	maxEvents  = 128
)

// Clean returns the note in its stored form: aliases resolved, secrets redacted, control
// characters gone, the summary on one line and the lists without repeats. It refuses a note
// that is over a limit. Paths under roots become relative.
func Clean(n Note, roots ...string) (Note, error) {
	if err := checkSize(n); err != nil {
		return n, err
	}
	n = n.copy()
	var err error
	if n.Type, err = ParseType(n.Type); err != nil {
		return n, err
	}
	for _, field := range []*string{&n.Summary, &n.Reason, &n.ArchiveReason, &n.Assistant, &n.Session, &n.ApprovedBy} {
		*field = oneLine(*field)
	}
	if redact.IsBlank(n.Summary) {
		return n, errors.New("summary is empty (say in one sentence what should be remembered)")
	}
	n.Detail = trimLines(redact.Text(n.Detail))
	n.Time -= n.Time % 1000 // Files and JSON give times to the second.
	n.Tags = tidy(strings.Split(strings.Join(n.Tags, ","), ","), func(tag string) string { return strings.ToLower(strings.TrimLeft(oneLine(tag), "# ")) })
	n.Events = tidy(n.Events, oneLine)
	if n.Refs, err = cleanRefs(n.Refs, roots); err != nil {
		return n, err
	}
	if n.Links, err = cleanLinks(n.ID, n.Links); err != nil {
		return n, err
	}
	return n, checkSize(n) // Redacting and splitting can add to it.
}

// copy returns a note that shares no list with n.
func (n Note) copy() Note {
	c := n.Content()
	c.Seq, c.Revision, c.Reviewed, c.Filed = n.Seq, n.Revision, n.Reviewed, n.Filed
	return c
}

func checkSize(n Note) error {
	longest := max(len(n.Assistant), len(n.Session), len(n.ApprovedBy))
	for _, name := range slices.Concat(n.Tags, n.Events) {
		longest = max(longest, len(name))
	}
	for _, ref := range n.Refs {
		longest = max(longest, len(ref.Path), len(ref.Hash))
	}
	for _, limit := range []struct {
		field, unit, fix string
		size, most       int
	}{
		{"summary", "bytes", "move the rest to detail", len(n.Summary), maxSummary},
		{"detail", "bytes", "put long text in a file and give it in refs", len(n.Detail), maxDetail},
		{"reason", "bytes", "shorten it", max(len(n.Reason), len(n.ArchiveReason)), maxSummary},
		{"a tag, path or name", "bytes", "shorten it", longest, maxName},
		{"tags", "items", "keep the ones you would search by", len(n.Tags), maxTags},
		{"refs", "items", "refer to their folder", len(n.Refs), maxRefs},
		{"links", "items", "split the note", len(n.Links), maxLinks},
		{"events", "items", "keep the ones it rests on", len(n.Events), maxEvents},
	} {
		if limit.size > limit.most {
			return fmt.Errorf("%s has %d %s and the limit is %d (%s)", limit.field, limit.size, limit.unit, limit.most, limit.fix)
		}
	}
	return nil
}

func cleanRefs(refs []coderef.Ref, roots []string) ([]coderef.Ref, error) {
	var cleaned []coderef.Ref
	for _, ref := range refs {
		path, err := coderef.Relative(oneLine(ref.Path), roots...)
		if err != nil {
			return nil, fmt.Errorf("refs: %w", err)
		}
		if !slices.ContainsFunc(cleaned, func(r coderef.Ref) bool { return r.Path == path }) {
			cleaned = append(cleaned, coderef.Ref{Path: path, Hash: oneLine(ref.Hash)})
		}
	}
	return cleaned, nil
}

func cleanLinks(id string, links []Link) ([]Link, error) {
	for i, link := range links {
		edge, err := ParseEdge(link.Edge)
		if err != nil {
			return nil, err
		}
		links[i] = Link{Edge: edge, To: strings.TrimSpace(link.To)}
		if err := CheckID(links[i].To); err != nil {
			return nil, fmt.Errorf("%s: %w", edge, err)
		}
		if links[i].To == id {
			return nil, fmt.Errorf("%s: note %s cannot link to itself", edge, id)
		}
	}
	slices.SortFunc(links, func(a, b Link) int {
		return cmp.Or(rank(edges, a.Edge)-rank(edges, b.Edge), cmp.Compare(a.To, b.To))
	})
	return slices.Compact(links), nil
}

// CheckID refuses text that could not safely stand in a file name or a line of the brief.
func CheckID(id string) error {
	const maxID = 100
	odd := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_.", r)
	}
	if id == "" || len(id) > maxID || strings.ContainsFunc(id, odd) {
		return fmt.Errorf("%.40q is not a note's id (an id is letters, digits, '-', '_' and '.')", id)
	}
	return nil
}

// trimLines removes blank lines around text, and keeps the first line's indentation.
func trimLines(text string) string {
	text = strings.TrimRightFunc(text, unicode.IsSpace)
	blank := text[:len(text)-len(strings.TrimLeftFunc(text, unicode.IsSpace))]
	return text[strings.LastIndexByte(blank, '\n')+1:]
}

func oneLine(text string) string { return strings.Join(strings.Fields(redact.Text(text)), " ") }

// tidy cleans each item of a list, and drops those that are empty or repeated.
func tidy(list []string, clean func(string) string) []string {
	var kept []string
	for _, item := range list {
		if item = clean(item); item != "" && !slices.Contains(kept, item) {
			kept = append(kept, item)
		}
	}
	return kept
}
