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

	"ecc/internal/project"
)

// maxMarkdownBytes is far above any note. A larger file is a manual or a dump.
const maxMarkdownBytes = 1 << 20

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
		return im.markdownFile(file, project.Checkout{Dir: filepath.Dir(top)}.Relative(file))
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

func (im *Importer) markdownFile(file, name string) error {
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
	page.detail = paragraphs(page.detail, "Imported from "+name)
	return im.propose(page.record)
}
