package wiring

import (
	"cmp"
	"path"
	"strings"

	"ecc/hooks"
)

// A Start is how an assistant runs its first hook.
type Start struct {
	Arguments []string // The program and its arguments.
	Input     string
	Folder    string // Relative to the project.
}

// Start returns how the assistant would send payload to its first hook on this
// system. The command is built afresh: a cloned config could name any program.
func (s Site) Start(a hooks.Assistant, payload string) Start {
	start := Start{Input: payload, Folder: "."}
	event := a.Events[0]
	list, usesShell := s.targets(a)[0].part.(hookList)
	if !usesShell {
		start.Arguments = strings.Fields("ecc-hook " + string(s.Level) + " " + a.Name + " " + event)
		return start
	}
	command := list.command(event)
	if list.InHookFolder {
		start.Folder = path.Dir(a.HookFile)
	}
	switch {
	case s.Windows && list.Line == hooks.PosixOrCmd:
		start.Arguments = []string{"cmd", "/c", command}
	case s.Windows:
		command = list.write(cmp.Or(list.WindowsLine, list.Line), event)
		if list.EmbedsPayload {
			command = "$OutputEncoding = [Text.UTF8Encoding]::new($false); $input | " + command
		}
		start.Arguments = []string{"powershell", "-NoProfile", "-NonInteractive", "-Command", command}
	case list.EmbedsPayload:
		start.Arguments = []string{"/bin/sh", "-c", command + " <<'CURSOR_HOOK_EOF'\n" + payload + "\nCURSOR_HOOK_EOF"}
		start.Input = ""
	default:
		start.Arguments = []string{"/bin/sh", "-c", command}
	}
	return start
}
