package notefile_test

import (
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"ecc/core/note"
	"ecc/core/note/coderef"
	"ecc/core/note/notefile"
	"ecc/core/store"
)

const clean = `---
status: approved
id: n1
type: decision
created: 2025-03-25T00:00:00Z
tags: [build, café]
refs:
  - {path: src/a.go}
depends_on: [n2, n3]
---

# Use pnpm

It is faster.

It saves disk.
`

func mustParse(t *testing.T, text string) note.Note {
	t.Helper()
	n, err := notefile.Parse("a.md", []byte(text))
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return n
}

func TestCleanFileIsWrittenBackUnchanged(t *testing.T) {
	if got, err := notefile.Format(mustParse(t, clean)); string(got) != clean || err != nil {
		t.Errorf("got %v\n%s", err, got)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	with := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	forms := map[string]string{
		"CRLF":             with("\n", "\r\n"),
		"CR":               with("\n", "\r"),
		"BOM":              "\ufeff" + clean,
		"UTF-16":           utf16,
		"blank lines":      "\n\n" + clean + "\n\n",
		"no final newline": strings.TrimSpace(clean),
		"padded fences":    with("---\n", "---  \n"),
		"tags as a string": with("[build, café]", "build, café"),
		"tags as a block":  with(" [build, café]", "\n  - '#build'\n  - café"),
		"hashtags":         with("[build, café]", "#build #café"),
		"letter case":      with("type: decision", "Type: DECISION", "status: approved", "STATUS: Approved", "build", "Build", "depends_on", "Depends-On"),
		"aliases":          with("decision", "ADR", "depends_on: [n2, n3]", "needs: n3, n2"),
		"bare ref":         with("\n  - {path: src/a.go}", ` .\src\a.go`),
		"underlined":       with("# Use pnpm", "Use pnpm\n========"),
		"title key":        with("id: n1", "id: n1\ntitle: Use pnpm", "# Use pnpm\n", ""),
		"other keys":       with("id: n1", "id: n1 # mine\nauthor: someone\nreason:"),
	}
	for _, date := range []string{
		"2025-03-25", "2025/03/25", "2025-3-25", "25/03/2025", "3/25/2025", "25.03.2025", "25-03-2025", "25 March 2025", "Mar 25, 2025",
		"25-Mar-2025", "25th March 2025", "March 25th, 2025", "20250325", "2025-03-25 00:00", "2025-03-25T02:00:00+02:00", `"2025-03-25"`,
	} {
		forms[date] = with("2025-03-25T00:00:00Z", date)
	}
	want := mustParse(t, clean)
	for name, text := range forms {
		if got, err := notefile.Parse("a.md", []byte(text)); err != nil || !note.Same(got, want) {
			t.Errorf("%s: %v\n got %+v\nwant %+v", name, err, got, want)
		}
	}
}

func TestCommentsAreNeitherSummaryNorTags(t *testing.T) {
	n := mustParse(t, "---\ntags: # none yet\n---\n<!-- markdownlint-disable\n  MD013 -->\n\n# Use pnpm\n\nIt is faster.\n")
	if n.Summary != "Use pnpm" || n.Detail != "<!-- markdownlint-disable\n  MD013 -->\n\nIt is faster." || len(n.Tags) > 0 {
		t.Errorf("got %+v", n)
	}
}

func TestFaultsNameTheLine(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{"It is faster.", "<<<<<<< HEAD\nx\n=======\ny\n>>>>>>> main", "a.md:14: merge marker"},
		{"type: decision", "type: a: b", "a.md:4: broken front matter"},
		{"type: decision", "type: decisiom", "a.md:4: type: unknown type \"decisiom\" (did you mean decision?)"},
		{"type: decision", "ID: n4", "a.md:4: id is already given on line 3"},
		{"2025-03-25T00:00:00Z", "01/02/2025", "a.md:5: created: \"01/02/2025\" could have the day or the month first"},
		{"2025-03-25T00:00:00Z", "soon", "a.md:5: created: \"soon\" is not a date"},
		{"café", "caf\xe9", "a.md:6: the text is not UTF-8"},
		{"src/a.go", "../../a.go", "a.md:7: refs: \"../../a.go\" is not a file in the project"},
		{"n3]\n---", "n3]", "a.md:1: the front matter is never closed"},
		{"id: n1", "id: ../n1", "a.md:3: id:"},
		{"---\nstatus", "---\n---\nstatus", "a.md:3: this looks like front matter"},
		{clean, " \n", "a.md:1: there is no text"},
	} {
		_, err := notefile.Parse("a.md", []byte(strings.Replace(clean, c.old, c.new, 1)))
		if err == nil || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("with %q: got %v, want %s", c.new, err, c.want)
		}
	}
}

