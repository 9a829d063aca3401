package redact

import "strings"

// Each method here reads one way of writing a value after its name. It returns an empty value if the text is not written so.

// assigned reads name=value, name: value and their like.
func (l label) assigned() (value, setting) {
	s := l.text
	sign := skip(s, l.end(), isBlank)
	signEnd := skip(s, sign, func(b byte) bool { return isOneOf(b, ":=?>") })
	if strings.HasPrefix(s[sign:], "：") {
		signEnd = sign + len("：")
	}
	operator := s[sign:signEnd]
	if !wordList(" = : ： := => ?= == === ").has(operator) {
		return value{}, inProse
	}
	start := skip(s, signEnd, isBlank)
	if strings.HasPrefix(s[signEnd:], "** ") {
		start = signEnd + len("** ")
	}
	if l.kind == token {
		start = afterScheme(s, start)
	}
	if next, ok := nextLine(s, start); ok {
		return l.alone(next)
	}
	isTight := operator == "=" && sign == l.End && start == signEnd
	isField := isOneOf(at(s, l.Start-1), "?&")
	switch {
	case strings.HasPrefix(operator, "=="):
		return l.valueAt(start, inProse)
	case isTight && at(s, l.Start-1) == ';':
		return l.inConnectionString(start)
	case isTight && (isVariable(l.of(s)) || l.isFlag() || isField):
		return l.valueAt(start, inShell)
	case start > signEnd && isScheme(strings.TrimSpace(s[signEnd:start])):
		return l.valueAt(start, inShell)
	}
	v, where := l.valueAt(start, inCode)
	if where == inCode && l.startsLine() && at(s, v.End) == '\n' {
		where = inConfig
	}
	return v, where
}

// inConnectionString reads a field that may have spaces, since a semicolon ends it.
func (l label) inConnectionString(i int) (value, setting) {
	v := readValue(l.text, i)
	field, _, isEnded := strings.Cut(l.text[i:min(i+maxLabelGap, len(l.text))], ";")
	if isEnded && !v.isQuoted && !strings.ContainsAny(field, "\n\"'=") {
		v.End = max(v.End, i+len(field))
	}
	return v, inShell
}

func isScheme(word string) bool {
	return wordList(" bearer basic token apikey api-key bot ntlm negotiate ").has(strings.TrimLeft(word, `\"'`))
}

// afterScheme passes over the word that comes before the credentials in an Authorization header.
func afterScheme(s string, i int) int {
	word := skip(s, i, func(b byte) bool { return isQuote(b) || isBackslash(b) })
	end := skip(s, word, isNameByte)
	if isScheme(s[word:end]) && at(s, end) == ' ' {
		return end + 1
	}
	return i
}

func (l label) startsLine() bool {
	from := max(l.Start-maxLabelGap, 0)
	before := l.text[from:l.Start]
	before = before[strings.LastIndexByte(before, '\n')+1:]
	return !has(before[:skipBack(before, len(before), func(b byte) bool { return isNameByte(b) || b == '.' })], isLetter)
}

