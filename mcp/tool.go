package mcp

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	protocol "github.com/mark3labs/mcp-go/mcp"

	"ecc/internal/text"
	eccsql "ecc/sql"
)

type tool struct {
	name, description string
	required          []string
	optional          []string
	// unlisted arguments are accepted but left out of the schema, to keep tools/list small.
	unlisted []string
	// batch names an argument that may stand in for the others: a list, with an object of them for each note.
	batch string
	// own describes the arguments that take other values here than in other tools.
	own      map[string]argument
	defaults eccsql.Options
	writes   bool
	// statement returns a query that selects the reply, and its parameters.
	statement func(eccsql.Options) (string, []any)
}

// positional is the statement of a function that takes the named arguments, and then all others as its options.
func positional(query string, names ...string) func(eccsql.Options) (string, []any) {
	return func(options eccsql.Options) (string, []any) {
		var params []any
		for _, name := range names {
			params = append(params, options[name])
			delete(options, name)
		}
		return query, append(params, options.String())
	}
}

func (t tool) paged() bool { return slices.Contains(t.optional, "offset") }

// read lets through only the tool's own arguments: root and reader are not the model's to set.
func (t tool) read(given map[string]any) (eccsql.Options, error) {
	delete(given, "wait_for_previous") // Gemini CLI adds it to every tool, for its own scheduler.
	if t.batch != "" && given[t.batch] != nil {
		return t.readBatch(given)
	}
	known := slices.Concat(t.required, t.optional, t.unlisted)
	options := eccsql.Options{}
	maps.Copy(options, t.defaults)
	for name, value := range given {
		if value == nil && name == t.batch {
			continue
		}
		if !slices.Contains(known, name) {
			return nil, text.Unknown("argument", name, known)
		}
		if value != nil {
			options[name] = value
		}
	}
	for _, name := range t.required {
		if _, isText := options[name].(string); !isText && arguments[name].Type == "string" || options[name] == nil {
			return nil, fmt.Errorf("the argument %s is required, as a JSON %s", name, arguments[name].Type)
		}
	}
	return options, nil
}

// readBatch reads each item as the arguments of one call. Who is calling is not an item's to say.
func (t tool) readBatch(given map[string]any) (eccsql.Options, error) {
	for name, value := range given {
		if value != nil && name != t.batch && !slices.Contains(origin, name) {
			return nil, fmt.Errorf("the argument %.40q cannot be given beside %s (put it in each item)", name, t.batch)
		}
	}
	list, _ := given[t.batch].([]any)
	if len(list) == 0 {
		return nil, fmt.Errorf("the argument %s must be a JSON array of objects, with at least one", t.batch)
	}
	one := t
	one.batch = ""
	one.unlisted = slices.DeleteFunc(slices.Clone(t.unlisted), func(name string) bool { return slices.Contains(origin, name) })
	items := make([]eccsql.Options, len(list))
	for i, item := range list {
		fields, _ := item.(map[string]any) // Anything else lacks what is required.
		var err error
		if items[i], err = one.read(fields); err != nil {
			return nil, fmt.Errorf("item %d of %s: %w", i+1, t.batch, err)
		}
	}
	encoded, err := json.Marshal(items)
	return eccsql.Options{t.batch: string(encoded)}, err
}

func (t tool) describe() protocol.Tool {
	properties := map[string]argument{}
	for _, name := range slices.Concat(t.required, t.optional) {
		properties[name] = arguments[name]
		if saving, differs := whenSaving[name]; differs && t.writes {
			properties[name] = saving
		}
	}
	required := t.required
	if t.batch != "" {
		properties[t.batch], required = arguments[t.batch], nil
	}
	maps.Copy(properties, t.own)
	schema, _ := json.Marshal(struct { // It holds only text.
		Type       string              `json:"type"`
		Properties map[string]argument `json:"properties"`
		Required   []string            `json:"required,omitempty"`
	}{"object", properties, required})
	described := protocol.NewToolWithRawSchema(t.name, t.description, schema)
	described.Annotations = protocol.ToolAnnotation{ReadOnlyHint: new(!t.writes), OpenWorldHint: new(false)}
	if t.writes {
		described.Annotations.DestructiveHint = new(false)
	}
	return described
}
