package importer

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/adrg/frontmatter"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	markdown "github.com/yuin/goldmark/text"
	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"ecc/internal/date"
	"ecc/internal/text"
)

// A page is a Markdown file read as a record.
type page struct {
	record
	retired string // Its status, if that says it no longer holds.
}

var retiredStatuses = []string{"superseded", "superceded", "deprecated", "rejected", "archived", "retired", "withdrawn", "obsolete"}

// folderTypes give a type to the notes that name none, by the folder they are in.
var folderTypes = map[string]string{
	"adr": "decision", "adrs": "decision", "decisions": "decision", "rules": "rule", "skills": "workflow",
}

// readPage reads the file that is known in its folder by name.
func readPage(file, name string) (page, error) {
	content, err := os.ReadFile(file)
	if err != nil {
		return page{}, err
	}
	decoded, _, err := transform.String(unicode.BOMOverride(encoding.UTF8Validator), string(content))
	if err != nil {
		return page{}, errors.New("the text is not UTF-8 (save the file as UTF-8)")
	}
	decoded = strings.ReplaceAll(text.Printable(decoded), "\u00a0", " ") // Markdown takes no-break spaces for letters.
	var front map[string]yaml.Node
	body, err := frontmatter.Parse(strings.NewReader(decoded), &front, frontmatter.NewFormat("---", "---", yaml.Unmarshal))
	if err != nil {
		return page{}, fmt.Errorf("broken front matter: %w", err)
	}
	title, detail, fields := outline(body)
	var p page
	for key, value := range front {
		key = strings.ToLower(key)
		fields[key] = strings.TrimSpace(value.Value)
		for _, item := range value.Content {
			fields[key] += item.Value + ","
		}
	}
	p.id, p.detail = name, detail
	if p.summary = cmp.Or(title, fields["title"], fields["summary"], fields["description"], fields["name"]); p.summary == "" {
		p.summary, p.detail = headline(detail)
	}
	p.summary = withoutNumber(p.summary)
	p.tags = strings.FieldsFunc(fields["tags"], func(r rune) bool { return r == ',' || r == ';' })
	p.classify(fields, strings.Split(strings.ToLower(path.Dir(name)), "/"))
	if typed := cmp.Or(fields["date"], fields["created"], fields["valid_from"]); typed != "" {
		p.time, err = date.Parse(typed)
	}
	return p, err
}

// withoutNumber drops a record's number, as in "2. Use Postgres" or "ADR-7: Use Postgres".
func withoutNumber(title string) string {
	return regexp.MustCompile(`(?i)^(adr[- ]?\d+\s*[.:–-]?|\d{1,4}\.)\s+`).ReplaceAllString(title, "")
}

func (p *page) classify(fields map[string]string, folders []string) {
	status := strings.ToLower(cmp.Or(fields["status"], fields["lifecycle"]))
	if i := slices.IndexFunc(retiredStatuses, func(word string) bool { return strings.HasPrefix(status, word) }); i >= 0 {
		p.retired = retiredStatuses[i]
	} else if fields["superseded_by"] != "" {
		p.retired = "superseded"
	} else if slices.Contains(folders[1:], "archive") {
		p.retired = "archived"
	}
	p.noteType = "fact"
	for _, folder := range folders {
		p.noteType = cmp.Or(folderTypes[folder], p.noteType)
	}
	if fields["decision"]+fields["decision outcome"] != "" {
		p.noteType = "decision"
	}
	p.noteType = cmp.Or(fields["type"], p.noteType)
}

// outline returns a page's opening heading, the text after it, and what decision
// records say by a section ("## Status") or a line near the top ("Date: …").
func outline(body []byte) (title, detail string, fields map[string]string) {
	fields, detail = map[string]string{}, string(body)
	document := goldmark.DefaultParser().Parse(markdown.NewReader(body))
	section := ""
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // The walker returns no error.
		if !entering || node.Type() != ast.TypeBlock || node.Lines().Len() == 0 || node.IsRaw() {
			return ast.WalkContinue, nil
		}
		words := strings.TrimSpace(string(node.Lines().Value(body)))
		switch heading, isHeading := node.(*ast.Heading); {
		case isHeading && title == "" && len(fields) == 0 && (node == document.FirstChild() || heading.Level == 1):
			title = words
			_, detail, _ = strings.Cut(string(body[node.Lines().At(0).Start:]), "\n")
			detail = strings.TrimLeft(detail, "=") // An underlined heading.
			if node != document.FirstChild() {
				detail = string(body)
			}
		case isHeading:
			section = strings.ToLower(words)
		case slices.Contains([]string{"status", "date", "decision", "decision outcome"}, section):
			fields[section] = cmp.Or(fields[section], strings.Trim(words, "*_ "))
		case section == "":
			for line := range strings.Lines(words) {
				key, value, _ := strings.Cut(strings.ReplaceAll(line, "*", ""), ":")
				if key = strings.ToLower(strings.TrimSpace(key)); key == "status" || key == "date" {
					fields[key] = strings.TrimSpace(value)
				}
			}
		}
		return ast.WalkSkipChildren, nil
	})
	return title, strings.TrimSpace(detail), fields
}
