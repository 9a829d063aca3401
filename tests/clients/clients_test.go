//go:build clients && linux

package clients

import "strings"

// A client is how to run one assistant offline, and what its tools are called.
// The options that grant trust and approve every tool are the test's: setup never sets them.
type client struct {
	name        string
	command     []string // under node_modules; the prompt is appended
	environment []string
	home        map[string]string // files; PROJECT stands for the project's folder
	cues        []cue             // for a client that takes its prompts on standard input
	mayFail     bool              // its turn is meant to end early, which its exit code may tell
	write       func(path, content string) step
	shell       func(command string) step
	mcp         func(tool string, arguments object) step
}

func writeTool(tool, pathKey, contentKey string) func(string, string) step {
	return func(path, content string) step {
		return step{Tool: tool, Arguments: object{pathKey: path, contentKey: content}}
	}
}

func shellTool(tool string) func(string) step {
	return func(command string) step {
		return step{Tool: tool, Arguments: object{"command": command, "description": "Run it"}}
	}
}

func mcpTool(prefix string) func(string, object) step {
	return func(tool string, arguments object) step { return step{Tool: prefix + tool, Arguments: arguments} }
}

var claude = client{
	name: "claude-code",
	command: []string{
		"@anthropic-ai/claude-code-linux-x64/claude", "--allowedTools", "Bash,Write,mcp__ecc", "--permission-mode", "acceptEdits", "-p",
	},
	environment: []string{
		"ANTHROPIC_BASE_URL=" + modelURL, "ANTHROPIC_API_KEY=unused", "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1",
	},
	write: writeTool("Write", "file_path", "content"), shell: shellTool("Bash"), mcp: mcpTool("mcp__ecc__"),
}

var codex = client{
	name:        "codex",
	command:     []string{".bin/codex", "exec", "-s", "danger-full-access", "--dangerously-bypass-hook-trust", "-m", "gpt-5.5"},
	environment: []string{"SCRIPTED_KEY=unused"},
	home: map[string]string{".codex/config.toml": `
		model_provider = "scripted"
		check_for_update_on_startup = false
		analytics.enabled = false
		feedback.enabled = false
		features.plugins = false
		projects."PROJECT".trust_level = "trusted"
		[model_providers.scripted]
		name = "scripted"
		base_url = "` + modelURL + `/v1"
		env_key = "SCRIPTED_KEY"
		wire_api = "responses"
	`},
	write: func(path, content string) step {
		return step{Tool: "apply_patch", Input: "*** Begin Patch\n*** Add File: " + path + "\n+" + content + "*** End Patch\n"}
	},
	shell: func(command string) step { return step{Tool: "exec_command", Arguments: object{"cmd": command}} },
	mcp: func(tool string, arguments object) step {
		return step{Tool: tool, Namespace: "mcp__ecc", Arguments: arguments}
	},
}

var gemini = client{
	name:    "gemini-cli",
	command: []string{".bin/gemini", "-m", "gemini-2.5-pro", "--approval-mode", "yolo", "-p"},
	environment: []string{
		"GOOGLE_GEMINI_BASE_URL=" + modelURL, "GEMINI_API_KEY=unused", "GEMINI_CLI_TRUST_WORKSPACE=true",
		"GEMINI_CLI_NO_RELAUNCH=true", "GEMINI_TELEMETRY_ENABLED=false",
	},
	home: map[string]string{".gemini/settings.json": `{
		"security": {"auth": {"selectedType": "gemini-api-key"}},
		"privacy": {"usageStatisticsEnabled": false},
		"general": {"enableAutoUpdate": false, "enableAutoUpdateNotification": false}
	}`},
	write: writeTool("write_file", "file_path", "content"), shell: shellTool("run_shell_command"), mcp: mcpTool("mcp_ecc_"),
}

var copilot = client{
	name:    "copilot",
	command: []string{".bin/copilot", "--allow-all-tools", "-s", "-p"},
	environment: []string{
		"COPILOT_PROVIDER_BASE_URL=" + modelURL + "/v1", "COPILOT_PROVIDER_API_KEY=unused", "COPILOT_MODEL=scripted",
		"COPILOT_OFFLINE=true", "COPILOT_AUTO_UPDATE=false", "COPILOT_ALLOW_ALL=true",
	},
	write: writeTool("create", "path", "file_text"), shell: shellTool("bash"), mcp: mcpTool("ecc-"),
}

// contextTokens is the window that OpenCode and Kilo are told the model has.
const contextTokens = 100000

var (
	opencode = pluginHost("opencode", "opencode-linux-x64/bin/opencode", "run")
	kilo     = pluginHost("kilo", "@kilocode/cli-linux-x64/bin/kilo", "run", "--auto")
)

// opencode2 is wired as opencode is. Its models reach MCP servers through a script.
var opencode2 = func() client {
	c := pluginHost("opencode", "@opencode/cli-linux-x64/bin/opencode", "run", "--auto")
	c.write = writeTool("write", "path", "content")
	c.shell = func(command string) step { return step{Tool: "shell", Arguments: object{"command": command}} }
	c.mcp = func(tool string, arguments object) step {
		return step{Tool: "execute", Arguments: object{"code": "return await tools.ecc." + tool + "(" + encode(arguments) + ")"}}
	}
	return c
}()

func pluginHost(name string, command ...string) client {
	environment := []string{"npm_config_offline=true", "KILO_TELEMETRY_LEVEL=off"}
	for _, feature := range []string{"AUTOUPDATE", "MODELS_FETCH", "LSP_DOWNLOAD", "DEFAULT_PLUGINS", "SHARE"} {
		environment = append(environment, strings.ToUpper(name)+"_DISABLE_"+feature+"=1")
	}
	settings := object{
		"model": "scripted/m", "small_model": "scripted/m", "enabled_providers": []string{"scripted"},
		"provider": object{"scripted": object{
			"npm":     "@ai-sdk/openai-compatible",
			"options": object{"baseURL": modelURL + "/v1", "apiKey": "unused"},
			"models":  object{"m": object{"limit": object{"context": contextTokens, "output": 4000}}},
		}},
	}
	return client{
		name: name, command: command, environment: environment,
		home:  map[string]string{".config/" + name + "/" + name + ".json": encode(settings)},
		write: writeTool("write", "filePath", "content"), shell: shellTool("bash"), mcp: mcpTool("ecc_"),
	}
}
