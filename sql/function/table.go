package function

import "slices"

var functions = slices.Concat([]function{
	{name: "ecc_capture", args: []string{"event", "text?"}, scalar: capture},
	{
		name: "ecc_list", args: []string{"options?"}, scalar: withPersonal(listResult), table: withPersonal(listRows),
		columns: []string{"id", "source", "type", "text", "status", "time", "assistant", "session", "key", "path", "exit", "tags", "stale"},
	},
	{
		name: "ecc_graph_bfs", args: []string{"start", "depth?", "options?"}, scalar: graphBFS, table: graphBFS,
		columns: []string{"id", "type", "label", "depth", "edge", "parent", "direction", "status", "stale", "more"},
	},
	{name: "ecc_forget", args: []string{"id"}, scalar: forget},
	{name: "ecc_prune", args: []string{"options?"}, scalar: prune},
	{name: "ecc_status", scalar: describe},
	{name: "ecc_version", scalar: version, pure: true},
}, recallFunctions, embedFunctions, noteFunctions, handoffFunctions)
