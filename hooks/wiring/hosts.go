package wiring

import (
	"path"
	"strings"

	"ecc/hooks"
)

// A host is what setup knows of an assistant beyond its row in hooks.Assistants.
type host struct {
	programs, inHome, inProject []string // signs that it is in use
	trust                       string
	userTrust                   string // in place of trust, for hooks that are the person's own
	// launch starts it in a terminal, with the prompt that follows.
	launch []string
	// line suits the shells in which it runs a hook. Some hosts keep a second command for Windows, under windowsKey.
	line, windowsLine line
	windowsKey        string
	embedsPayload     bool // in the command, and not on its standard input
	inHookFolder      bool // It runs hooks in the hook file's folder, and not in the project's.
	// targets lists what to write, the assistant's own hook file first.
	targets func(s Site, a hooks.Assistant, l launcher) []target
}

// A target is a part and its file: the first of paths that exists, or else the last.
type target struct {
	part
	paths []string
	// snippet is what to offer for merging by hand. It is nearly always the part itself.
	snippet part
}

func in(p part, paths ...string) target { return target{p, paths, p} }

// hookSeconds is far more than a hook needs. It only bounds the harm of a stalled disk.
const hookSeconds = 10

var (
	hooksKey    = []string{"hooks"}
	plainServer = jsonServer{"mcpServers", `{"command":"ecc","args":["mcp"]}`, ""}
	stdioServer = jsonServer{"mcpServers", `{"type":"stdio","command":"ecc","args":["mcp"]}`, ""}
)

const versionOne = "\n  \"version\": 1"

var hosts = map[string]host{
	"claude-code": {
		programs: []string{"claude"}, inHome: []string{".claude"}, inProject: []string{".claude"},
		launch: []string{"claude", "--"},
		trust:  "trust the folder, then choose to use the MCP server ecc (the default answer skips it)",
		line:   posixGroup, targets: claudeTargets,
	},
	"codex": {
		programs: []string{"codex"}, inHome: []string{".codex"}, inProject: []string{".codex"},
		launch: []string{"codex", "--"}, userTrust: "review and trust the hooks at its next start (`codex exec` silently skips them until then)",
		trust: "trust the folder, then review and trust the hooks (`codex exec` silently skips them until then)",
		line:  posix, windowsKey: "commandWindows", windowsLine: anyShell, // PowerShell or cmd
		targets: func(_ Site, a hooks.Assistant, l launcher) []target {
			return []target{in(hookList{l, "", hooksKey, a.Events, codexEntry}, a.HookFile), in(tomlServer{}, ".codex/config.toml")}
		},
	},
	"gemini-cli": {
		programs: []string{"gemini"}, inHome: []string{".gemini/settings.json"}, inProject: []string{".gemini"},
		launch: []string{"gemini", "-i"}, userTrust: "trust the folders that you work in",
		trust: "trust the folder, and start it at the project's root",
		line:  posixOrPowerShell,
		targets: func(_ Site, a hooks.Assistant, l launcher) []target {
			return []target{in(hookList{l, "", hooksKey, a.Events, geminiEntry}, a.HookFile), in(plainServer, a.HookFile)}
		},
	},
	"copilot": {
		programs: []string{"copilot"}, inHome: []string{".copilot"}, inProject: []string{".github/copilot-instructions.md"},
		launch: []string{"copilot", "-i"},
		trust:  "trust the folder (`copilot -p` silently skips ecc until then); in VS Code, also confirm the MCP server",
		line:   posix, windowsKey: "powershell", windowsLine: powerShell,
		targets: func(_ Site, a hooks.Assistant, l launcher) []target {
			return []target{in(hookList{l, versionOne, hooksKey, a.Events, copilotEntry}, a.HookFile), in(stdioServer, ".mcp.json")}
		},
	},
	"opencode": {
		programs: []string{"opencode"}, inHome: []string{".config/opencode"}, inProject: []string{".opencode", "opencode.json", "opencode.jsonc"},
		launch: []string{"opencode", "--prompt"},
		trust:  "restart it, so that it loads the plugin", targets: pluginTargets("https://opencode.ai/config.json"),
	},
	"kilo": {
		programs: []string{"kilo"}, inHome: []string{".config/kilo"}, inProject: []string{".kilo", "kilo.json", "kilo.jsonc"},
		launch: []string{"kilo", "--prompt"},
		trust:  "restart it, so that it loads the plugin", targets: pluginTargets("https://app.kilo.ai/config.json"),
	},
	"cursor": {
		programs: []string{"cursor", "cursor-agent"}, inHome: []string{".cursor"}, inProject: []string{".cursor"},
		launch: []string{"cursor-agent", "--"},
		trust:  "trust the workspace, and approve the MCP server ecc",
		line:   anyShell, embedsPayload: true,
		targets: func(_ Site, a hooks.Assistant, l launcher) []target {
			return []target{in(hookList{l, versionOne, hooksKey, a.Events, cursorEntry}, a.HookFile), in(plainServer, ".cursor/mcp.json")}
		},
	},
	"windsurf": {
		programs: []string{"windsurf", "devin"}, inHome: []string{".codeium/windsurf", ".config/devin"}, inProject: []string{".windsurf", ".devin"},
		launch: []string{"devin", "--"},
		trust: "leave Restricted Mode and approve the MCP tools; for Cascade, copy " + snippetFolder +
			"/windsurf.mcp_config.json into your own MCP settings",
		line:    anyShell, // Devin Local does not say which shell it uses on Windows.
		targets: windsurfTargets,
	},
	"antigravity": {
		programs: []string{"antigravity", "agy"}, inProject: []string{".agents/hooks.json", ".agents/mcp_config.json"},
		inHome: []string{".gemini/antigravity", ".gemini/antigravity-cli", ".gemini/antigravity-ide"},
		launch: []string{"agy", "-i"},
		trust:  "trust the workspace, if it asks",
		line:   posixOrCmd, inHookFolder: true,
		targets: func(_ Site, a hooks.Assistant, l launcher) []target {
			return []target{in(hookList{l, "", []string{"ecc"}, a.Events, antigravityEntry}, a.HookFile), in(plainServer, ".agents/mcp_config.json")}
		},
	},
}

