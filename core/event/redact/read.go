package redact

import "strings"

// maxValue is how much of a value is read to judge it, so that time stays linear. A longer secret goes whole.
const maxValue = 256

const htmlQuote = "&quot;"

// A value is what follows a name.
type value struct {
	Span
	isQuoted bool
}

// readValue returns the string or the word at i. It is empty if there is none.
func readValue(s string, i int) value {
	window := s[:min(i+maxValue, len(s))]
	if rest, isQuoted := strings.CutPrefix(window[min(i, len(window)):], htmlQuote); isQuoted {
		content, _, isClosed := strings.Cut(rest, htmlQuote)
		if start := i + len(htmlQuote); isClosed {
			return value{Span{start, start + len(content)}, true}
		}
	}
	open := i
	if isOneOf(at(s, i), "bruNE@") && isQuote(at(s, i+1)) { // b"…" and its like
		open++
	}
	open = skip(window, open, isBackslash)
	if open < len(window) && isQuote(s[open]) {
		return readString(window, open, strings.Count(s[i:open], `\`))
	}
	return value{Span: Span{i, wordEnd(window, i)}}
}

func isBackslash(b byte) bool { return b == '\\' }

// readString reads up to the quote that has as many backslashes as the one at open.
func readString(s string, open, backslashes int) value {
	start := open + 1
	if endsString(s, open) {
		return value{Span: Span{start, start}}
	}
	for i := start; i < len(s) && s[i] != '\n'; i++ {
		if s[i] != s[open] || i-skipBack(s, i, isBackslash) != backslashes {
			continue
		}
		if isDoubled := i > start && strings.HasPrefix(s[i:], "''"); isDoubled { // SQL writes a quote inside a string so.
			i++
			continue
		}
		return value{Span{start, max(i-backslashes, start)}, true}
	}
	return value{Span: Span{start, wordEnd(s, start)}}
}

// endsString reports whether the quote at i ends a string that the name was in, as in print("password:", x) and "token="+x.
func endsString(s string, i int) bool {
	next := at(s, i+1)
	if next != '+' {
		return isSpace(next) || isOneOf(next, ",);")
	}
	operand := s[i+2 : skip(s, i+2, isBase64)]
	return !isGenerated(operand)
}

// wordEnd returns the end of an unquoted value, which may hold punctuation but does not end with a sentence's.
func wordEnd(s string, start int) int {
	end := start
	for end < len(s) && !endsWord(s, end) {
		end++
	}
	for end > start && isOneOf(s[end-1], `,;.:\)}]`) && !closesBracket(s[start:end]) {
		end--
	}
	return end
}

func endsWord(s string, i int) bool {
	switch b := s[i]; {
	case isSpace(b), isEscape(s, i), strings.HasPrefix(s[i:], "</"):
		return true
	case isOneOf(b, ")]}"): // A link may begin.
		return hasAnyPrefix(s[i+1:], "http://", "https://") || b == ']' && hasAnyPrefix(s[i+1:], "(http", "(#", "(.", "(/")
	case isQuote(b):
		return !isAlphanumeric(at(s, i+1)) || !isAlphanumeric(at(s, i-1))
	case isOneOf(b, "&;,"): // The next field may begin.
		nameEnd := skip(s, i+1, isNameByte)
		return nameEnd > i+2 && at(s, nameEnd) == '=' && isVisible(at(s, nameEnd+1))
	}
	return false
}

// closesBracket reports whether the last byte of word closes a bracket that word opened.
func closesBracket(word string) bool {
	i := strings.IndexByte(")}]", word[len(word)-1])
	return i >= 0 && strings.IndexByte(word, "({["[i]) >= 0
}

// whole extends a value that was cut at maxValue to the end of its word.
func (v value) whole(s string) Span {
	const slack = 16 // for the quote before it, and the punctuation that wordEnd dropped
	if v.End-v.Start > maxValue-slack && !v.isQuoted {
		v.End = skip(s, v.End, func(b byte) bool { return isVisible(b) && !isQuote(b) && !isOneOf(b, `\<`) })
	}
	return v.Span
}
