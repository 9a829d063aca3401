package wiring

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/tailscale/hujson"

	"ecc/internal/text"
)

// blanks is JSON's white space.
const blanks = " \t\r\n"

// A document is JSON with comments. It is edited by splicing its text at the
// parser's offsets, so every byte outside an edit stays as its author left it.
type document struct {
	text string
	root hujson.Value
}

func parseDocument(text string) (*document, error) {
	d := &document{}
	if err := d.reset(text); err != nil {
		return nil, err
	}
	if d.root.Value.Kind() != '{' {
		return nil, fmt.Errorf("it is not a JSON object")
	}
	return d, nil
}

func (d *document) reset(text string) error {
	// The parser wants a line comment to end, even on the last line.
	root, err := hujson.Parse([]byte(text + "\n"))
	if err != nil {
		return fmt.Errorf("it does not parse as JSON: %s", strings.TrimPrefix(err.Error(), "hujson: "))
	}
	d.text, d.root = text, root
	return nil
}

// An item is one member of an object or one element of an array.
type item struct {
	key   string
	start int // offset of the key, or of the element
	value *hujson.Value
}

// items lists what v holds: nothing, if v is nil or a literal.
func items(v *hujson.Value) []item {
	if v == nil {
		return nil
	}
	var list []item
	switch c := v.Value.(type) {
	case *hujson.Object:
		for i := range c.Members {
			m := &c.Members[i]
			list = append(list, item{literal(&m.Name), m.Name.StartOffset, &m.Value})
		}
	case *hujson.Array:
		for i := range c.Elements {
			list = append(list, item{"", c.Elements[i].StartOffset, &c.Elements[i]})
		}
	}
	return list
}

// member follows keys down from v, or returns nil. Of duplicate keys the last
// wins, as it does in the assistants.
func member(v *hujson.Value, keys ...string) *hujson.Value {
	for _, key := range keys {
		var found *hujson.Value
		for _, it := range items(v) {
			if it.key == key {
				found = it.value
			}
		}
		v = found
	}
	return v
}

// literal returns the text of a string or number, and "" for anything else.
func literal(v *hujson.Value) string {
	if v != nil {
		if l, ok := v.Value.(hujson.Literal); ok {
			return l.String()
		}
	}
	return ""
}

// quote writes s as a JSON string, leaving a shell's < > & readable.
func quote(s string) string {
	quoted, _ := text.JSON(s) // a string always encodes
	return quoted
}

// ensure returns the container at keys, first creating what is missing on the
// way. empty is "{}" or "[]", the kind wanted.
func (d *document) ensure(keys []string, empty string) (*hujson.Value, error) {
	for i, key := range keys {
		want, name := "{}", "an object"
		if i == len(keys)-1 && empty == "[]" {
			want, name = empty, "a list"
		}
		switch v := member(&d.root, keys[:i+1]...); {
		case v == nil:
			if err := d.insert(member(&d.root, keys[:i]...), key, want); err != nil {
				return nil, err
			}
		case byte(v.Value.Kind()) != want[0]:
			return nil, fmt.Errorf("its %q is not %s", strings.Join(keys[:i+1], "."), name)
		}
	}
	return member(&d.root, keys...), nil
}

