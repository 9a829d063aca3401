package importer

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"ecc/hooks/instructions"
	"ecc/internal/project"
)

// maxMarkdownBytes is far above any note. A larger file is a manual or a dump.
const maxMarkdownBytes = 1 << 20

// memoryTag marks the notes that are not told to an assistant which loads their words by itself.
const memoryTag = "memory"

// guides are the files that describe a folder of notes and are not notes themselves.
var guides = []string{"readme", "index", "memory", "help", "changelog"}

// unsettled are the folders in which note tools keep what nobody has accepted.
var unsettled = []string{"quarantine", "inbox", "traces", "node_modules"}

// Markdown proposes a note for each Markdown file at or under a path. A record
// that is superseded, rejected or archived becomes an event instead.
func (im *Importer) Markdown(dir string) (Result, error) {
	result := Result{Path: dir, Format: "markdown"}
	im.result = &result
	checkout := project.Checkout{Dir: im.root}
	ignore, err := project.LoadIgnore(checkout)
	if err != nil {
		return result, err
	}
	top, err := filepath.Abs(dir)
	if err == nil {
		top, err = filepath.EvalSymlinks(top)
	}
	if err != nil {
		return result, err
	}
	found := false
	err = filepath.WalkDir(top, func(file string, entry fs.DirEntry, err error) error {
		switch name := strings.ToLower(filepath.Base(file)); {
		case err != nil:
			return err
		case entry.IsDir() && file != top && (name == ".git" || slices.Contains(unsettled, name)):
			return filepath.SkipDir
		case !entry.Type().IsRegular() || !slices.Contains([]string{".md", ".markdown", ".mdc"}, path.Ext(name)):
			return nil
		case file != top && isGuide(name), ignore.Matches(checkout.Relative(file)):
			found = true
			result.Skipped++
			return nil
		}
		found = true
		return im.markdownFile(file, source{
			name:           project.Checkout{Dir: filepath.Dir(top)}.Relative(file),
			isInstructions: instructions.IsInstructions(filepath.ToSlash(file)),
		})
	})
	if err == nil && !found {
		err = errors.New("there is no Markdown file there")
	}
	err = errors.Join(err, im.flush())
	return result, err
}

func isGuide(name string) bool {
	name = strings.TrimSuffix(name, path.Ext(name))
	return slices.Contains(guides, name) || strings.TrimLeft(strings.TrimPrefix(name, "adr"), "0123456789-_") == "template"
}

// A source is what is known of a Markdown file before it is read.
type source struct {
	name           string // As the notes will cite it.
	folder         string // The part of the project that it is about, if not all.
	assistant      string // Who wrote it, if that is known.
	isInstructions bool   // It may hold many rules, and is edited as time goes by.
}

func (im *Importer) markdownFile(file string, s source) error {
	name := s.name
	info, err := os.Stat(file)
	if err == nil && info.Size() > maxMarkdownBytes {
		err = fmt.Errorf("it is over %d bytes (split it into notes)", maxMarkdownBytes)
	}
	var page page
	if err == nil {
		page, err = readPage(file, name)
	}
	if err != nil {
		im.unreadable(name, err)
		return im.ctx.Err()
	}
	if page.time.IsZero() {
		page.time = info.ModTime()
	}
	if page.summary+page.detail == "" {
		im.result.Skipped++
		return nil
	}
	if page.retired != "" {
		page.summary = "(" + page.retired + ") " + page.summary
		return im.archive(page.record)
	}
	page.assistant = s.assistant
	for _, r := range page.records(s) {
		r.detail = paragraphs(r.detail, "Imported from "+name)
		if err := im.propose(r); err != nil {
			return err
		}
	}
	return nil
}

// records returns a page as one note or, if it is a file of instructions, as one for each rule or section.
func (p page) records(s source) (records []record) {
	if !s.isInstructions {
		return []record{p.record}
	}
	p.isUndated = true
	p.tags = append(p.tags, memoryTag)
	// An assistant's memory has a file for each thing that it remembers, and an index of them.
	if s.assistant != "" && p.fields["description"] != "" {
		p.summary, p.detail = p.fields["description"], strings.TrimSpace(p.body)
		return []record{p.record}
	}
	for _, piece := range split(withoutPrivate(p.body), p.noteType == "rule" || strings.HasSuffix(s.name, "rules")) {
		r := p.record
		r.noteType, r.summary, r.detail = piece.noteType, piece.summary(scopeOf(s.folder, p.fields)), piece.detail()
		records = append(records, r)
	}
	return records
}
