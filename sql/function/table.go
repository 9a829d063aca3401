package function

// functions is the whole SQL surface, of the library and the programs alike. A ? marks an optional argument.
var functions = []function{
	// Events and handoffs.
	{name: "ecc_capture", args: []string{"event", "text?"}, scalar: capture},
	{name: "ecc_synthesize", args: []string{"session?", "options?"}, scalar: synthesize},
	{name: "ecc_brief", args: []string{"options?"}, scalar: withPersonal(writeBrief)},

	// Recall.
	{
		name: "ecc_recall", args: []string{"query?", "options?"}, scalar: withPersonal(recallResult), table: withPersonal(recallRows),
		columns: []string{
			"id", "source", "type", "text", "score", "verdict", "status", "time", "assistant", "session", "key",
			"via", "stale", "neighbours",
		},
	},
	{name: "ecc_remind", args: []string{"text", "options?"}, scalar: reminder},
	{name: "ecc_index", scalar: index},
	{name: "ecc_set_version", args: []string{"version", "options?"}, scalar: setVersion},
	{name: "ecc_embed", args: []string{"text", "options?"}, scalar: embedText},
	{
		name: "ecc_list", args: []string{"options?"}, scalar: withPersonal(listResult), table: withPersonal(listRows),
		columns: []string{
			"id", "source", "type", "text", "status", "time", "assistant", "session", "key", "path", "exit", "tags", "stale",
			"branch", "started", "latest",
		},
	},
	{
		name: "ecc_graph_bfs", args: []string{"start", "depth?", "options?"}, scalar: graphBFS, table: graphBFS,
		columns: []string{"id", "type", "label", "depth", "edge", "parent", "direction", "status", "stale", "more", "headline", "time"},
	},
	{name: "ecc_why", args: []string{"path", "options?"}, scalar: withPersonal(explainWhy)},

	// Notes.
	{name: "ecc_remember", args: []string{"type", "summary?", "options?"}, scalar: remember},
	{name: "ecc_update", args: []string{"id", "changes?", "options?"}, scalar: update},
	{name: "ecc_link", args: []string{"from", "edge", "to", "options?"}, scalar: curation(link)},
	{name: "ecc_unlink", args: []string{"from", "edge", "to", "options?"}, scalar: curation(unlink)},
	{name: "ecc_retire", args: []string{"id", "reason", "options?"}, scalar: curation(retire)},
	{name: "ecc_judge", args: []string{"suspect", "verdict", "options?"}, scalar: judge},
	{name: "ecc_share", args: []string{"id", "options?"}, scalar: curation(share)},
	{name: "ecc_approve", args: []string{"id", "options?"}, scalar: approve},
	{name: "ecc_reject", args: []string{"id", "reason?", "options?"}, scalar: reject},
	{name: "ecc_undo", args: []string{"id?", "options?"}, scalar: undo},
	{
		name: "ecc_timeline", args: []string{"id", "options?"}, scalar: withPersonal(timeline), table: withPersonal(timeline),
		columns: []string{"id", "summary", "status", "reason", "time"},
	},
	{name: "ecc_get", args: []string{"id", "options?"}, scalar: withPersonal(get)},
	{name: "ecc_review", args: []string{"options?"}, scalar: withPersonal(reviewNotes)},
	{name: "ecc_distill", args: []string{"options?"}, scalar: distillPage},
	{name: "ecc_check", args: []string{"options?"}, scalar: checkNotes},
	{name: "ecc_export", args: []string{"options?"}, scalar: withPersonal(exportNotes)},
	{name: "ecc_import", args: []string{"notes", "options?"}, scalar: curation(importNotes)},
	{name: "ecc_audit", args: []string{"options?"}, scalar: audit},
	{name: "ecc_sync", args: []string{"options?"}, scalar: syncNotes},
	{name: "ecc_verify", args: []string{"options?"}, scalar: verifyNotes},

	// Upkeep.
	{name: "ecc_forget", args: []string{"id", "options?"}, scalar: curation(forget)},
	{name: "ecc_prune", args: []string{"options?"}, scalar: prune},
	{name: "ecc_redact", args: []string{"options?"}, scalar: redactStored},
	{name: "ecc_rebuild", scalar: rebuild},
	{name: "ecc_pack", args: []string{"name", "held?"}, scalar: pack},
	{name: "ecc_merge", args: []string{"pack", "options?"}, scalar: merge},
	{name: "ecc_sift", args: []string{"pack", "options?"}, scalar: sift},
	{name: "ecc_status", scalar: describe},
	{name: "ecc_version", scalar: version, pure: true},
}
