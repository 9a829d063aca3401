// Package hooks knows each assistant's protocol: what its hooks send, how it
// wants to be answered, and what its tools are called.
//
// Start at [Assistants], the one table of capabilities that ecc-hook, setup,
// doctor, the MCP server and the manual all read. Each row has an adapter, in
// the file named after the assistant, that turns a payload into events.
package hooks

import (
	"slices"
	"strings"
)

// Assistant is one row of the capability table.
type Assistant struct {
	Name  string // As in `ecc-hook NAME EVENT`, and in every event and note.
	Title string // As its makers write it.

	// Events are the hooks to register in HookFile, by the assistant's own
	// names. None runs before a tool: some hosts deny the tool if that fails.
	Events   []string
	HookFile string // Relative to the project, with forward slashes.

	// LegacyEvents go in LegacyHookFile, for an older agent of the same
	// product that has a protocol of its own and accepts no context.
	LegacyEvents   []string
	LegacyHookFile string

	Injects  []Injection
	Captures []Capture
	Clients  []string // What it calls itself in the MCP handshake.
	Tested   Evidence

	adapter adapter
}

// Evidence is what an assistant's adapter is tested with.
type Evidence string

// The kinds of evidence, best first.
const (
	RealClient    Evidence = "real client"
	RealExecutor  Evidence = "real hook executor"
	Documentation Evidence = "documentation only"
)

// Injection is a moment at which an assistant accepts text for its model.
type Injection string

// The moments at which ecc can speak.
const (
	AtStart         Injection = "start"
	AfterCompaction Injection = "compaction"
	AtPrompt        Injection = "prompt"
	AfterTool       Injection = "tool"
	AtSubagent      Injection = "subagent"
)

// Capture is something that an assistant's hooks report.
type Capture string

// The things that ecc can learn from hooks.
const (
	Prompts  Capture = "prompts"
	Replies  Capture = "replies"
	Edits    Capture = "edits"
	Commands Capture = "commands"
	Failures Capture = "failures"
	Todos    Capture = "to-dos"
)

// Find returns the assistant with the given name.
func Find(name string) (Assistant, bool) {
	for _, a := range Assistants {
		if a.Name == name {
			return a, true
		}
	}
	return Assistant{}, false
}

// Names lists the assistants in the table's order.
func Names() []string {
	names := make([]string, len(Assistants))
	for i, a := range Assistants {
		names[i] = a.Name
	}
	return names
}

// ForClient returns the assistant behind an MCP client's name. A client that
// is not in the table keeps its own name, so it is never mistaken for another.
func ForClient(client string) string {
	for _, a := range Assistants {
		if slices.Contains(a.Clients, strings.ToLower(client)) {
			return a.Name
		}
	}
	return client
}
