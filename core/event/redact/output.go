package redact

import "strings"

// Output is Clipped for what a command printed. A command that names a secret and prints
// one word, as "printenv API_KEY" does, is that word's label.
func Output(command, output string, limit int) string {
	output = Clipped(output, limit)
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
