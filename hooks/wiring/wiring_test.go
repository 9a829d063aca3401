package wiring

import (
	"encoding/json"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tailscale/hujson"

	"ecc/hooks"
)

// A tree maps paths to contents. A folder's path ends in a slash.
type tree map[string]string

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newSite(t *testing.T, files tree) Site {
	t.Helper()
	s := Site{Root: t.TempDir(), Hook: "/opt/my tools/ecc-hook"}
	files.write(t, s.Root)
	return s
}

func (files tree) write(t *testing.T, root string) {
	t.Helper()
	for name, text := range files {
		folder, base := filepath.Split(name)
		must(t, os.MkdirAll(filepath.Join(root, folder), 0o755))
		if base != "" {
			must(t, os.WriteFile(filepath.Join(root, name), []byte(text), 0o644))
		}
	}
}

func readTree(t *testing.T, root string) tree {
	t.Helper()
	files := tree{}
	must(t, fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			files[name+"/"] = ""
			return err
		}
		text, _ := os.ReadFile(filepath.Join(root, name)) // a link may lead to a folder
		files[name] = string(text)
		return nil
	}))
	return files
}

func sameTree(t *testing.T, got, want tree) {
	t.Helper()
	if maps.Equal(got, want) {
		return
	}
	for name, text := range got {
		if was, ok := want[name]; !ok || was != text {
			t.Errorf("%s is %q, want %q", name, text, was)
		}
	}
	t.Fatalf("got files %v, want %v", slices.Sorted(maps.Keys(got)), slices.Sorted(maps.Keys(want)))
}

func apply(t *testing.T, plan *Plan) {
	t.Helper()
	must(t, plan.Apply())
	if len(plan.Problems) > 0 {
		t.Fatal(plan.Problems)
	}
}

func named(names ...string) []hooks.Assistant {
	return slices.DeleteFunc(slices.Clone(hooks.Assistants), func(a hooks.Assistant) bool { return !slices.Contains(names, a.Name) })
}

// everywhere puts the same text in every JSON file that setup edits.
func everywhere(text string) tree {
	files := tree{}
	for _, a := range hooks.Assistants {
		for _, t := range (Site{}).places(a) {
			if name := t.paths[len(t.paths)-1]; strings.HasSuffix(name, ".json") {
				files[name] = text
			}
		}
	}
	return files
}

const commented = `// team settings
{
    "zeta": 1.50, /* keep */
    "hooks": {
        "Stop": [
            {"hooks": [{"type": "command", "command": "say 'done' && ecc-hook claude-code Stop"}]} // mine
        ]
    },
    "mcpServers": {
        "other": {"command": "caf\u00e9"} // why
        // more to come
    }
}
// the end`

var jsonLayouts = map[string]string{
	"empty":           "",
	"blank":           "\n",
	"only a mark":     byteOrderMark,
	"empty object":    "{}",
	"empty inside":    "{\n  \"version\": 1,\n  \"hooks\": { \"Stop\": [] },\n  \"mcpServers\": {\n  }\n}\n",
	"only a comment":  "{\n  // nothing yet\n}\n",
	"only a schema":   "{\n  \"$schema\": \"config.json\"\n}",
	"one line":        `{"hooks":{"Stop":[{"command":"true"}]},"b":[1,2]}`,
	"tabs":            "{\n\t\"b\": true,\n\t\"a\": null\n}\n",
	"trailing commas": "{\n  \"hooks\": {\n    \"Stop\": [\n      {\"command\": \"true\"},\n    ],\n  }, // last\n}\n",
	"leading commas":  "{ \"a\": 1\n, \"b\": 2\n}\n",
	"duplicate keys":  `{"hooks": {"a": []}, "hooks": {"b": []}}`,
	"commented":       commented,
	"from Windows":    byteOrderMark + strings.ReplaceAll(commented, "\n", "\r\n"),
}

func roundTrip(t *testing.T, files tree) (wired tree) {
	t.Helper()
	s := newSite(t, files)
	before := readTree(t, s.Root)
	apply(t, s.Install(hooks.Assistants))
	wired = readTree(t, s.Root)
	if got := s.Wired(); len(got) != len(hooks.Assistants) {
		t.Errorf("only %d assistants are wired", len(got))
	}
	apply(t, s.Install(hooks.Assistants))
	sameTree(t, readTree(t, s.Root), wired)
	for _, a := range hooks.Assistants {
		apply(t, s.Uninstall([]hooks.Assistant{a}))
	}
	sameTree(t, readTree(t, s.Root), before)
	return wired
}

