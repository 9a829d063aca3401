package notefile

import (
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"ecc/core/note"
)

// editFront writes the entries in which two versions of the note differ, and leaves the other lines alone.
func (d *document) editFront(before, after note.Note) error {
	was, is := frontMatter(before), frontMatter(after)
	if len(d.heading) == 0 {
		was.add("title", text(before.Summary))
		is.add("title", text(after.Summary))
	}
	keys := is.keys()
	for _, key := range was.keys() {
		if !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
	}
	for i, key := range keys {
		value := is.value(key)
		if reflect.DeepEqual(was.value(key), value) {
			continue
		}
		if key == "tags" && value != nil {
			value = list(asTyped(after.Tags, d.written.Tags))
		}
		if err := d.setEntry(key, value, keys[:i]); err != nil {
			return err
		}
	}
	return nil
}

// asTyped gives tags the letter case that they have in the file.
func asTyped(tags, typed []string) []string {
	tags = slices.Clone(tags)
	for _, spelling := range typed {
		spelling = strings.TrimSpace(spelling)
		if i := slices.Index(tags, strings.ToLower(spelling)); i >= 0 {
			tags[i] = spelling
		}
	}
	return tags
}

// setEntry replaces the lines that give key, under any of its names, and keeps their comments.
// A nil value removes them. A new entry follows the last of the earlier keys that the file has.
func (d *document) setEntry(key string, value *yaml.Node, earlier []string) error {
	if d.front == nil {
		d.front, d.fence = []string{"---"}, []string{"---"}
		d.above = slices.Concat([]string{""}, d.above)
	}
	nodes, err := entries(d.front)
	if err != nil {
		return err
	}
	lines, end := slices.Clone(d.front), len(d.front)
	at := len(d.front) - len(skipBlank(d.front)) + 1
	name, indent, placed := key, "", false
	var comments []string
	for i := len(nodes) - 2; i >= 0; i -= 2 {
		start := nodes[i].Line - 1
		if start >= end {
			return errLayout // Entries share a line.
		}
		indent = strings.Repeat(" ", nodes[i].Column-1)
		own := withoutTrailingComments(lines[start:end], indent)
		end = start
		switch found := ownName(keyName(nodes[i])); {
		case found == key:
			comments = append(commentsIn(own, nodes[i], nodes[i+1]), comments...)
			lines = slices.Delete(lines, start, start+len(own))
			at, name, placed = start, nodes[i].Value, true
		case !placed && slices.Contains(earlier, found) && !hasKey(nodes, key):
			at, placed = start+len(own), true
		}
	}
	var entry []string
	if value != nil {
		if entry, err = (mapping{text(name), value}).lines(); err != nil {
			return err
		}
	}
	entry = append(comments, entry...)
	for i := range entry {
		entry[i] = indent + entry[i]
	}
	d.front = slices.Insert(lines, at, entry...)
	return nil
}

func hasKey(nodes []*yaml.Node, key string) bool {
	return slices.ContainsFunc(mapping(nodes).keys(), func(name string) bool { return ownName(keyName(text(name))) == key })
}

// withoutTrailingComments leaves out the blank lines and comments that stand before the next entry.
func withoutTrailingComments(lines []string, indent string) []string {
	for len(lines) > 1 {
		last := lines[len(lines)-1]
		if strings.TrimSpace(last) != "" && !strings.HasPrefix(last, indent+"#") {
			break
		}
		lines = lines[:len(lines)-1]
	}
	return lines
}

// commentsIn returns the comments that YAML found within an entry's lines.
func commentsIn(lines []string, key, value *yaml.Node) []string {
	var found []string
	for nodes := []*yaml.Node{key, value}; len(nodes) > 0; nodes = nodes[1:] {
		node := nodes[0]
		nodes = append(nodes, node.Content...)
		for comment := range strings.SplitSeq(node.HeadComment+"\n"+node.LineComment+"\n"+node.FootComment, "\n") {
			isWithin := slices.ContainsFunc(lines, func(line string) bool { return strings.Contains(line, comment) })
			if comment != "" && isWithin {
				found = append(found, comment)
			}
		}
	}
	if areTags := ownName(keyName(key)) == "tags" && value.Tag == "!!null" && hashtags(lines[0]).Value != ""; areTags {
		return nil
	}
	return found
}

// ownName returns the name under which ecc writes a key.
func ownName(key string) string {
	switch key {
	case "date", "time":
		return "created"
	case "tag":
		return "tags"
	case "summary":
		return "title"
	}
	if edge, err := note.ParseEdge(key); err == nil {
		return edgeKey(edge)
	}
	return key
}

func (m mapping) keys() []string {
	var keys []string
	for pair := range slices.Chunk(m, 2) {
		keys = append(keys, pair[0].Value)
	}
	return keys
}

// value returns nil for a key that the mapping lacks.
func (m mapping) value(key string) *yaml.Node {
	if i := slices.Index(m.keys(), key); i >= 0 {
		return m[2*i+1]
	}
	return nil
}
