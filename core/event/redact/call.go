package redact

import "strings"

// The methods here read the strings that code passes after a name.

// asArgument reads the strings in setPassword("…") and define('DB_PASSWORD', '…').
func (l label) asArgument() (value, setting) {
	end := l.end()
	isCall := at(l.text, l.End) == '('
	isFirstArgument := at(l.text, l.Start-2) == '(' && end > l.End && at(l.text, end) == ','
	if !isCall && !isFirstArgument {
		return value{}, inProse
	}
	v := readValue(l.text, skip(l.text, end+1, isBlank))
	isLast := at(l.text, v.End+1) == ')'
	if !v.isQuoted || !isLast || has(v.of(l.text), isSpace) {
		return value{}, inProse
	}
	return v, inCode
}

// asLogin reads the second string in auth=("user", "…") and SetBasicAuth("user", "…").
func (l label) asLogin() (value, setting) {
	s := l.text
	open := skip(s, l.End, func(b byte) bool { return isOneOf(b, " =") })
	if at(s, open) != '(' || !strings.HasSuffix(strings.ToLower(l.of(s)), "auth") {
		return value{}, inProse
	}
	user := readValue(s, open+1)
	if !user.isQuoted || at(s, user.End+1) != ',' {
		return value{}, inProse
	}
	v := readValue(s, skip(s, user.End+2, isBlank))
	if !v.isQuoted || at(s, v.End+1) != ')' {
		return value{}, inProse
	}
	return v, inQuotes
}

// asFallback reads the string in `process.env.API_KEY || "…"` and `os.getenv("API_KEY") or "…"`.
func (l label) asFallback() (value, setting) {
	end := l.end()
	if at(l.text, end) == ')' {
		end++
	}
	if !isVariable(l.of(l.text)) || !hasAnyPrefix(l.text[end:], " || ", " ?? ", " or ") {
		return value{}, inProse
	}
	v := readValue(l.text, end+len(" || "))
	if !v.isQuoted || l.text[v.Start-1] == '`' {
		return value{}, inProse
	}
	return v, inQuotes
}
