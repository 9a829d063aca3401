package redact

import "strings"

// maxLabelGap is how much markup and indentation may stand between a name and a value that has a field of its own.
const maxLabelGap = 100

// A label is a name that may have a secret after it.
type label struct {
	Span
	text string // the whole text
	kind kind
}

// labelledValues finds the values whose names call them secret.
func labelledValues(s string) []Span {
	var found []Span
	var previous Span
	done := 0
	for name := range runs(s, isNameByte) {
		if name.Start < done {
			continue
		}
		if isCookieHeader(s, name) {
			var values []Span
			values, done = cookieValues(s, name.End)
			found = append(found, values...)
		}
		l := label{name, s, kindOfPhrase(s, previous, name)}
		previous = name
		if l.kind == ordinary {
			continue
		}
		if v, ok := l.secret(); ok {
			secret := v.whole(s)
			found = append(found, secret)
			done = secret.End
		}
	}
	return found
}

// kindOfPhrase also knows the names of two words, such as "API key", "app.secret.key" and SQL's IDENTIFIED BY.
func kindOfPhrase(s string, previous, name Span) kind {
	word := name.of(s)
	if strings.EqualFold(word, "by") && strings.Contains(strings.ToLower(s[max(name.Start-maxLabelGap/2, 0):name.Start]), "identified ") {
		return password
	}
	k := kindOf(word)
	isJoined := previous.End+1 == name.Start && isOneOf(at(s, previous.End), " .")
	if isJoined && k != ordinary && strings.EqualFold(word, "key") {
		qualifier := previous.of(s)
		return kindOfWord(qualifier[strings.LastIndexAny(qualifier, "-_")+1:], "key")
	}
	return k
}

// secret tries each way in which a value follows a name.
func (l label) secret() (value, bool) {
	for _, find := range []func() (value, setting){
		l.assigned, l.afterType, l.inElement, l.inValueField, l.asArgument, l.asLogin, l.asFallback, l.afterSpace, l.below, l.inSentence,
	} {
		if v, where := find(); l.calls(v, where) {
			return v, true
		}
	}
	return value{}, false
}

// calls reports whether v, in that setting, is the secret that the label names.
func (l label) calls(v value, where setting) bool {
	if v.End <= v.Start {
		return false
	}
	candidate := v.of(l.text)
	if l.kind == password && hasOtherSense(l.of(l.text)) {
		isPasswordLike := looksChosen(candidate) || isGenerated(candidate)
		isTestResult := where == inProse || l.of(l.text) == "PASS" && at(l.text, l.End) == ':'
		if isTestResult || !isPasswordLike && at(l.text, l.Start-1) != ';' {
			return false
		}
	}
	return isSecret(l.kind, where, candidate)
}

func (l label) isFlag() bool { return l.text[l.Start] == '-' }

// previousWord returns what stands before the space before the name, if it is short.
func (l label) previousWord() string {
	before := strings.TrimSuffix(l.text[max(l.Start-maxLabelGap, 0):l.Start], " ")
	return before[skipBack(before, len(before), isVisible):]
}

// end returns the index after the name and the quotes, brackets or emphasis that close it.
func (l label) end() int {
	const longest = 8
	if strings.HasPrefix(l.text[l.End:], htmlQuote) {
		return l.End + len(htmlQuote)
	}
	return skip(l.text[:min(l.End+longest, len(l.text))], l.End, func(b byte) bool { return isQuote(b) || isOneOf(b, `\]*`) })
}

// valueAt reads a value, whose quotes raise the setting.
func (l label) valueAt(i int, where setting) (value, setting) {
	v := readValue(l.text, i)
	// In Markdown, backticks hold code as often as data.
	if v.isQuoted && where != inProse && where != inShell && l.text[v.Start-1] != '`' {
		where = inQuotes
	}
	return v, where
}