// claudeTargets names ecc-hook by its path, unless Git tracks the local file
// after all, and sees to it that Git does not pick the path up.
func claudeTargets(s Site, a hooks.Assistant, l launcher) []target {
	isPersonal := s.Hook != "" && !s.git("ls-files", "--error-unmatch", a.HookFile)
	folder, name := path.Split(a.HookFile)
	ignore := optional{ignoreBlock(name), isPersonal && !s.git("check-ignore", "--quiet", a.HookFile)}
	return []target{
		in(hookList{s.claudeLauncher(l, isPersonal), "", hooksKey, a.Events, groupEntry}, a.HookFile),
		s.statusLineIn(a.HookFile),
		in(stdioServer, ".mcp.json"),
		in(ignore, folder+".gitignore"),
	}
}

func (s Site) claudeLauncher(l launcher, byPath bool) launcher {
	if s.Windows {
		l.line = posixOrPowerShell // Git Bash, if it is installed.
	}
	switch slashed := strings.ReplaceAll(s.Hook, `\`, "/"); {
	case byPath && !s.Windows:
		l.program = shellQuote(s.Hook)
	case byPath && isPlainPath(slashed):
		l.program = slashed
	}
	return l
}

// windsurfTargets serves Devin Local and Cascade. Cascade reads MCP servers only from
// the person's own settings and starts them outside the project, so its snippet names the project.
func windsurfTargets(s Site, a hooks.Assistant, l launcher) []target {
	server := in(plainServer, ".devin/mcp_config.json")
	server.snippet = jsonServer{"mcpServers", `{"command":"ecc","args":["mcp","--project-dir",` + quote(s.Root) + `]}`, ""}
	cascade := launcher{a.Name, l.level, l.program, posix, "powershell", powerShell}
	return []target{
		in(hookList{l, "", nil, a.Events, groupEntry}, a.HookFile),
		server,
		in(hookList{cascade, "", hooksKey, a.LegacyEvents, cascadeEntry}, a.LegacyHookFile),
		in(instructionBlock(), "AGENTS.md"), // Cascade takes no context from a hook
	}
}

// pluginTargets names the schema in a new config. The host would add it, which would show as a change in Git.
func pluginTargets(schema string) func(Site, hooks.Assistant, launcher) []target {
	server := jsonServer{"mcp", `{"type":"local","command":["ecc","mcp"],"enabled":true}`, "\n  \"$schema\": " + quote(schema)}
	return func(_ Site, a hooks.Assistant, _ launcher) []target {
		return []target{in(plugin(a.Name), a.HookFile), in(server, a.Name+".jsonc", a.Name+".json")}
	}
}
