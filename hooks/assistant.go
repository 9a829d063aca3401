// Package hooks knows each assistant's protocol: what its hooks send, how it
// wants to be answered, and what its tools are called.
//
// Start at [Assistants], the one table of capabilities that ecc-hook, setup,
// doctor, the MCP server and the manual all read. The file named after an
// assistant has its row, and its adapter, which turns a payload into events.
package hooks

import (
	"encoding/json"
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
	LegacyHooks    HookList

	Injects  []Injection
	Captures []Capture
	Clients  []string // What it calls itself in the MCP handshake.
	Tested   Evidence

	// Instructions are the files that it reads by itself. A name that ends in a slash is
	// a folder of rules. Of names with | between them, it reads the first that exists.
	Instructions []string
	// LaunchVariable names the folder that a session began in, if payloads name the folder that its shell is in now.
	LaunchVariable string
	// SessionVariable gives its MCP servers the session's id.
	SessionVariable string

	Setup Setup

	adapter adapter
	// runsClaudeHooks lists the levels of Claude Code's hooks that it runs too.
	runsClaudeHooks []Level
	// start is a payload of its first hook, with DIR for the folder.
	start string
}

// StartPayload announces a session in dir, in the assistant's own spelling.
func (a Assistant) StartPayload(dir string) string {
	quoted, _ := json.Marshal(dir) // Text always encodes.
	return strings.Replace(a.start, "DIR", string(quoted), 1)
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
