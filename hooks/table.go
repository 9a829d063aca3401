package hooks

var (
	everyInjection = []Injection{AtStart, AfterCompaction, AtPrompt, AfterTool}
	withSubagents  = []Injection{AtStart, AfterCompaction, AtPrompt, AfterTool, AtSubagent}
	everyCapture   = []Capture{Prompts, Replies, Edits, Commands, Failures, Todos}

	// pluginEvents are the callbacks and bus events that the OpenCode plugin forwards.
	pluginEvents = []string{
		"session.created", "experimental.chat.system.transform", "chat.message",
		"tool.execute.after", "message.part.updated", "experimental.text.complete",
		"experimental.session.compacting", "session.compacted", "session.reverted", "session.idle",
	}
)

// Assistants is the capability table.
var Assistants = []Assistant{
	{
		Name: "claude-code", Title: "Claude Code", adapter: claudeCode{}, Tested: RealClient,
		Events: []string{
			"SessionStart", "UserPromptSubmit", "PostToolUse", "PostToolUseFailure",
			"SubagentStart", "SubagentStop", "PreCompact", "Stop", "StopFailure", "Interrupt", "SessionEnd",
		},
		HookFile: ".claude/settings.local.json",
		Injects:  withSubagents, Captures: everyCapture,
		Clients: []string{"claude-code"},
	},
	{
		Name: "codex", Title: "Codex", adapter: codex{}, Tested: RealClient,
		Events: []string{
			"SessionStart", "UserPromptSubmit", "PostToolUse", "SubagentStart", "SubagentStop",
			"PreCompact", "Stop", "Interrupt", "SessionEnd",
		},
		HookFile: ".codex/hooks.json",
		Injects:  withSubagents, Captures: everyCapture,
		Clients: []string{"codex-mcp-client"},
	},
	{
		Name: "gemini-cli", Title: "Gemini CLI", adapter: geminiCLI{}, Tested: RealClient,
		Events:   []string{"SessionStart", "BeforeAgent", "AfterTool", "PreCompress", "AfterAgent", "SessionEnd"},
		HookFile: ".gemini/settings.json",
		Injects:  everyInjection, Captures: everyCapture,
		Clients: []string{"gemini-cli-mcp-client"},
	},
	{
		// One file serves the CLI and VS Code. Only the CLI is tested for real.
		Name: "copilot", Title: "GitHub Copilot", adapter: copilot{}, Tested: RealClient,
		Events: []string{
			"sessionStart", "userPromptSubmitted", "postToolUse", "postToolUseFailure",
			"subagentStart", "preCompact", "agentStop", "sessionEnd",
		},
		HookFile: ".github/hooks/ecc.json",
		Injects:  withSubagents, Captures: everyCapture,
		Clients: []string{"copilot-cli", "visual studio code", "visual studio code - insiders"},
	},
	{
		Name: "opencode", Title: "OpenCode", adapter: openCode{}, Tested: RealClient,
		Events:   pluginEvents,
		HookFile: ".opencode/plugins/ecc.js",
		Injects:  withSubagents, Captures: everyCapture,
		Clients: []string{"opencode"},
	},
	{
		Name: "kilo", Title: "Kilo", adapter: openCode{}, Tested: RealClient,
		Events:   pluginEvents,
		HookFile: ".kilo/plugins/ecc.js",
		Injects:  withSubagents, Captures: everyCapture,
		Clients: []string{"kilo"},
	},
	{
		Name: "cursor", Title: "Cursor", adapter: cursor{}, Tested: RealExecutor,
		Events: []string{
			"sessionStart", "beforeSubmitPrompt", "afterFileEdit", "postToolUse", "postToolUseFailure",
			"afterAgentResponse", "subagentStart", "subagentStop", "preCompact", "stop", "sessionEnd",
		},
		HookFile: ".cursor/hooks.json",
		Injects:  withSubagents, Captures: []Capture{Prompts, Replies, Edits, Commands, Failures},
		Clients: []string{"cursor-vscode", "cursor"},
	},
	{
		// Devin Local is the current agent and Cascade the legacy one.
		Name: "windsurf", Title: "Windsurf", adapter: windsurf{}, Tested: Documentation,
		Events:   []string{"SessionStart", "UserPromptSubmit", "PostToolUse", "PostCompaction", "Stop", "SessionEnd"},
		HookFile: ".devin/hooks.v1.json",
		LegacyEvents: []string{
			"pre_user_prompt", "post_read_code", "post_write_code", "post_run_command",
			"post_mcp_tool_use", "post_cascade_response",
		},
		LegacyHookFile: ".windsurf/hooks.json",
		Injects:        everyInjection, Captures: everyCapture,
		Clients: []string{"windsurf", "windsurf-client", "devin"},
	},
	{
		Name: "antigravity", Title: "Antigravity", adapter: antigravity{}, Tested: Documentation,
		Events:   []string{"PreInvocation", "PostToolUse", "Stop"},
		HookFile: ".agents/hooks.json",
		Injects:  []Injection{AtStart, AtPrompt, AfterTool, AtSubagent}, Captures: []Capture{Prompts, Replies, Edits, Commands, Failures},
		Clients: []string{"antigravity", "antigravity-client"},
	},
}
