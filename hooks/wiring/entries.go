package wiring

import "fmt"

// The functions here write the element for one event in each host's list of hooks.

// commands gives an entry's members that hold a command.
func commands(l launcher, event string) string {
	members := `"command":` + quote(l.command(event))
	if l.windowsKey != "" {
		members += "," + quote(l.windowsKey) + ":" + quote(l.windowsCommand(event))
	}
	return members
}

func commandEntry(l launcher, event string, timeout int) string {
	return fmt.Sprintf(`{"type":"command",%s,"timeout":%d}`, commands(l, event), timeout)
}

func groupEntry(l launcher, event string) string {
	return `{"hooks":[` + commandEntry(l, event, hookSeconds) + `]}`
}

func codexEntry(l launcher, event string) string {
	if event == "SessionEnd" || event == "Interrupt" {
		return `{"hooks":[` + commandEntry(l, event, 3) + `]}` // the most that Codex allows there
	}
	return groupEntry(l, event)
}

// geminiEntry gives the timeout in milliseconds.
func geminiEntry(l launcher, event string) string {
	return fmt.Sprintf(`{"hooks":[{"name":"ecc","type":"command","command":%s,"timeout":%d}]}`, quote(l.command(event)), hookSeconds*1000)
}

func copilotEntry(l launcher, event string) string {
	return commandEntry(l, event, hookSeconds)
}

func cursorEntry(l launcher, event string) string {
	return fmt.Sprintf(`{"command":%s,"timeout":%d}`, quote(l.command(event)), hookSeconds)
}

func cascadeEntry(l launcher, event string) string {
	return fmt.Sprintf(`{%s,"show_output":false}`, commands(l, event))
}

// antigravityEntry groups only the tool event. One entry of the wrong shape disables the whole file.
func antigravityEntry(l launcher, event string) string {
	if event == "PostToolUse" {
		return `{"matcher":"*","hooks":[` + commandEntry(l, event, hookSeconds) + `]}`
	}
	return commandEntry(l, event, hookSeconds)
}
