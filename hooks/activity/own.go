package activity

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// maxOwnBytes bounds the parser's recursion. A longer line is a script, not a call of ecc.
const maxOwnBytes = 32 << 10

// readers are the programs with which a model prints ecc's own files.
var readers = []string{"cat", "head", "tail", "sqlite3"}

// ownPrefixes are how the assistants spell a tool of the MCP server named ecc.
var ownPrefixes = []string{"mcp__ecc__", "mcp__plugin_ecc_ecc__", "mcp_ecc_", "ecc_", "ecc-", "ecc/"}

// ownTools are ecc's MCP tools, for Cursor, which does not name the server.
var ownTools = []string{
	"recall", "search", "recent", "graph_query", "why", "get", "list", "timeline", "audit", "remember", "update", "link", "judge", "review",
}

// isEcc reports whether the call went to ecc's own MCP server.
func (c Call) isEcc() bool {
	name, anonymous := strings.CutPrefix(c.Name, "MCP:")
	return anonymous && slices.Contains(ownTools, name) ||
		slices.ContainsFunc(ownPrefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) }) ||
		c.Input.Get("ServerName").Str == "ecc" ||
		c.Name == "CallMcpTool" && strings.HasSuffix("-"+c.Input.Get("server").Str, "-ecc") // Cursor puts the scope first.
}

// countStatements counts the statements of a command line that run ecc or read
// its files, and those that do other work. A pipeline goes by its first program.
func countStatements(line string) (own, others int) {
	if len(line) > maxOwnBytes || !strings.Contains(line, "ecc") && !strings.Contains(line, ".engram-cc") {
		return 0, 1
	}
	script, err := syntax.NewParser().Parse(strings.NewReader(line), "")
	if err != nil {
		return 0, 1
	}
	for statements := script.Stmts; len(statements) > 0; statements = statements[1:] {
		statement := statements[0]
		if pair, ok := statement.Cmd.(*syntax.BinaryCmd); ok {
			if statements = append(statements, pair.X); pair.Op == syntax.AndStmt || pair.Op == syntax.OrStmt {
				statements = append(statements, pair.Y)
			}
			continue
		}
		call, ok := statement.Cmd.(*syntax.CallExpr)
		if !ok || len(call.Args) == 0 {
			others++
			continue
		}
		source := func(node syntax.Node) string { return line[node.Pos().Offset():node.End().Offset()] }
		writes := slices.ContainsFunc(statement.Redirs, func(r *syntax.Redirect) bool {
			return r.N == nil && (r.Op == syntax.RdrOut || r.Op == syntax.AppOut)
		})
		switch name := programName(source(call.Args[0])); {
		case name == "ecc" || name == "ecc-hook":
			own++
		case !writes && slices.Contains(readers, name) && strings.Contains(source(call), ".engram-cc/"):
			own++
		case writes || !slices.Contains([]string{"cd", "echo", "true"}, name):
			others++
		}
	}
	return own, others
}
