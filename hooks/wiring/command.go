package wiring

import (
	"regexp"
	"strings"
)

// A launcher writes the shell command by which one assistant runs ecc-hook.
// Every form exits 0 when the program is missing: a teammate may not have ecc.
type launcher struct {
	assistant string
	program   string // an absolute path, or "" to search PATH
	windows   bool
}

func (l launcher) command(event string) string {
	arguments := " " + l.assistant + " " + event
	switch {
	case l.program != "":
		// Only Claude Code has a local file, and it runs hooks in a POSIX shell on Windows too.
		program := l.program
		if l.windows {
			program = strings.ReplaceAll(program, `\`, "/")
		}
		return shellQuote(program) + arguments + " 2>/dev/null || true"
	case l.windows:
		return "ecc-hook" + arguments + "; exit 0" // means the same to PowerShell and to sh
	default:
		return "ecc-hook" + arguments + " 2>/dev/null || true"
	}
}

// powershell is the command for hosts that keep a separate one for Windows.
func (l launcher) powershell(event string) string {
	return "if (Get-Command ecc-hook -ErrorAction Ignore) { ecc-hook " + l.assistant + " " + event + " }; exit 0"
}

var launch = regexp.MustCompile(`^(?:ecc-hook|'(?:[^']|'\\'')*/ecc-hook(?:\.exe)?') (\S+) \S+(?: 2>/dev/null \|\| true|; exit 0)$`)

// wrote reports whether setup wrote command, on any machine. A command of the
// user's own that merely calls ecc-hook is theirs.
func (l launcher) wrote(command string) bool {
	match := launch.FindStringSubmatch(command)
	return match != nil && match[1] == l.assistant
}

// shellQuote makes s one word for a POSIX shell.
func shellQuote(s string) string {
	return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'"
}
