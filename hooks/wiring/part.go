package wiring

import "strings"

// A part is something ecc keeps in a file that others may write too. Both
// methods take and return the file's text, "" standing for no file, and change
// nothing when there is nothing to do. An error says why the file must be left alone.
type part interface {
	add(text string) (string, error)
	remove(text string) (string, error)
}

// newline returns the line ending that text uses.
func newline(text string) string {
	if strings.Contains(text, "\r\n") {
		return "\r\n"
	}
	return "\n"
}

// appendLines adds a paragraph to text. A file that ended without a line break
// still does, which lets cutLines restore it exactly.
func appendLines(text, lines string) string {
	nl := newline(text)
	lines = strings.ReplaceAll(lines, "\n", nl)
	switch {
	case text == "":
		return lines + nl
	case strings.HasSuffix(text, "\n"):
		return text + nl + lines + nl
	default:
		return text + nl + nl + lines
	}
}

// cutLines joins the text before and after a paragraph that appendLines added.
// tail starts at the paragraph's last line break.
func cutLines(head, tail string) string {
	if strings.HasSuffix(trimNewline(head), "\n") { // the blank line before it
		head = trimNewline(head)
	}
	if tail == "" {
		return trimNewline(head)
	}
	return head + strings.TrimPrefix(strings.TrimPrefix(tail, "\r"), "\n")
}

func trimNewline(text string) string {
	return strings.TrimSuffix(strings.TrimSuffix(text, "\n"), "\r")
}

// An optional part is added only when it is needed, and always removed.
type optional struct {
	part
	needed bool
}

func (o optional) add(text string) (string, error) {
	if !o.needed {
		return text, nil
	}
	return o.part.add(text)
}

const byteOrderMark = "\uFEFF"

// edit applies a part's add or remove to a whole file, keeping its byte order mark.
func edit(text string, change func(string) (string, error)) (string, error) {
	body, marked := strings.CutPrefix(text, byteOrderMark)
	changed, err := change(body)
	switch {
	case err != nil || changed == body:
		return text, err
	case marked && changed != "":
		return byteOrderMark + changed, nil
	default:
		return changed, nil
	}
}

// isIn reports whether a file's text holds the target's part.
func (t target) isIn(text string) bool {
	without, err := edit(text, t.remove)
	return err == nil && without != text
}
