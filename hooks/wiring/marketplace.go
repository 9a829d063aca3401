package wiring

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/tidwall/gjson"

	"ecc"
	"ecc/hooks"
)

// A pluginFormat is how an assistant wants its wiring as a plugin. Each has a folder
// of its own, because they all read hooks/hooks.json, in different dialects.
type pluginFormat struct {
	assistant       string
	manifest        string
	listing, source string // the marketplace's file, and how that names a folder
	server          string // in place of the plain entry
	install         string // commands, with %s for the folder
	isEnabled       func(userFolder string) bool
}

var pluginFormats = []pluginFormat{
	{
		assistant: "claude-code", manifest: ".claude-plugin/plugin.json", listing: ".claude-plugin/marketplace.json", source: `%q`,
		install: "claude plugin marketplace add %s && claude plugin install ecc@ecc", isEnabled: enabledInSettings,
	},
	{
		assistant: "codex", manifest: ".codex-plugin/plugin.json", listing: ".agents/plugins/marketplace.json", source: `{"source":"local","path":%q}`,
		install: "codex plugin marketplace add %s && codex plugin add ecc@ecc", isEnabled: enabledInCodex,
	},
	{
		assistant: "gemini-cli", manifest: "gemini-extension.json", install: "gemini extensions install %s",
		isEnabled: func(folder string) bool { return anyExists(folder, []string{"extensions/ecc"}) },
	},
	{
		assistant: "copilot", manifest: "plugin.json", listing: ".github/plugin/marketplace.json", source: `%q`,
		server:  `{"command":"ecc","args":["mcp"],"cwd":"."}`, // It would start in the plugin's folder.
		install: "copilot plugin marketplace add %s && copilot plugin install ecc@ecc", isEnabled: enabledInSettings,
	},
}

const pluginAbout = `"description":"One local memory for every AI coding assistant on a project"`

// WritePlugins makes dir a marketplace that has a plugin for each assistant that takes one.
// It returns a title and the commands that install it, for each.
func WritePlugins(dir string) (installs [][]string, err error) {
	for _, format := range pluginFormats {
		a, _ := hooks.Find(format.assistant)
		files, err := format.files(a)
		if err != nil {
			return nil, err
		}
		for name, text := range files {
			if err := writeJSON(filepath.Join(dir, name), text); err != nil {
				return nil, err
			}
		}
		folder := dir
		if format.listing == "" {
			folder = filepath.Join(dir, a.Name)
		}
		installs = append(installs, []string{a.Title, fmt.Sprintf(format.install, shellQuote(folder))})
	}
	return installs, nil
}

func (f pluginFormat) files(a hooks.Assistant) (map[string]string, error) {
	site := Site{Level: hooks.Plugin, Windows: runtime.GOOS == "windows"}
	hookFile, err := site.targets(a)[0].add("")
	manifest := `"name":"ecc","version":` + quote(ecc.Version) + `,` + pluginAbout
	servers := `"mcpServers":{"ecc":` + cmp.Or(f.server, `{"command":"ecc","args":["mcp"]}`) + `}`
	files := map[string]string{a.Name + "/hooks/hooks.json": hookFile}
	if f.listing == "" {
		manifest += "," + servers
	} else {
		files[a.Name+"/.mcp.json"] = "{" + servers + "}"
		entry := `{"name":"ecc",` + pluginAbout + `,"source":` + fmt.Sprintf(f.source, "./"+a.Name) + `}`
		files[f.listing] = `{"name":"ecc","owner":{"name":"ecc"},"plugins":[` + entry + `]}`
	}
	files[a.Name+"/"+f.manifest] = "{" + manifest + "}"
	return files, err
}

func writeJSON(path, text string) error {
	var indented bytes.Buffer
	if err := json.Indent(&indented, []byte(strings.TrimSpace(text)+"\n"), "", "  "); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return os.WriteFile(path, indented.Bytes(), 0o666)
}

// HasPlugin reports whether the person has installed ecc's plugin in the assistant.
func HasPlugin(a hooks.Assistant) bool {
	for _, format := range pluginFormats {
		if format.assistant == a.Name && a.UserFolder() != "" {
			return format.isEnabled(a.UserFolder())
		}
	}
	return false
}

func enabledInSettings(folder string) bool {
	settings, _ := os.ReadFile(filepath.Join(folder, "settings.json")) // Without it nothing is enabled.
	return gjson.GetBytes(settings, `enabledPlugins.ecc\@ecc`).Bool()
}

func enabledInCodex(folder string) bool {
	var config struct {
		Plugins map[string]struct{ Enabled bool }
	}
	text, _ := os.ReadFile(filepath.Join(folder, "config.toml")) // Likewise.
	return toml.Unmarshal(text, &config) == nil && config.Plugins["ecc@ecc"].Enabled
}
