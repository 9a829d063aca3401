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
	known := slices.Concat(t.required, t.optional, t.unlisted)
	options := eccsql.Options{}
	maps.Copy(options, t.defaults)
	for name, value := range given {
		if name == "wait_for_previous" { // Gemini CLI adds it to every tool, for its own scheduler.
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

func (t tool) describe() protocol.Tool {
	properties := map[string]argument{}
	for _, name := range slices.Concat(t.required, t.optional) {
		properties[name] = arguments[name]
	}
	schema, _ := json.Marshal(struct { // It holds only text.
		Type       string              `json:"type"`
		Properties map[string]argument `json:"properties"`
		Required   []string            `json:"required,omitempty"`
	}{"object", properties, t.required})
	described := protocol.NewToolWithRawSchema(t.name, t.description, schema)
	described.Annotations = protocol.ToolAnnotation{ReadOnlyHint: new(!t.writes), OpenWorldHint: new(false)}
	if t.writes {
		described.Annotations.DestructiveHint = new(false)
	}
	return described
}
