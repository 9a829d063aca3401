// Package notefile is the Markdown form of a note: YAML front matter, a heading that is the
// summary, and the detail below it.
//
// Parse reads files as people save them, Format writes a new one, Edit changes one in place, and
// a Folder keeps them on disk. The package knows nothing of the database.
package notefile

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"ecc/core/note"
	plain "ecc/internal/text"
)

// A Fault says why a file cannot be read as a note.
type Fault struct {
	Path    string `json:"path"`
	Line    int    `json:"line"`
	Message string `json:"message"`
}

func (f *Fault) Error() string { return fmt.Sprintf("%s:%d: %s", f.Path, f.Line, f.Message) }

func faultf(line int, format string, args ...any) *Fault {
	return &Fault{Line: line, Message: fmt.Sprintf(format, args...)}
}

// Parse reads the note in data, which came from path. What the file does not say is left
// empty, except the type, which is "fact". Any error is a *Fault.
func Parse(path string, data []byte) (note.Note, error) {
	n, err := parse(data)
	if err == nil {
		return n, nil
	}
	fault := faultf(1, "%v", err)
	errors.As(err, &fault)
	fault.Path = path
	return note.Note{}, fault
}

func parse(data []byte) (note.Note, error) {
	d, err := read(data)
	if err != nil {
		return note.Note{}, err
	}
	return note.Clean(d.written)
}

// A document is a note's file, cut into its parts. Together they are all its lines.
type document struct {
	front   []string // Up to the line that closes the front matter, or nil if there is none.
	fence   []string // That line.
	above   []string // Blank lines and comments.
	heading []string // With its underline. It is empty if the front matter gives the summary.
	below   []string

	comments []string  // The lines of above that count as detail.
	written  note.Note // In the file's own words, with nothing redacted.
}

func read(data []byte) (d document, err error) {
	lines, err := decode(data)
	if err != nil {
		return d, err
	}
	if d.front, err = frontLines(lines); err != nil {
		return d, err
	}
	d.written.Type = "fact"
	if err := readFront(d.front, &d.written); err != nil {
		return d, err
	}
	body := lines
	if d.front != nil {
		d.fence, body = lines[len(d.front):][:1], lines[len(d.front)+1:]
	}
	rest := skipBlank(body)
	if len(rest) > 0 && isEntry(rest[0]) {
		return d, faultf(1+len(lines)-len(rest), "this looks like front matter (put it between two lines of ---)")
	}
	d.comments, rest = cutComments(rest)
	d.above, d.below = body[:len(body)-len(rest)], rest
	// A title in the front matter is the summary only when the text has no heading.
	if len(rest) > 0 && (d.written.Summary == "" || isHeading(rest[0])) {
		d.written.Summary, d.below = heading(rest)
		d.heading = rest[:len(rest)-len(d.below)]
	}
	detail := slices.Concat(d.comments, d.below)
	for i, line := range detail {
		if isMergeMarker(strings.TrimLeft(line, `\`)) {
			detail[i] = line[1:]
		}
	}
	d.written.Detail = strings.Join(skipBlank(detail), "\n")
	if d.written.Summary == "" {
		return d, faultf(len(d.front)+1, "there is no text (start the note with a heading, such as \"# Use pnpm\")")
	}
	return d, nil
}

// decode returns a file's lines, without their endings.
func decode(data []byte) ([]string, error) {
	text, read, err := transform.String(textunicode.BOMOverride(encoding.UTF8Validator), string(data))
	if err != nil {
		return nil, faultf(1+strings.Count(string(data[:read]), "\n"), "the text is not UTF-8 (save the file as UTF-8)")
	}
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n")
	for i, line := range lines {
		if isMergeMarker(line) {
			return nil, faultf(i+1, "merge marker (resolve the conflict, then run ecc sync)")
		}
		if strings.ContainsRune(line, 0) {
			return nil, faultf(i+1, "the text has a NUL character (save the file as UTF-8)")
		}
	}
	return lines, nil
}

// frontLines returns the lines before the one that closes the front matter, or nil if there is none.
func frontLines(lines []string) ([]string, error) {
	switch opening, closing := plain.FrontMatter(lines); {
	case opening < 0:
		return nil, nil
	case closing < 0:
		return nil, faultf(opening+1, "the front matter is never closed (end it with a line of ---)")
	default:
		return lines[:closing], nil
	}
}

// cutComments takes off the HTML comments that come before the heading, such as a linter's.
func cutComments(lines []string) (comments, rest []string) {
	for rest = lines; len(rest) > 0 && strings.HasPrefix(rest[0], "<!--"); {
		end := slices.IndexFunc(rest, func(line string) bool { return strings.Contains(line, "-->") })
		if end < 0 || !strings.HasSuffix(strings.TrimSpace(rest[end]), "-->") {
			break
		}
		comments, rest = append(comments, rest[:end+1]...), skipBlank(rest[end+1:])
	}
	return comments, rest
}

// heading takes the summary from the first line, whether it is marked with #, underlined or bare.
func heading(lines []string) (summary string, rest []string) {
	summary, rest = strings.TrimSpace(lines[0]), lines[1:]
	if isHeading(summary) {
		return strings.TrimSpace(strings.TrimLeft(summary, "#")), rest
	}
	if len(rest) > 0 && rest[0] != "" && strings.Trim(rest[0], "=- ") == "" {
		rest = rest[1:]
	}
	return summary, rest
}

func isHeading(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), "#") }

// isEntry reports whether a line that would become the summary starts with one of the keys that a note file opens with.
func isEntry(line string) bool {
	key, value, _ := strings.Cut(strings.ToLower(line), ":")
	return slices.Contains([]string{"id", "type", "status", "tags"}, key) && len(strings.Fields(value)) == 1
}

func isMergeMarker(line string) bool {
	return strings.HasPrefix(line, "<<<<<<<") || strings.HasPrefix(line, ">>>>>>>")
}

func skipBlank(lines []string) []string {
	for len(lines) > 0 && strings.TrimSpace(lines[0]) == "" {
		lines = lines[1:]
	}
	return lines
}
