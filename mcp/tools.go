package mcp

import (
	"encoding/json"
	"slices"

	eccsql "ecc/sql"
)

var (
	filters = []string{"scope", "type", "tag", "status", "session", "assistant", "path", "branch", "after", "before", "during_version", "order", "detail"}
	search  = slices.Concat([]string{"k"}, filters)
	content = []string{"detail", "tags", "refs", "links"}
	origin  = []string{"assistant", "session"}
)

// selectHits leaves out of each hit its NULLs, which json_patch drops, and the verdict, which is the whole result's.
const selectHits = `WITH found AS MATERIALIZED (SELECT ecc_recall(?, ?) AS result)
	SELECT json_set(result, '$.hits', json((
		SELECT json_group_array(json_remove(json_patch('{}', value), '$.verdict')) FROM json_each(result, '$.hits')))) FROM found`

var tools = []tool{
	{
		name:        "recall",
		description: "The full brief: where the work stands, and the notes. With query, a search.",
		optional:    []string{"query"}, unlisted: slices.Concat(search, []string{"mode", "now", "budget"}),
		statement: briefOrSearch,
	},
	{
		name:        "search",
		description: "Search notes and past events in plain words. The verdict is strong (act on it), weak (verify) or none.",
		required:    []string{"query"}, optional: search, unlisted: []string{"mode", "now"},
		statement: positional(selectHits, "query"),
	},
	{
		name:        "recent",
		description: "The latest events: prompts, replies, edits, commands and to-dos.",
		optional:    []string{"k", "kind", "session", "offset"}, unlisted: []string{"type", "assistant", "path", "branch", "after", "before", "during_version", "order", "detail", "now"},
		defaults:  eccsql.Options{"scope": "events", "k": 20},
		statement: positional("SELECT ecc_list(?)"),
	},
	{
		name:        "graph_query",
		description: "What is linked to a file, note, session or error: who changed it, why, and what fixed it.",
		required:    []string{"start"}, optional: []string{"depth", "edges", "direction", "k"},
		defaults:  eccsql.Options{"k": 50},
		statement: positional("SELECT json_object('nodes', ecc_graph_bfs(?, ?, ?))", "start", "depth"),
	},
	{
		name:        "why",
		description: "Why a file or a line is as it is: its notes, commits and conversation. Ask before changing odd code.",
		required:    []string{"path"}, optional: []string{"line"},
		statement: positional("SELECT ecc_why(?, ?)", "path"),
	},
	{
		name:        "get",
		description: "One note or event in full.",
		required:    []string{"id"}, optional: []string{"around"},
		statement: positional("SELECT ecc_get(?, ?)", "id"),
	},
	{
		name:        "list",
		description: "Notes without a query, newest first; with scope, events, or sessions with their headlines.",
		optional:    []string{"scope", "type", "tag", "status", "path", "open", "detail", "k", "offset"}, unlisted: slices.Concat(filters, []string{"id", "kind", "now"}),
		defaults:  eccsql.Options{"k": 20},
		own:       map[string]argument{"scope": oneOf("notes", "events", "all", "sessions")},
		statement: list,
	},
	{
		name:        "timeline",
		description: "The chain of replacements that a note is in, oldest first, with the reasons.",
		required:    []string{"id"},
		statement: positional(`SELECT json_object('steps', json_group_array(
			json_object('id', id, 'summary', summary, 'status', status, 'reason', reason, 'time', time))) FROM ecc_timeline(?, ?)`, "id"),
	},
	{
		name:        "audit",
		description: "Who changed which note and when, newest first.",
		optional:    []string{"id", "k", "offset"},
		defaults:    eccsql.Options{"k": 20},
		statement:   positional("SELECT json_object('entries', ecc_audit(?))"),
	},
	{
		name:        "remember",
		description: "Propose a note that should last, with its reason. The reply names a duplicate or likely conflicts.",
		required:    []string{"type", "summary"}, optional: slices.Concat(content, []string{"replaces", "reason", "personal", "events"}), unlisted: []string{"if_revision", "assistant", "session"},
		batch: "notes", writes: true,
		statement: remember,
	},
	{
		name:        "update",
		description: "Change or retire a note, by id and changes. For an approved note this only proposes the change.",
		required:    []string{"id", "changes"}, optional: []string{"if_revision"}, unlisted: origin,
		batch: "edits", writes: true,
		statement: update,
	},
	{
		name:        "link",
		description: "Link two notes. From an approved note this is only a proposal.",
		required:    []string{"from", "edge", "to"}, unlisted: slices.Concat([]string{"if_revision"}, origin),
		writes:    true,
		statement: positional("SELECT json_object('id', ecc_link(?, ?, ?, ?))", "from", "edge", "to"),
	},
	{
		name:        "judge",
		description: "Settle a suspected conflict; replaces means that the newer note wins. On approved notes this is only a proposal.",
		required:    []string{"suspect", "verdict"}, unlisted: slices.Concat([]string{"if_revision"}, origin),
		writes:    true,
		statement: positional("SELECT json_object('id', ecc_judge(?, ?, ?))", "suspect", "verdict"),
	},
	{
		name:        "review",
		description: "Before clearing the context: unsaved decisions, proposals, conflicts, stale notes.",
		optional:    []string{"session"}, unlisted: []string{"k"},
		statement: positional("SELECT ecc_review(?)"),
	},
	{
		name:        "distill",
		description: "The next passages that may deserve a note. Only if the user asks.",
		optional:    []string{"restart"}, unlisted: []string{"k"},
		statement: positional("SELECT ecc_distill(?)"),
	},
}

func briefOrSearch(options eccsql.Options) (string, []any) {
	if query := options["query"]; query != nil && query != "" {
		return positional(selectHits, "query")(options)
	}
	brief := eccsql.Options{"detail": "full"}
	for _, name := range []string{"root", "session", "now", "budget"} {
		brief[name] = options[name]
	}
	if detail := options["detail"]; detail == "auto" || detail == "headline" {
		brief["detail"] = detail
	}
	if options["budget"] != nil {
		return "SELECT ecc_brief(?)", []any{brief.String()}
	}
	return "SELECT coalesce(nullif(ecc_brief(?), ''), 'Nothing is remembered yet.')", []any{brief.String()}
}

func list(options eccsql.Options) (string, []any) {
	if options["scope"] == nil && options["kind"] == nil && options["type"] == nil && options["id"] == nil {
		options["scope"] = "notes"
	}
	return positional("SELECT ecc_list(?)")(options)
}

func remember(options eccsql.Options) (string, []any) {
	if options["notes"] != nil {
		return positional("SELECT json_object('notes', json(ecc_remember(?, ?)))", "notes")(options)
	}
	// As one object: given as the first argument, a type that is JSON would be read as a whole note.
	return positional("SELECT ecc_remember(?)")(options)
}

func update(options eccsql.Options) (string, []any) {
	if options["edits"] != nil {
		return positional("SELECT json_object('ids', json(ecc_update(?, ?)))", "edits")(options)
	}
	if _, isText := options["changes"].(string); !isText {
		changes, _ := json.Marshal(options["changes"]) // It came from JSON.
		options["changes"] = string(changes)
	}
	return positional("SELECT json_object('id', ecc_update(?, ?, ?))", "id", "changes")(options)
}
