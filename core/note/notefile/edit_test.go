package notefile_test

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"ecc/core/note"
	"ecc/core/note/notefile"
)

const byHand = `---
# Reviewed each spring.
Type:   Principle   # not a mere habit
Owner: {team: platform}
Tags:
  - Ops # on call
  # more to come
  - release
Date: 25 March 2025

Needs: n2
---
<!-- markdownlint-disable -->

## Ship  from main

Sign in with password=Tr0ub4dor-3x first.
<private>
Ask the night shift.
</private>

* Then   tag it.
`

func TestEditWritesOnlyWhatChanged(t *testing.T) {
	utf16 := func(s string) string {
		s, _ = unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(s)
		return s
	}
	savedAs := map[string]func(string) string{
		"plain":   func(s string) string { return s },
		"Windows": func(s string) string { return "\ufeff" + strings.ReplaceAll(s, "\n", "\r\n") },
		"UTF-16":  utf16,
	}
	for _, c := range []struct {
		name, file string
		change     func(*note.Note)
		old, new   string
	}{
		{"nothing", byHand, func(*note.Note) {}, "", ""},
		{
			"a tag", byHand, func(n *note.Note) { n.Tags = append(n.Tags, "git") },
			"Tags:\n  - Ops # on call\n  # more to come\n  - release\n", "# on call\n# more to come\nTags: [Ops, release, git]\n",
		},
		{"the type", byHand, func(n *note.Note) { n.Type = "workflow" }, "Type:   Principle   # not a mere habit\n", "# not a mere habit\nType: workflow\n"},
		{"a link", byHand, func(n *note.Note) { n.Links = nil }, "Needs: n2\n", ""},
		{"a reason", byHand, func(n *note.Note) { n.Reason = "one history" }, "2025\n", "2025\nreason: one history\n"},
		{"the summary", byHand, func(n *note.Note) { n.Summary = "Ship from trunk" }, "Ship  from main", "Ship from trunk"},
		{"a line", byHand, func(n *note.Note) { n.Detail = strings.Replace(n.Detail, "tag it", "sign it", 1) }, "tag it", "sign it"},
		{"a remark", byHand, func(n *note.Note) { n.Detail += "\n\nChecked." }, "tag it.\n", "tag it.\n\nChecked.\n"},
		{"no front matter", "Plain\n=====\ntext\n", func(n *note.Note) { n.Tags = []string{"a"} }, "Plain", "---\ntags: [a]\n---\n\nPlain"},
		{"a title", "---\ntitle: Old\n---\ntext\n", func(n *note.Note) { n.Summary = "New" }, "Old", "New"},
		{"hashtags", "---\ntags: #a #b\n---\n# T\n", func(n *note.Note) { n.Tags = []string{"b"} }, "#a #b", "[b]"},
		{"no detail", "# T\n\ntext\n", func(n *note.Note) { n.Detail = "" }, "\ntext\n", ""},
	} {
		for form, save := range savedAs {
			file := save(c.file)
			before, after := mustParse(t, file), mustParse(t, file)
			c.change(&after)
			got, err := notefile.Edit([]byte(file), before, after)
			if want := save(strings.Replace(c.file, c.old, c.new, 1)); string(got) != want || err != nil {
				t.Errorf("%s, %s: %v\n got %q\nwant %q", c.name, form, err, got, want)
			}
		}
	}
}

func TestEditRefusesToOverwriteWhatWasNotShown(t *testing.T) {
	for name, change := range map[string]func(*note.Note){
		"the whole detail": func(n *note.Note) { n.Detail = "Ask first." },
		"a secret's line":  func(n *note.Note) { n.Detail = strings.Replace(n.Detail, "Sign in", "Log in", 1) },
		"private lines":    func(n *note.Note) { n.Detail = strings.Replace(n.Detail, "[private]\n", "", 1) },
	} {
		after := mustParse(t, byHand)
		change(&after)
		if got, err := notefile.Edit([]byte(byHand), mustParse(t, byHand), after); err == nil || !strings.Contains(err.Error(), "did not show") {
			t.Errorf("%s: %v\n%s", name, err, got)
		}
	}
}

func TestAnEditedFileOfEccsIsAsIfWrittenAnew(t *testing.T) {
	after := mustParse(t, clean)
	after.Status, after.ArchiveReason, after.Reason = note.Retired, "no longer", "speed"
	after.Summary, after.Detail, after.Tags, after.Refs = "Use bun", "<<<<<<< quoted", nil, nil
	after.Links = []note.Link{{Edge: note.Replaces, To: "n0"}}
	want, _ := notefile.Format(after)
	if got, err := notefile.Edit([]byte(clean), mustParse(t, clean), after); string(got) != string(want) || err != nil {
		t.Errorf("%v\n got %s\nwant %s", err, got, want)
	}
}
