package notefile

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"ecc/core/note"
	"ecc/core/note/coderef"
	"ecc/core/store"
	"ecc/internal/date"
)

// entries returns the front matter as keys and values by turns.
func entries(front []string) ([]*yaml.Node, error) {
	if front == nil {
		return nil, nil
	}
	// Blank lines stand in for the opening, so that YAML's line numbers are the file's.
	inside := skipBlank(front)[1:]
	source := strings.Repeat("\n", len(front)-len(inside)) + strings.Join(inside, "\n")
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(source), &document); err != nil {
		line, cause := 1, strings.TrimPrefix(err.Error(), "yaml: ")
		if _, err := fmt.Sscanf(cause, "line %d:", &line); err == nil {
			_, cause, _ = strings.Cut(cause, ": ")
		}
		return nil, faultf(line, "broken front matter: %s", cause)
	}
	if len(document.Content) == 0 {
		return nil, nil
	}
	top := document.Content[0]
	if top.Kind != yaml.MappingNode {
		return nil, faultf(top.Line, "broken front matter: write it as lines of \"key: value\"")
	}
	return top.Content, nil
}

func readFront(front []string, n *note.Note) error {
	nodes, err := entries(front)
	if err != nil {
		return err
	}
	seen := map[string]int{}
	for pair := range slices.Chunk(nodes, 2) {
		key, value := keyName(pair[0]), pair[1]
		if first, again := seen[key]; again {
			return faultf(pair[0].Line, "%s is already given on line %d (keep one)", key, first)
		}
		seen[key] = pair[0].Line
		if (key == "tags" || key == "tag") && value.Tag == "!!null" && pair[0].Line <= len(front) {
			value = hashtags(front[pair[0].Line-1])
		}
		if read := reader(key, n); read != nil && value.Tag != "!!null" && (value.Kind != yaml.ScalarNode || value.Value != "") {
			if err := read(value); err != nil {
				return faultf(pair[0].Line, "%s: %v", key, err)
			}
		}
	}
	return nil
}

// hashtags reads the value of "tags: #auth #db", which YAML takes for a comment. "# none yet" is one.
func hashtags(line string) *yaml.Node {
	_, value, _ := strings.Cut(line, ":")
	if slices.ContainsFunc(strings.Fields(value), func(word string) bool { return word == "#" || word[0] != '#' }) {
		value = ""
	}
	return &yaml.Node{Kind: yaml.ScalarNode, Value: strings.ReplaceAll(value, "#", ",")}
}

// keyName makes "Depends On", "depends-on" and "depends_on" one key.
func keyName(key *yaml.Node) string {
	return strings.Join(strings.Fields(strings.ReplaceAll(strings.ToLower(key.Value), "-", " ")), "_")
}

// reader returns what stores the value of key in n, or nil for a key that is not ecc's.
func reader(key string, n *note.Note) func(*yaml.Node) error {
	asIs := func(text string) (string, error) { return text, nil }
	switch key {
	case "id":
		return into(&n.ID, func(id string) (string, error) { return id, note.CheckID(id) })
	case "type":
		return into(&n.Type, note.ParseType)
	case "status":
		return into(&n.Status, note.ParseStatus)
	case "title", "summary":
		return into(&n.Summary, asIs)
	case "reason":
		return into(&n.Reason, asIs)
	case "archive_reason":
		return into(&n.ArchiveReason, asIs)
	case "approved_by":
		return each(func(item *yaml.Node) error {
			n.ApprovedBy = strings.TrimPrefix(n.ApprovedBy+", "+strings.TrimSpace(item.Value), ", ")
			return nil
		})
	case "assistant":
		return into(&n.Assistant, asIs)
	case "session":
		return into(&n.Session, asIs)
	case "created", "date", "time":
		return into(&n.Time, parseDate)
	case "tags", "tag":
		return each(func(item *yaml.Node) error { return appendText(&n.Tags, item) })
	case "events":
		return each(func(item *yaml.Node) error { return appendText(&n.Events, item) })
	case "refs":
		return each(func(item *yaml.Node) error { return appendRef(n, item) })
	}
	edge, err := note.ParseEdge(key)
	if err != nil {
		return nil
	}
	return each(func(item *yaml.Node) error {
		id := strings.TrimSpace(item.Value)
		n.Links = append(n.Links, note.Link{Edge: edge, To: id})
		return note.CheckID(id)
	})
}

// into reads a single value.
func into[T any](field *T, parse func(string) (T, error)) func(*yaml.Node) error {
	return func(value *yaml.Node) (err error) {
		if value.Kind != yaml.ScalarNode {
			return errors.New("give one value, not a list")
		}
		*field, err = parse(strings.TrimSpace(value.Value))
		return err
	}
}

// each reads a list, written as one or as a string with commas or semicolons.
func each(read func(*yaml.Node) error) func(*yaml.Node) error {
	return func(value *yaml.Node) error {
		items := value.Content
		if value.Kind == yaml.ScalarNode {
			for item := range strings.FieldsFuncSeq(value.Value, func(r rune) bool { return r == ',' || r == ';' || r == '\n' }) {
				if strings.TrimSpace(item) != "" {
					items = append(items, &yaml.Node{Kind: yaml.ScalarNode, Value: item})
				}
			}
		} else if value.Kind != yaml.SequenceNode {
			return errors.New("give a list, such as [a, b]")
		}
		for _, item := range items {
			if err := read(item); err != nil {
				return err
			}
		}
		return nil
	}
}

func appendText(list *[]string, item *yaml.Node) error {
	if item.Kind != yaml.ScalarNode {
		return errors.New("give a list of words, such as [a, b]")
	}
	*list = append(*list, item.Value)
	return nil
}

func appendRef(n *note.Note, item *yaml.Node) error {
	ref := coderef.Ref{Path: item.Value}
	for pair := range slices.Chunk(item.Content, 2) {
		switch value := pair[len(pair)-1].Value; keyName(pair[0]) {
		case "path":
			ref.Path = value
		case "hash":
			ref.Hash = value
		}
	}
	n.Refs = append(n.Refs, ref)
	_, err := coderef.Relative(ref.Path)
	return err
}

func parseDate(text string) (store.Time, error) {
	t, err := date.Parse(text)
	return store.At(t), err
}
