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

// whenSaving are the arguments that need other words, or more, in a tool that writes.
var whenSaving = map[string]argument{
	"type":   str("decision, rule, fact, caution, problem, resolution, intent, state, workflow, preference or reference"),
	"detail": str("More, in Markdown"),
}

var arguments = map[string]argument{
	"query":          str("A question or words, not search syntax"),
	"k":              integer("At most"),
	"offset":         integer(""),
	"scope":          oneOf("all", "notes", "events"),
	"kind":           oneOf("prompt", "reply", "plan", "answer", "finding", "message", "read", "edit", "command", "todo", "tool", "commit"),
	"type":           str(""),
	"tag":            str(""),
	"status":         oneOf("proposed", "approved", "superseded", "retired", "rejected"),
	"session":        str(""),
	"assistant":      str(""),
	"path":           str("A file or folder"),
	"line":           integer(""),
	"around":         integer("With an event: this many things said before it, and after"),
	"branch":         str(""),
	"after":          str(`A date, or words such as "last week"`),
	"before":         str("Like after"),
	"during_version": str("A Git tag"),
	"order":          oneOf("relevance", "recent", "chronological"),
	"detail":         oneOf("compact", "snippet", "full"),
	"open":           {Type: "boolean", Description: "Only unanswered problems and intents"},
	"start":          str("An id, a path or a label"),
	"depth":          integer("Default 2"),
	"edges":          listOf(str(""), "Follow only these, such as because, changed, fixed-in"),
	"direction":      oneOf("both", "out", "in"),
	"id":             str(""),
	"summary":        str("One sentence that stands alone"),
	"tags":           listOf(str(""), ""),
	"refs":           listOf(str(""), "Files that it is about: a.go, a.go#Symbol or a.go:10-20"),
	"links":          listOf(link, ""),
	"replaces":       str("The id of the note that this one replaces"),
	"reason":         str("Why, or why it replaces the old one"),
	"personal":       {Type: "boolean", Description: "For the user in every project, and never in Git"},
	"events":         listOf(str(""), "Ids of its evidence"),
	"restart":        {Type: "boolean"},
	"if_revision":    integer("Refuse if the note has changed since this revision"),
	"changes": {Type: "object", Properties: map[string]argument{
		"summary": str(""), "detail": str(""), "type": str(""), "tags": listOf(str(""), ""), "refs": listOf(str(""), ""),
		"retire": str("The reason to take it out of use"),
	}},
	"from":    str("A note's id"),
	"edge":    link.Properties["edge"],
	"to":      str(""),
	"suspect": str("Its id, from review or remember"),
	"verdict": oneOf("conflict", "replaces", "dismiss"),
	"notes": listOf(argument{Type: "object", Properties: map[string]argument{"type": str(""), "summary": str("")}},
		"Several at once, each with any of the other arguments"),
	"edits": listOf(argument{Type: "object", Properties: map[string]argument{"id": str(""), "changes": {Type: "object"}}}, "Several at once"),
}
