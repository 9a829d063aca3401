package activity

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// checklist reads a tool that states the whole to-do list.
func (c Call) checklist() []Event {
	list := Decoded(Field(c.Input, "todos", "plan", "todoList"))
	if c.Failed || !list.IsArray() {
		return c.other()
	}
	var lines []string
	for _, item := range list.Array() {
		text := strings.Join(strings.Fields(Field(item, "content", "step", "title", "description").Str), " ")
		switch todoStatus(item.Get("status").Str) {
		case "cancelled":
		case "completed":
			lines = append(lines, "- [x] "+text)
		case "in_progress":
			lines = append(lines, "- [~] "+text)
		default:
			lines = append(lines, "- [ ] "+text)
		}
	}
	return []Event{{Kind: Todo, Text: strings.Join(lines, "\n")}}
}

// task reads Claude Code's tools that create or change one to-do.
func (c Call) task() []Event {
	event := Event{Kind: Todo, Text: c.Input.Get("subject").Str, Item: c.Item, Status: "pending"}
	if id := c.Input.Get("taskId"); id.Exists() {
		event.Item, event.Status = id.String(), todoStatus(c.Input.Get("status").Str)
	}
	if c.Failed || event.Text == "" && event.Status == "" {
		return c.other()
	}
	return []Event{event}
}

// trackedTask reads Gemini CLI's tools of the same kind. Only the output has a new to-do's id.
func (c Call) trackedTask() []Event {
	event := Event{Kind: Todo, Text: c.Input.Get("title").Str, Item: c.Input.Get("id").Str, Status: todoStatus(c.Input.Get("status").Str)}
	if created, isNew := strings.CutPrefix(c.Output, "Created task "); isNew {
		event.Item, _, _ = strings.Cut(created, ":")
		event.Status = "pending"
	}
	changesNothing := event.Text == "" && event.Status == ""
	if c.Failed || event.Item == "" || changesNothing {
		return c.other()
	}
	return []Event{event}
}

func todoStatus(word string) string {
	switch strings.ReplaceAll(strings.ToLower(word), "-", "_") {
	case "":
		return ""
	case "completed", "done", "closed":
		return "completed"
	case "in_progress":
		return "in_progress"
	case "cancelled", "canceled", "deleted":
		return "cancelled"
	}
	return "pending"
}

type todoPatterns struct{ statement, insert, row, value, update *regexp.Regexp }

var todoSQL = sync.OnceValue(func() todoPatterns {
	const text = `'(?:[^']|'')*'`
	return todoPatterns{
		statement: regexp.MustCompile(`(?:` + text + `|[^';])+`),
		insert:    regexp.MustCompile(`(?is)^\s*insert\s+(?:or\s+\w+\s+)?into\s+todos\s*\(([^)]*)\)\s*values(.*)`),
		row:       regexp.MustCompile(`\((?:` + text + `|[^')])*\)`),
		value:     regexp.MustCompile(text + `|\w+`),
		update: regexp.MustCompile(`(?is)^\s*update\s+todos\s+set\b.*?\bstatus\s*=\s*'(\w+)'` +
			`.*\bwhere\s+id\s*(?:=|in)\s*(` + text + `|\([^)]*\))`),
	}
})

// sqlTodos reads the statements with which Copilot CLI keeps its todos table.
func (c Call) sqlTodos() []Event {
	if c.Failed {
		return c.other()
	}
	var events []Event
	for _, statement := range todoSQL().statement.FindAllString(c.Input.Get("query").Str, -1) {
		if match := todoSQL().insert.FindStringSubmatch(statement); match != nil {
			events = append(events, insertedTodos(sqlValues(strings.ToLower(match[1])), match[2])...)
		} else if match := todoSQL().update.FindStringSubmatch(statement); match != nil {
			for _, id := range sqlValues(match[2]) {
				events = append(events, Event{Kind: Todo, Item: id, Status: todoStatus(match[1])})
			}
		}
	}
	if events == nil {
		return c.other()
	}
	return events
}

func insertedTodos(columns []string, rows string) []Event {
	var events []Event
	for _, row := range todoSQL().row.FindAllString(rows, -1) {
		values := sqlValues(row)
		column := func(name, otherwise string) string {
			if i := slices.Index(columns, name); i >= 0 && i < len(values) {
				return values[i]
			}
			return otherwise
		}
		if title := column("title", ""); title != "" {
			status := todoStatus(column("status", "pending"))
			events = append(events, Event{Kind: Todo, Text: title, Item: column("id", ""), Status: status})
		}
	}
	return events
}

func sqlValues(list string) []string {
	values := todoSQL().value.FindAllString(list, -1)
	for i, value := range values {
		if value[0] == '\'' {
			values[i] = strings.ReplaceAll(value[1:len(value)-1], "''", "'")
		}
	}
	return values
}
