package wiring

import (
	"fmt"
	"regexp"
	"strings"

	"ecc/hooks"
)

// A line is the form of a hook's command, with %s for the call of ecc-hook. A file that can be
// committed gets the same line on every system, so it must suit each shell that its host uses.
// Where those shells allow it, the line exits 0 when the program is missing: a teammate may not have ecc.
type line string

const (
	// anyShell is all that suits Cursor, which pipes the payload into the line's first
	// command on Windows, and elsewhere appends it to the last one as a here-document.
	anyShell line = "%s"
	posix    line = "%s 2>/dev/null || true"
	// posixGroup takes a here-document. Cursor runs Claude Code's hooks too.
	posixGroup line = "{ %s 2>/dev/null || true; }"
	posixOrCmd line = "%s || exit 0"
	// posixOrPowerShell redirects to /dev/null in the one, and to an unset variable, so nowhere, in the other.
	posixOrPowerShell line = "%s 2>${null:-/dev/null}; exit 0"
	powerShell        line = "if (Get-Command ecc-hook -ErrorAction Ignore) { %s }; exit 0"
	// formerWindows is what earlier versions wrote on Windows. It is only recognised.
	formerWindows line = "%s; exit 0"
)

// A launcher writes the shell command by which one assistant runs ecc-hook.
type launcher struct {
	assistant string
	level     hooks.Level
	program   string // a word for the shell
	line      line
	// windowsKey names the second command of a host that keeps one for Windows, and windowsLine is its form.
	windowsKey  string
	windowsLine line
}

func (l launcher) command(event string) string { return l.write(l.line, event) }

func (l launcher) windowsCommand(event string) string { return l.write(l.windowsLine, event) }

func (l launcher) write(form line, event string) string {
	return fmt.Sprintf(string(form), l.program+" "+l.arguments()+" "+event)
}

// arguments are those before the event.
func (l launcher) arguments() string { return strings.TrimSpace(string(l.level) + " " + l.assistant) }

const (
	// plainPath needs no quotes, which PowerShell would take for a string and not a command.
	plainPath  = `[A-Za-z]:/[\pL\pN_./-]*ecc-hook\.exe`
	quotedPath = `'(?:[^']|'\\'')*/ecc-hook(?:\.exe)?'`
)

var (
	isPlainPath = regexp.MustCompile(`^` + plainPath + `$`).MatchString
	call        = regexp.MustCompile(`^(?:ecc-hook|` + plainPath + `|` + quotedPath + `)(?: --user)? (\S+) \w+$`)
)

// wrote reports whether setup wrote command, on any machine. A command of the
// user's own that merely calls ecc-hook is theirs.
func (l launcher) wrote(command string) bool {
	for _, form := range []line{l.line, posix, posixGroup, posixOrPowerShell, formerWindows} {
		before, after, _ := strings.Cut(string(form), "%s")
		rest, opens := strings.CutPrefix(command, before)
		rest, closes := strings.CutSuffix(rest, after)
		if match := call.FindStringSubmatch(rest); opens && closes && match != nil && match[1] == l.assistant {
			return true
		}
	}
	return false
}

// shellQuote makes s one word for a POSIX shell.
func shellQuote(s string) string {
	return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'"
}
