package activity

import (
	"slices"
	"strings"
)

// ownPrefixes are how the assistants spell a tool of the MCP server named ecc.
var ownPrefixes = []string{"mcp__ecc__", "mcp_ecc_", "ecc_", "ecc-", "ecc/"}

// ownTools are ecc's MCP tools, for Cursor, which does not name the server.
var ownTools = []string{
	"recall", "search", "recent", "graph_query", "get", "list", "timeline", "audit", "remember", "update", "review",
}

// isEcc reports whether the call went to ecc's own MCP server.
func (c Call) isEcc() bool {
	name, anonymous := strings.CutPrefix(c.Name, "MCP:")
	return anonymous && slices.Contains(ownTools, name) ||
		slices.ContainsFunc(ownPrefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) }) ||
		c.Input.Get("ServerName").Str == "ecc"
}

// countStatements counts the statements of a command line that run ecc or read
// its files, and those that do other work. A pipeline goes by its first program.
func countStatements(line string) (own, others int) {
	if !strings.Contains(line, "ecc") && !strings.Contains(line, ".engram-cc") {
		return 0, 1
	}
	for _, statement := range statements(line) {
		switch name := program(statement); {
		case name == "ecc" || name == "ecc-hook":
			own++
		case strings.Contains(strings.ReplaceAll(statement, "2>", ""), ">"): // It writes a file.
			others++
		case slices.Contains([]string{"cat", "head", "tail", "sqlite3"}, name) && strings.Contains(statement, ".engram-cc/"):
			own++
		case !slices.Contains([]string{"", "cd", "echo", "true"}, name):
			others++
		}
	}
	return own, others
}

// statements splits a command line at ;, &&, || and line ends outside quotes.
func statements(line string) []string {
	var parts []string
	var quote byte
	start := 0
	for i := 0; i < len(line); i++ {
		switch b := line[i]; {
		case b == '\\' && quote != '\'':
			i++
		case quote != 0:
			if b == quote {
				quote = 0
			}
		case b == '"' || b == '\'':
			quote = b
		case b == ';' || b == '\n' || strings.HasPrefix(line[i:], "&&") || strings.HasPrefix(line[i:], "||"):
			parts = append(parts, line[start:i])
			start = i + 1
		}
	}
	return append(parts, line[start:])
}

// program is the name of what a statement runs, after any variable assignments.
func program(statement string) string {
	for word := range strings.FieldsSeq(strings.TrimLeft(statement, "&|")) {
		if word != "env" && !strings.Contains(word, "=") {
			return programName(word)
		}
	}
	return ""
}
