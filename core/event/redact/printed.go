package redact

import "strings"

// Printed returns a command's output, or the mark if that is one word and the command
// names it as a secret, as "printenv API_KEY" does.
func Printed(command, output string) string {
	word := strings.Trim(output, "\" \n")
	if word == "" || has(word, isSpace) || strings.Contains(command, "\n") || strings.Contains(word, secretMark) {
		return output
	}
	for name := range runs(command, isNameByte) {
		k := kindOf(name.of(command))
		isFile := isOneOf(at(command, name.End), "/.")
		isCommit := isHashOrUUID(word) && !isVariable(name.of(command))
		if k >= token && !isFile && !isCommit && isSecret(k, inProse, word[:min(len(word), maxValue)]) {
			return strings.Replace(output, word, secretMark, 1)
		}
	}
	return output
}
