package mcp

// An argument is the JSON Schema of one. A name means the same in every tool, and in SQL.
type argument struct {
	Type        string              `json:"type"`
	Description string              `json:"description,omitempty"`
	Enum        []string            `json:"enum,omitempty"`
	Items       *argument           `json:"items,omitempty"`
	Properties  map[string]argument `json:"properties,omitempty"`
}

func str(description string) argument     { return argument{Type: "string", Description: description} }
func integer(description string) argument { return argument{Type: "integer", Description: description} }
func oneOf(values ...string) argument     { return argument{Type: "string", Enum: values} }

func listOf(item argument, description string) argument {
	return argument{Type: "array", Items: &item, Description: description}
}

var link = argument{Type: "object", Properties: map[string]argument{
	"edge": oneOf("because", "answers", "builds-on", "about", "needs", "conflicts-with"),
	"to":   str("A note's id"),
}}

var arguments = map[string]argument{
	"query":          str("A question or words, not search syntax"),
	"k":              integer("The most to return"),
	"offset":         integer("How many to skip"),
	"scope":          oneOf("all", "notes", "events"),
	"type":           str("decision, rule, fact, caution, problem, resolution, intent, state, workflow, preference or reference"),
	"kind":           oneOf("prompt", "reply", "message", "read", "edit", "command", "todo", "tool", "commit"),
	"tag":            str(""),
	"status":         oneOf("proposed", "approved", "superseded", "retired", "rejected"),
	"session":        str("A session's id"),
	"assistant":      str(""),
	"path":           str("A file or folder"),
	"branch":         str(""),
	"after":          str(`A date, or words such as "last week"`),
	"before":         str("Like after"),
	"during_version": str("A Git tag"),
	"order":          oneOf("relevance", "recent", "chronological"),
	"detail":         str("When reading: compact, snippet or full. When saving: the why, in Markdown"),
	"open":           {Type: "boolean", Description: "Only unanswered problems and intents"},
	"start":          str("An id, a path or a label"),
	"depth":          integer("Default 2"),
	"edges":          listOf(str(""), "Follow only these, such as because, changed, fixed-in"),
	"direction":      oneOf("both", "out", "in"),
	"id":             str(""),
	"summary":        str("One sentence that stands alone"),
	"tags":           listOf(str(""), ""),
	"refs":           listOf(str(""), "Files that it is about"),
	"links":          listOf(link, ""),
	"replaces":       str("The id of the note that this one replaces"),
	"reason":         str("Why, or why it replaces the old one"),
	"personal":       {Type: "boolean", Description: "For the user in every project, and never in Git"},
	"if_revision":    integer("Refuse if the note has changed since this revision"),
	"changes": {Type: "object", Properties: map[string]argument{
		"summary": str(""), "detail": str(""), "type": str(""), "tags": listOf(str(""), ""), "refs": listOf(str(""), ""),
		"retire": str("The reason to take it out of use"),
	}},
}
