package importer

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	tables "github.com/yuin/goldmark/extension/ast"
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
	retired string            // Its status, if that says it no longer holds.
	body    string            // All below the front matter.
	fields  map[string]string // By their names in lower case.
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
	lines := strings.Split(decoded, "\n")
	opening, closing := text.FrontMatter(lines)
	if closing > 0 {
		if err := unmarshalFront([]byte(strings.Join(lines[opening+1:closing], "\n")), &front); err != nil {
			return page{}, fmt.Errorf("broken front matter: %w", err)
		}
	}
	body := []byte(strings.Join(lines[closing+1:], "\n"))
	title, detail, fields := outline(body)
	p := page{body: string(body), fields: fields}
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

// bareLine is a line of front matter whose value assistants write without quotes, whatever YAML would make of it.
var bareLine = pattern(`(?mi)^(globs|paths|applyTo|description|name):[ \t]*\S.*$|^[ \t]*- +\*.*$`)

// unmarshalFront reads YAML, and failing that takes the bare values, such as "globs: **/*", for text.
func unmarshalFront(front []byte, into any) error {
	if yaml.Unmarshal(front, into) == nil {
		return nil
	}
	quoted := bareLine().ReplaceAllStringFunc(string(front), func(line string) string {
		end := strings.IndexAny(line, ":-") + 1
		value := strings.TrimSpace(line[end:])
		if value == "" || value == "[" || value[0] == '|' || value[0] == '>' {
			return line // The text is in the lines below.
		}
		return line[:end] + " " + strconv.Quote(strings.ReplaceAll(strings.Trim(value, `"'[]`), `", "`, ", "))
	})
	return yaml.Unmarshal([]byte(quoted), into)
}

// withoutNumber drops a record's number, as in "2. Use Postgres" or "ADR-7: Use Postgres".
func withoutNumber(title string) string {
	return regexp.MustCompile(`(?i)^(adr[- ]?\d+\s*[.:–-]?|\d{1,4}\.)\s+`).ReplaceAllString(title, "")
}

// retiredBy returns the word with which a status says that a record no longer holds, or "".
func retiredBy(status string) string {
	status = strings.TrimLeftFunc(strings.ToLower(status), func(r rune) bool { return r < 'a' || r > 'z' }) // A sign or markup may come first.
	for _, word := range retiredStatuses {
		if strings.HasPrefix(status, word) {
			return word
		}
	}
	return ""
}

func (p *page) classify(fields map[string]string, folders []string) {
	if word := retiredBy(cmp.Or(fields["status"], fields["lifecycle"])); word != "" {
		p.retired = word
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
// records say by a section ("## Status"), or by a line ("Date: …") or a table near the top.
func outline(body []byte) (title, detail string, fields map[string]string) {
	fields, detail = map[string]string{}, string(body)
	document := parseMarkdown(body)
	section := ""
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // The walker returns no error.
		if entering && node.Kind() == tables.KindTable {
			if section == "" || slices.Contains(tableSections, section) {
				readTable(node, body, fields)
			}
			return ast.WalkSkipChildren, nil
		}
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