func TestJSONSurvivesSetupAndUninstall(t *testing.T) {
	for name, text := range jsonLayouts {
		t.Run(name, func(t *testing.T) {
			wired := roundTrip(t, everywhere(text))
			for path := range everywhere(text) {
				got := wired[path]
				if _, err := hujson.Parse([]byte(strings.TrimPrefix(got, byteOrderMark) + "\n")); err != nil {
					t.Errorf("%s: %v", path, err)
				}
				if json.Valid([]byte(text)) && !json.Valid([]byte(got)) {
					t.Errorf("%s is no longer strict JSON:\n%s", path, got)
				}
				if strings.Contains(text, "\r") && strings.Count(got, "\n") != strings.Count(got, "\r\n") {
					t.Errorf("%s has mixed line endings: %q", path, got)
				}
				if strings.TrimSpace(text) != "" && !isSubsequence(text, got) {
					t.Errorf("%s lost some of its text:\n%s", path, got)
				}
			}
		})
	}
}

func isSubsequence(part, whole string) bool {
	for i := range len(whole) {
		part = strings.TrimPrefix(part, whole[i:i+1])
	}
	return part == ""
}

func TestTextSurvivesSetupAndUninstall(t *testing.T) {
	for _, text := range []string{"", "\n", "# a", "# a\n", "# a\n\n\n", "# a\r\n# b", byteOrderMark + "# a\r\n", "# a\n# b\r\n# c\n"} {
		roundTrip(t, tree{"AGENTS.md": text, ".codex/config.toml": text, ".claude/.gitignore": text})
	}
	roundTrip(t, tree{".codex/config.toml": "model = 'x' # mine\n[mcp_servers]\n[mcp_servers.docs]\nargs = [\n  'a',\n]\n"})
	roundTrip(t, tree{".claude/": "", ".github/": "", "opencode.jsonc": "{ /* mine */ }"})
	roundTrip(t, nil)
}

func TestUninstallKeepsLaterEdits(t *testing.T) {
	s := newSite(t, tree{"AGENTS.md": "# Rules\n"})
	apply(t, s.Install(hooks.Assistants))
	files := readTree(t, s.Root)
	tree{
		"AGENTS.md":          files["AGENTS.md"] + "Use tabs.\n",
		".codex/config.toml": files[".codex/config.toml"] + "[mcp_servers.ecc.env]\nA = 'b'\n\n# docs\n[mcp_servers.docs]\ncommand = 'docs'\n",
		".codex/hooks.json":  strings.Replace(files[".codex/hooks.json"], `"hooks": [`, `"hooks": [{"command": "mine"},`, 1),
		".mcp.json":          "{\"mcpServers\": {\n  // first\n  \"ecc\": {\"command\": \"ecc\", \"args\": [\"mcp\"], \"env\": {}}, \"b\": {}}}",
	}.write(t, s.Root)
	if changes := s.Install(hooks.Assistants).Changes(); len(changes) > 0 {
		t.Errorf("setup would undo the edits: %v", changes)
	}

	apply(t, s.Uninstall(hooks.Assistants))
	sameTree(t, readTree(t, s.Root), tree{
		"./": "", ".codex/": "",
		"AGENTS.md":          "# Rules\nUse tabs.\n",
		".codex/config.toml": "\n# docs\n[mcp_servers.docs]\ncommand = 'docs'\n",
		".codex/hooks.json":  "{\n  \"hooks\": {\n    \"SessionStart\": [\n      {\n        \"hooks\": [{\"command\": \"mine\"}\n        ]\n      }\n    ]\n  }\n}\n",
		".mcp.json":          "{\"mcpServers\": {\n  // first\n   \"b\": {}}}",
	})
}

func TestTheUsersOwnServerIsKept(t *testing.T) {
	own := tree{
		".mcp.json":          `{"mcpServers": {"ecc": {"command": "/opt/ecc", "args": ["mcp"]}}}`,
		".codex/config.toml": "[mcp_servers.ecc]\ncommand = '/opt/ecc'\nargs = ['mcp']\n",
	}
	wired := roundTrip(t, own)
	for name, text := range own {
		if wired[name] != text {
			t.Errorf("%s became %s", name, wired[name])
		}
	}
}

