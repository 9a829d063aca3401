package wiring

import (
	"os"
	"path"
	"path/filepath"
	"strings"

	"ecc/hooks"
)

// A target is a part and its file: the first of paths that exists, or else the last.
type target struct {
	part
	paths []string
	// snippet is what to offer for merging by hand. It is nearly always the part itself.
	snippet part
}

func in(p part, paths ...string) target { return target{p, paths, p} }

// targets lists what to write for an assistant, its hook file first.
func (s Site) targets(a hooks.Assistant) []target {
	hookFile, serverFiles := a.HookFile, a.Setup.ServerFiles
	if s.Level == hooks.User {
		hookFile = s.relative(a.UserFolder(), a.Setup.User.HookFile)
		serverFiles = nil
		for _, name := range a.Setup.User.ServerFiles {
			serverFiles = append(serverFiles, s.relative(a.UserFolder(), name))
		}
	}
	list := s.hookList(a, a.Setup.Hooks, a.Events)
	server := in(jsonServer(a.Setup.Server), serverFiles...)
	switch {
	case a.Name == "claude-code":
		return s.claudeTargets(list, hookFile, server)
	case a.Name == "windsurf" && s.Level != hooks.User:
		return s.windsurfTargets(a, list, server)
	case list.Entry == "":
		return []target{in(plugin(list.arguments()), hookFile), server}
	case path.Ext(serverFiles[0]) == ".toml":
		server = in(tomlServer{}, serverFiles...)
	}
	return []target{in(list, hookFile), server}
}

func (s Site) hookList(a hooks.Assistant, form hooks.HookList, events []string) hookList {
	return hookList{launcher{form, a.Name, s.Level, "ecc-hook"}, events}
}

// claudeTargets names ecc-hook by its path, unless Git tracks the local file
// after all, and sees to it that Git does not pick the path up.
func (s Site) claudeTargets(list hookList, hookFile string, server target) []target {
	if s.Level == hooks.User {
		if !filepath.IsAbs(os.Getenv("CLAUDE_CONFIG_DIR")) { // The file is then beside the folder.
			server.paths = []string{s.relative(s.home, ".claude.json")}
		}
		list.launcher = s.claudeLauncher(list.launcher, s.Hook != "")
		return []target{in(list, hookFile), s.statusLineIn(hookFile), server}
	}
	isPersonal := s.Hook != "" && !s.git("ls-files", "--error-unmatch", hookFile)
	list.launcher = s.claudeLauncher(list.launcher, isPersonal)
	folder, name := path.Split(hookFile)
	ignore := optional{ignoreBlock(name), isPersonal && !s.git("check-ignore", "--quiet", hookFile)}
	return []target{in(list, hookFile), s.statusLineIn(hookFile), server, in(ignore, folder+".gitignore")}
}

func (s Site) claudeLauncher(l launcher, byPath bool) launcher {
	if s.Windows {
		l.Line = hooks.PosixOrPowerShell // Git Bash, if it is installed.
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
func (s Site) windsurfTargets(a hooks.Assistant, list hookList, server target) []target {
	list.Under = "" // A project's file holds nothing but hooks.
	server.snippet = jsonServer{Under: a.Setup.Server.Under, Entry: `{"command":"ecc","args":["mcp","--project-dir",` + quote(s.Root) + `]}`}
	return []target{
		in(list, a.HookFile),
		server,
		in(s.hookList(a, a.LegacyHooks, a.LegacyEvents), a.LegacyHookFile),
		in(instructionBlock(), "AGENTS.md"), // Cascade takes no context from a hook
	}
}
