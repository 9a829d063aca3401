package notefile

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"

	"ecc/core/note"
)

// Format returns a new file for a clean note.
//
// The file has no revision or time of last change: two branches would both alter that line,
// and Git could not merge edits that otherwise do not touch.
func Format(n note.Note) ([]byte, error) {
	front, err := frontMatter(n).lines()
	if err != nil {
		return nil, err
	}
	lines := slices.Concat([]string{"---"}, front, []string{"---", "", "# " + n.Summary, ""})
	if n.Detail != "" {
		lines = append(lines, detailLines(n.Detail+"\n")...)
	}
	return []byte(strings.Join(lines, "\n")), nil
}

// detailLines returns a detail as a file holds it.
func detailLines(detail string) []string {
	lines := strings.Split(detail, "\n")
	for i, line := range lines {
		// A note may quote a merge marker. Markdown hides the backslash, and Parse removes it.
		if isMergeMarker(strings.TrimLeft(line, `\`)) {
			lines[i] = `\` + line
		}
	}
	return lines
}

// frontMatter returns a note's entries, in the order that ecc writes them.
func frontMatter(n note.Note) mapping {
	var front mapping
	front.add("status", text(n.Status))
	front.add("archive_reason", text(n.ArchiveReason))
	front.add("id", text(n.ID))
	front.add("type", text(n.Type))
	front.add("created", &yaml.Node{Kind: yaml.ScalarNode, Value: n.Time.String()})
	front.add("approved_by", text(n.ApprovedBy))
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
	return front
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

// lines returns the entries as YAML.
func (m mapping) lines() ([]string, error) {
	if len(m) == 0 {
		return nil, nil
	}
	var out strings.Builder
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	if err := encoder.Encode(&yaml.Node{Kind: yaml.MappingNode, Content: m}); err != nil {
		return nil, fmt.Errorf("write front matter: %w", err)
	}
	return strings.Split(strings.TrimSuffix(out.String(), "\n"), "\n"), nil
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
