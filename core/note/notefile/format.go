package notefile

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"

	"ecc/core/note"
)

// Format returns the file for a clean note. Keys in the front matter of previous, the file it
// takes the place of, are kept if they are not ecc's.
//
// The file has no revision or time of last change: two branches would both alter that line,
// and Git could not merge edits that otherwise do not touch.
func Format(n note.Note, previous []byte) ([]byte, error) {
	var front mapping
	front.add("status", text(n.Status))
	front.add("archive_reason", text(n.ArchiveReason))
	front.add("id", text(n.ID))
	front.add("type", text(n.Type))
	front.add("created", &yaml.Node{Kind: yaml.ScalarNode, Value: n.Time.String()})
	front.add("assistant", text(n.Assistant))
	front.add("session", text(n.Session))
	front.add("events", list(n.Events))
	front.add("reason", text(n.Reason))
	front.add("tags", list(n.Tags))
	front.add("refs", refs(n))
	for i, link := range n.Links {
		if i == 0 || n.Links[i-1].Edge != link.Edge {
			front.add(edgeKey(link.Edge), list(n.Targets(link.Edge)))
		}
	}
	front = append(front, foreign(previous)...)

	file := bytes.NewBufferString("---\n")
	encoder := yaml.NewEncoder(file)
	encoder.SetIndent(2)
	if err := encoder.Encode(&yaml.Node{Kind: yaml.MappingNode, Content: front}); err != nil {
		return nil, fmt.Errorf("write front matter: %w", err)
	}
	fmt.Fprintf(file, "---\n\n# %s\n", n.Summary)
	if n.Detail != "" {
		file.WriteByte('\n')
	}
	for line := range strings.Lines(n.Detail) {
		// A note may quote a merge marker. Markdown hides the backslash, and Parse removes it.
		if isMergeMarker(strings.TrimLeft(line, `\`)) {
			file.WriteByte('\\')
		}
		file.WriteString(strings.TrimSuffix(line, "\n") + "\n")
	}
	return file.Bytes(), nil
}

// Name returns a file name for a new note: its first words, then its id.
func Name(n note.Note) string {
	const maxSlug = 48
	var slug strings.Builder
	for word := range strings.FieldsFuncSeq(strings.ToLower(n.Summary), func(r rune) bool {
		// Systems disagree about accented file names, so a name is ASCII.
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r)
	}) {
		if slug.Len()+len(word) > maxSlug {
			break
		}
		slug.WriteString(word + "-")
	}
	if slug.Len() == 0 {
		slug.WriteString(n.Type + "-")
	}
	return slug.String() + n.ID + ".md"
}

// A mapping is YAML keys and values by turns.
type mapping []*yaml.Node

// add appends an entry unless its value is empty.
func (m *mapping) add(key string, value *yaml.Node) {
	if value.Value != "" || len(value.Content) > 0 {
		*m = append(*m, text(key), value)
	}
}

func text(value string) *yaml.Node {
	return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: value}
}

func list(values []string) *yaml.Node {
	node := &yaml.Node{Kind: yaml.SequenceNode, Style: yaml.FlowStyle}
	for _, value := range values {
		node.Content = append(node.Content, text(value))
	}
	return node
}

func refs(n note.Note) *yaml.Node {
	node := &yaml.Node{Kind: yaml.SequenceNode}
	for _, ref := range n.Refs {
		var fields mapping
		fields.add("path", text(ref.Path))
		fields.add("hash", text(ref.Hash))
		node.Content = append(node.Content, &yaml.Node{Kind: yaml.MappingNode, Style: yaml.FlowStyle, Content: fields})
	}
	return node
}

func edgeKey(edge string) string {
	if edge == note.Needs {
		return "depends_on"
	}
	return strings.ReplaceAll(edge, "-", "_")
}

// foreign returns the entries of a file's front matter that ecc does not read.
func foreign(file []byte) mapping {
	front, _, err := split(file)
	if err != nil {
		return nil
	}
	nodes, _ := entries(front) // Broken front matter has no entries to keep.
	var kept mapping
	for pair := range slices.Chunk(nodes, 2) {
		if reader(keyName(pair[0]), new(note.Note)) == nil {
			kept = append(kept, pair...)
		}
	}
	return kept
}
