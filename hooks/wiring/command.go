package wiring

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"ecc/hooks"
)

// formerWindows is what earlier versions wrote on Windows. It is only recognised.
const formerWindows hooks.Line = "%s; exit 0"

// A launcher writes the shell command by which one assistant runs ecc-hook.
type launcher struct {
	hooks.HookList
	assistant string
	level     hooks.Level
	program   string // a word for the shell
}

func (l launcher) command(event string) string { return l.write(l.Line, event) }

func (l launcher) windowsCommand(event string) string { return l.write(l.WindowsLine, event) }

func (l launcher) write(form hooks.Line, event string) string {
	return fmt.Sprintf(string(form), l.program+" "+l.arguments()+" "+event)
}

// entry returns the element for an event's list: a handler, or a group that holds one.
func (l launcher) entry(event string) string {
	members := `"command":` + quote(l.command(event))
	if l.WindowsKey != "" {
		members += "," + quote(l.WindowsKey) + ":" + quote(l.windowsCommand(event))
	}
	if slices.Contains(l.OtherEvents, event) {
		return fmt.Sprintf(l.OtherEntry, members)
	}
	return fmt.Sprintf(l.Entry, members)
}

// path returns the keys that lead to the events.
func (l launcher) path() []string { return strings.Fields(l.Under) }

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
	for _, form := range []hooks.Line{l.Line, hooks.Posix, hooks.PosixGroup, hooks.PosixOrPowerShell, formerWindows} {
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
