package check

import "strings"

var committed = lazy(`(?m)^\[[^\]\n]+ ([0-9a-f]{7,})\] (.+)$`)

// Commit returns the hash and subject of the Git commit that a command line made, or "".
func Commit(command, output string) string {
	if !strings.Contains(command, "git ") || !strings.Contains(command, " commit") {
		return ""
	}
	groups := committed().FindStringSubmatch(output)
	if groups == nil {
		return ""
	}
	return groups[1] + " " + groups[2]
}
