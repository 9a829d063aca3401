package hooks

// Setup says how an assistant is found, wired and started. Package wiring acts on it.
type Setup struct {
	Programs, InHome, InProject []string // Signs that it is in use.
	Launch                      []string // Starts it in a terminal, with the prompt that follows.
	// Trust is what the person must still accept. UserTrust takes its place for hooks that are the person's own.
	Trust, UserTrust string

	Hooks HookList // Empty for an assistant that loads the OpenCode plugin.
	// Server goes in the first of ServerFiles that exists, or else the last. A TOML file needs none.
	Server      Server
	ServerFiles []string
	User        UserConfig
}

// A HookList is the form of an assistant's hook file.
type HookList struct {
	Seed  string // The members that a new file holds besides.
	Under string // The key that holds the events.
	// Entry is the element for an event, with %s for the members that hold its command. OtherEvents take OtherEntry.
	Entry, OtherEntry string
	OtherEvents       []string

	// Line suits the shells in which it runs a hook. Some hosts keep a second command for Windows, under WindowsKey.
	Line, WindowsLine Line
	WindowsKey        string
	EmbedsPayload     bool // In the command, and not on its standard input.
	InHookFolder      bool // It runs hooks in the hook file's folder, and not in the project's.
}

// The entries that several hosts share. Ten seconds are far more than a hook needs, and only bound the harm of a stalled disk.
const (
	commandEntry = `{"type":"command",%s,"timeout":10}`
	groupEntry   = `{"hooks":[` + commandEntry + `]}`
	versionOne   = `"version": 1`
)

// A Line is the form of a hook's command, with %s for the call of ecc-hook. A file that can be
// committed gets the same line on every system, so it must suit each shell that its host uses.
// Where those shells allow it, the line exits 0 when the program is missing: a teammate may not have ecc.
type Line string

// The forms of a command.
const (
	// AnyShell is all that suits Cursor, which pipes the payload into the line's first
	// command on Windows, and elsewhere appends it to the last one as a here-document.
	AnyShell Line = "%s"
	Posix    Line = "%s 2>/dev/null || true"
	// PosixGroup takes a here-document. Cursor runs Claude Code's hooks too.
	PosixGroup Line = "{ %s 2>/dev/null || true; }"
	PosixOrCmd Line = "%s || exit 0"
	// PosixOrPowerShell redirects to /dev/null in the one, and to an unset variable, so nowhere, in the other.
	PosixOrPowerShell Line = "%s 2>${null:-/dev/null}; exit 0"
	PowerShell        Line = "if (Get-Command ecc-hook -ErrorAction Ignore) { %s }; exit 0"
)

// A Server is ecc's entry in a JSON file of MCP servers.
type Server struct {
	Under string // The key that lists the servers.
	Entry string
	Seed  string // The members that a new file holds besides.
}

var (
	plainServer = Server{Under: "mcpServers", Entry: `{"command":"ecc","args":["mcp"]}`}
	stdioServer = Server{Under: "mcpServers", Entry: `{"type":"stdio","command":"ecc","args":["mcp"]}`}
)

// A UserConfig is where an assistant keeps a person's own settings.
type UserConfig struct {
	InHome string
	// Variable moves the folder, to its value followed by InVariable. On Windows, WindowsVariable takes its place, if set.
	Variable, WindowsVariable, InVariable string
	// The files are relative to the folder.
	HookFile    string
	ServerFiles []string
}