// insert appends value to parent, under key if parent is an object, in the
// layout of its neighbours. Like every edit, it invalidates earlier values.
func (d *document) insert(parent *hujson.Value, key, value string) error {
	siblings, closing := items(parent), parent.EndOffset-1
	at := len(strings.TrimRight(d.text[:closing], blanks)) // after any last comment
	nl, outer := newline(d.text), d.indentAt(parent.StartOffset)
	indent := outer + d.indentUnit()
	oneLine := len(items(&d.root)) > 0 && !strings.Contains(d.text[parent.StartOffset:closing], "\n") &&
		(len(siblings) > 0 || !strings.Contains(d.text[d.root.StartOffset:d.root.EndOffset], "\n"))
	if len(siblings) > 0 && strings.Contains(d.text[parent.StartOffset:siblings[0].start], "\n") {
		indent = d.indentAt(siblings[0].start)
	}

	added, colon := "", ":"
	if !oneLine {
		var b bytes.Buffer
		if err := json.Indent(&b, []byte(value), indent, d.indentUnit()); err != nil {
			return fmt.Errorf("lay out an entry: %w", err)
		}
		added, colon, value = nl+indent, ": ", strings.ReplaceAll(b.String(), "\n", nl)
	}
	if key != "" {
		added += quote(key) + colon
	}
	added += value

	head := d.text[:at]
	if len(siblings) == 0 {
		if !oneLine && !strings.Contains(d.text[at:closing], "\n") {
			added += nl + outer
		}
	} else if last := siblings[len(siblings)-1].value; d.commaAfter(last) >= 0 {
		added += ","
	} else {
		head = d.text[:last.EndOffset] + "," + d.text[last.EndOffset:at]
	}
	return d.reset(head + added + d.text[at:])
}

// cut removes parent's i-th item and one comma. Comments around it stay.
func (d *document) cut(parent *hujson.Value, i int) error {
	siblings := items(parent)
	it := siblings[i]
	head, tail := d.text[:it.start], d.text[it.value.EndOffset:]
	if comma := d.commaAfter(it.value); comma >= 0 {
		tail = d.text[it.value.EndOffset:comma] + d.text[comma+1:]
	} else if i > 0 {
		comma = d.commaAfter(siblings[i-1].value)
		head = d.text[:comma] + d.text[comma+1:it.start]
	}
	// The line break before the item may end a comment, so it stays unless another follows.
	rest, _, _ := strings.Cut(tail, "\n")
	if trimmed := strings.TrimRight(head, blanks); strings.Trim(rest, blanks) == "" || !strings.Contains(head[len(trimmed):], "\n") {
		head = trimmed
	}
	return d.reset(head + tail)
}

// replace puts text where v stands.
func (d *document) replace(v *hujson.Value, text string) error {
	return d.reset(d.text[:v.StartOffset] + text + d.text[v.EndOffset:])
}

// set gives an object's key a string as its value, unless it has that one.
func (d *document) set(object *hujson.Value, key, value string) error {
	switch v := member(object, key); {
	case v == nil:
		return d.insert(object, key, quote(value))
	case literal(v) != value:
		return d.replace(v, quote(value))
	}
	return nil
}

// cutBranch removes the item that a route of item numbers leads to, and each
// container on the way that this leaves without an item or a comment.
func (d *document) cutBranch(route []int) error {
	for depth := len(route) - 1; depth >= 0; depth-- {
		if err := d.cut(d.follow(route[:depth]), route[depth]); err != nil {
			return err
		}
		if v := d.follow(route[:depth]); strings.Trim(d.text[v.StartOffset+1:v.EndOffset-1], blanks) != "" {
			break
		}
	}
	return nil
}

func (d *document) follow(route []int) *hujson.Value {
	v := &d.root
	for _, i := range route {
		v = items(v)[i].value
	}
	return v
}

// route returns the item numbers that lead from the root to target.
func (d *document) route(target *hujson.Value) []int {
	var route []int
	for v := &d.root; v != target; {
		for i, it := range items(v) {
			if it.value.StartOffset <= target.StartOffset && target.EndOffset <= it.value.EndOffset {
				route, v = append(route, i), it.value
				break
			}
		}
	}
	return route
}

// commaAfter returns the offset of the comma that follows v, or -1.
func (d *document) commaAfter(v *hujson.Value) int {
	if at := v.EndOffset + len(v.AfterExtra); d.text[at] == ',' {
		return at
	}
	return -1
}

func (d *document) indentAt(offset int) string {
	line := d.text[strings.LastIndexByte(d.text[:offset], '\n')+1:]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

func (d *document) indentUnit() string {
	if top := items(&d.root); len(top) > 0 && d.indentAt(top[0].start) != "" {
		return d.indentAt(top[0].start)
	}
	return "  "
}