func roundTrip(t *testing.T, n note.Note) {
	t.Helper()
	file, err := notefile.Format(n)
	if err != nil {
		t.Fatal(err)
	}
	if got := mustParse(t, string(file)); !note.Same(got, n) {
		t.Fatalf("\n got %#v\nwant %#v\n%s", got, n, file)
	}
}

func TestRoundTrip(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{
		"word", " ", "\n", "\n\n", "\r\n", "\t", "---", "...", "#", "# ", ":", ": ", ",", "'", `"`, `\`, "[", "]", "{", "null", "true", "007", "1e3",
		"<<<<<<< ", ">>>>>>> ", "=======", "```", "缓存", "é", "🙂", "\x1b[0m", "\u2028", "\ufeff", "&a", "*a", "!", "- ", "2025-01-02",
	}
	text := func() string {
		var b strings.Builder
		for range random.IntN(8) {
			b.WriteString(pieces[random.IntN(len(pieces))])
		}
		return b.String()
	}
	for range 3000 {
		n, err := note.Clean(note.Note{
			ID: "007", Type: "rule", Status: note.Retired, Summary: text() + "x", Detail: text() + text(), Reason: text(), ArchiveReason: text(),
			Assistant: text(), Session: text(), Tags: []string{text(), text()}, Events: []string{text()},
			Time:  store.Time(random.Int64N(4e12)),
			Refs:  []coderef.Ref{{Path: "src/a" + text() + "z", Hash: text()}},
			Links: []note.Link{{Edge: "needs", To: "1e3"}, {Edge: "builds-on", To: "null"}, {Edge: "needs", To: "a"}},
		})
		if err != nil {
			t.Fatal(err)
		}
		roundTrip(t, n)
	}
}

// FuzzParse checks that any bytes give a fault with a line, or a note that survives being written.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{clean, "# Heading\n\ntext", "---\ntags: a, b\ndate: 3 May 2024\nx: &a [*a]\n---\nbare\n\\<<<<<<< x"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		n, err := notefile.Parse("a.md", data)
		if fault := new(notefile.Fault); err == nil {
			roundTrip(t, n)
		} else if !errors.As(err, &fault) || fault.Line < 1 {
			t.Fatalf("an error without a line: %v", err)
		}
	})
}

func TestFolderStaysInsideItsBase(t *testing.T) {
	base, outside := t.TempDir(), t.TempDir()
	folder := notefile.Folder{Base: base, Dir: "ecc/memory"}
	if err := errors.Join(
		folder.Write("sub/a.md", []byte("# a")),
		os.WriteFile(filepath.Join(outside, "b.md"), []byte("# b"), 0o600),
		os.Symlink(filepath.Join(outside, "b.md"), filepath.Join(base, "ecc/memory/b.md")),
		os.Symlink(outside, filepath.Join(base, "ecc/memory/archive")),
	); err != nil {
		t.Fatal(err)
	}
	if entries, err := folder.List(); err != nil || len(entries) != 2 || entries[0].Path != "b.md" || entries[1].Path != "sub/a.md" {
		t.Errorf("List = %v, %v", entries, err)
	}
	for _, name := range []string{"b.md", "archive/b.md", "../memory/sub/a.md"} {
		if data, err := folder.Read(name); err == nil {
			t.Errorf("read %q through %s", data, name)
		}
	}
	if folder.Write("archive/c.md", nil) == nil || folder.Remove("archive/b.md") == nil {
		t.Error("wrote through a link")
	}
	if files, _ := os.ReadDir(outside); len(files) != 1 {
		t.Errorf("the folder outside now holds %v", files)
	}
}