// nextLine returns where the next line's text begins, if this line has nothing from i on but a sign that it goes on.
func nextLine(s string, i int) (int, bool) {
	i = skip(s, i, func(b byte) bool { return isOneOf(b, `|>-\`) })
	if i >= len(s) || s[i] != '\n' {
		return 0, false
	}
	return skip(s, i, isSpace), true
}

// alone reads a value that has a line to itself. A line that is the next field is none.
func (l label) alone(i int) (value, setting) {
	s := l.text
	v, where := l.valueAt(i, inCode)
	rest, _, _ := strings.Cut(s[v.End:min(v.End+maxLabelGap, len(s))], "\n")
	if isAssignment(v.of(s)) || strings.Contains(rest, ":") || has(rest, isAlphanumeric) {
		return value{}, where
	}
	return v, where
}

// below reads a generated value on the line under a name that has no sign after it, as text copied from a page has it.
func (l label) below() (value, setting) {
	isMarker := l.text[l.End-1] == '-' // as in "BEGIN PUBLIC KEY-----"
	if isMarker || at(l.text, l.End) != '\n' {
		return value{}, inProse
	}
	v, _ := l.alone(skip(l.text, l.End, isSpace))
	if !isSecret(possibleKey, inProse, v.of(l.text)) {
		return value{}, inProse
	}
	return v, inProse
}

// afterType reads the string in a declaration such as `password: str = "…"`.
func (l label) afterType() (value, setting) {
	s := l.text
	start := skip(s, l.End, func(b byte) bool { return isBlank(b) || b == ':' })
	end := skip(s, start, func(b byte) bool { return isWordByte(b) || isOneOf(b, "&[]?") })
	if !strings.HasPrefix(s[end:], " = ") || !strings.Contains(strings.ToLower(s[start:end]), "str") {
		return value{}, inProse
	}
	return l.valueAt(end+len(" = "), inCode)
}

// inValueField reads a name and a value that are fields of their own, on one line or two: "name: DB_PASSWORD", then "value: …".
func (l label) inValueField() (value, setting) {
	s := l.text
	window := s[l.End:min(l.End+maxLabelGap, len(s))]
	// Other fields may come between the two, where the name is plainly that of an entry.
	isDeclared := hasAnySuffix(s[:l.Start], "- name: ", "- key: ", `variable "`) || l.isParameter()
	for word := range runs(window, isLetter) {
		isClosingTag := strings.HasSuffix(window[:word.Start], "</")
		if isClosingTag {
			continue
		}
		isValue := wordList(" value parametervalue secretvalue string body default ").has(word.of(window))
		isNextEntry := wordList(" name key variable valuefrom ").has(word.of(window))
		isOtherField := isDeclared && !isNextEntry && (!isValue || at(window, word.End) == '\n')
		if isOtherField {
			continue
		}
		if isPlainSpace := window[:word.Start] == " "; isPlainSpace || !isValue {
			break
		}
		field := label{Span{l.End + word.Start, l.End + word.End}, s, l.kind}
		switch {
		case at(s, field.End) == '>':
			return field.inElement()
		case at(s, field.Start-1) == '-':
			return field.valueAt(field.End+1, inShell)
		}
		return field.assigned()
	}
	return value{}, inProse
}

// isParameter reports whether the name ends the path in a field "Name", as the stores of the clouds print it.
func (l label) isParameter() bool {
	before := l.text[max(l.Start-maxLabelGap, 0):l.Start]
	folders := skipBack(before, len(before), func(b byte) bool { return isNameByte(b) || b == '/' })
	return strings.HasSuffix(before[:folders], `"Name": "`)
}

// afterSpace reads "--token …", SQL's PASSWORD '…', and the settings that need no sign.
func (l label) afterSpace() (value, setting) {
	s := l.text
	start := skip(s, l.End, isBlank)
	endsPath := at(s, l.Start-1) == '/'
	if start == l.End || endsPath {
		return value{}, inProse
	}
	if next, ok := nextLine(s, start); ok && at(s, start) == '\\' {
		start = next
	}
	if strings.HasPrefix(s[start:], "| ") && !l.isFlag() { // the next cell of a table
		return l.valueAt(skip(s, start+1, isBlank), inProse)
	}
	if strings.HasPrefix(s[start:], "<<<") {
		start = skip(s, start+len("<<<"), isBlank)
	}
	v := readValue(s, start)
	word := v.of(s)
	switch {
	case l.namesResource(word):
		return value{}, inProse
	case !v.isQuoted && isOneOf(at(s, start), "-=:(|<>"):
		return value{}, inProse
	case l.isFlag():
		isProse := !v.isQuoted && (len(word) < minWord || isVariable(word) && !has(word, isDigit))
		if isProse {
			return value{}, inProse
		}
		if wordList(" the a and or its ").has(l.previousWord()) { // A sentence speaks of the flag.
			return v, inProse
		}
		return v, inShell
	case v.isQuoted && l.kind == password && s[v.Start-1] == '\'' && !strings.EqualFold(l.of(s), "secret"):
		return v, inQuotes
	}
	return v, inProse
}

// namesResource reports whether the word after "secret" is the name of one, as in "kubectl get secret db" and "--secret id=db".
func (l label) namesResource(word string) bool {
	if l.of(l.text) == "--secret" {
		return strings.HasPrefix(word, "id=")
	}
	return strings.HasPrefix(l.of(l.text), "secret") && hasAnySuffix(l.text[:l.Start], "get ", "describe ", "delete ", "edit ", "create ", "inspect ")
}

// inSentence reads "the password is …", "set the token to …" and "the password for staging is …".
func (l label) inSentence() (value, setting) {
	const maxWords = 5
	s := l.text
	window := s[:min(l.End+maxLabelGap, len(s))]
	i := l.end()
	for n := 0; n < maxWords && at(window, i) == ' '; n++ {
		end := skip(window, i+1, isVisible)
		word := window[i+1 : end]
		if wordList(" is is: was to ").has(word) || n > 0 && hasAnySuffix(word, ":", "=") {
			return l.valueAt(skip(s, end, isSpace), inProse)
		}
		if n == 0 && !wordList(" for of on ").has(word) {
			break
		}
		i = end
	}
	return value{}, inProse
}