func TestASharedEntryStaysForTheOtherAssistant(t *testing.T) {
	s := newSite(t, nil)
	apply(t, s.Install(named("claude-code", "copilot")))
	apply(t, s.Uninstall(named("copilot")))
	if files := readTree(t, s.Root); !strings.Contains(files[".mcp.json"], `"ecc"`) || files[".github/hooks/ecc.json"] != "" {
		t.Errorf("left %v", files)
	}
}

func TestUnusableFilesAreLeftAloneAndNamed(t *testing.T) {
	bad := tree{
		".claude/settings.local.json": `{"hooks": {`,
		".codex/config.toml":          "mcp_servers = { docs = { command = 'docs' } }\n",
		".codex/hooks.json":           `{"hooks": []}`,
		".cursor/mcp.json":            "\xff\xfe{\x00}\x00",
		".gemini/settings.json":       `[]`,
		".kilo/plugins/ecc.js":        "export const mine = 1;\n",
		"AGENTS.md":                   "<!-- ecc:begin -->\nmine\n",
	}
	s := newSite(t, bad)
	plan := s.Install(hooks.Assistants)
	must(t, plan.Apply())
	files := readTree(t, s.Root)
	if len(plan.Problems) != len(bad) {
		t.Errorf("problems: %v", plan.Problems)
	}
	for _, problem := range plan.Problems {
		if files[problem.Path] != bad[problem.Path] || files[problem.Snippet] == "" {
			t.Errorf("%v: the file is %q and its snippet %q", problem, files[problem.Path], files[problem.Snippet])
		}
	}
}

func TestLinksAreFollowedOnlyInsideTheProject(t *testing.T) {
	outside := newSite(t, tree{"mcp.json": "{}", "claude/": ""}).Root
	before := readTree(t, outside)
	s := newSite(t, tree{"CLAUDE.md": "# Rules\n", ".git/config": "", ".codex/": ""})
	for link, to := range map[string]string{
		".mcp.json": outside + "/mcp.json", ".claude": outside + "/claude", "kilo.json": outside + "/new.json",
		".codex/config.toml": "../.git/config", "AGENTS.md": "CLAUDE.md",
	} {
		must(t, os.Symlink(to, filepath.Join(s.Root, link)))
	}
	plan := s.Install(hooks.Assistants)
	must(t, plan.Apply())
	sameTree(t, readTree(t, outside), before)
	files := readTree(t, s.Root)
	if len(plan.Problems) != 5 || files[".git/config"] != "" || !strings.Contains(files["CLAUDE.md"], "ecc:begin") {
		t.Errorf("problems %v, files %v", plan.Problems, files)
	}
	if _, err := os.Readlink(filepath.Join(s.Root, "AGENTS.md")); err != nil {
		t.Errorf("the link was replaced: %v", err)
	}
}

func TestAFileKeepsItsMode(t *testing.T) {
	s := newSite(t, tree{".mcp.json": "{}"})
	name := filepath.Join(s.Root, ".mcp.json")
	must(t, os.Chmod(name, 0o600))
	apply(t, s.Install(named("copilot")))
	info, err := os.Stat(name)
	must(t, err)
	if info.Mode().Perm() != 0o600 {
		t.Errorf("mode %v", info.Mode())
	}
}

func TestAMovedInstallIsCorrectedInPlace(t *testing.T) {
	s := newSite(t, nil)
	apply(t, s.Install(named("claude-code")))
	want := strings.ReplaceAll(readTree(t, s.Root)[".claude/settings.local.json"], "/opt/my tools", "/usr/bin")
	s.Hook = "/usr/bin/ecc-hook"
	apply(t, s.Install(named("claude-code")))
	if got := readTree(t, s.Root)[".claude/settings.local.json"]; got != want {
		t.Errorf("got %s", got)
	}
}

func FuzzJSONRoundTrip(f *testing.F) {
	for _, text := range jsonLayouts {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, target := range (Site{}).places(named("gemini-cli")[0]) {
			added, err := edit(text, target.add)
			if err != nil {
				if strings.Contains(err.Error(), "does not parse") && json.Valid([]byte(text)) {
					t.Fatalf("the edit broke it: %v", err)
				}
				continue
			}
			if again, err := edit(added, target.add); err != nil || again != added {
				t.Fatalf("a second run gave %q, %v", again, err)
			}
			if removed, err := edit(added, target.remove); err != nil || target.isIn(removed) {
				t.Fatalf("removal gave %q, %v", removed, err)
			}
		}
	})
}
