package redact

import (
	"iter"
	"slices"
	"strings"
)

func isUpper(b byte) bool        { return b >= 'A' && b <= 'Z' }
func isLower(b byte) bool        { return b >= 'a' && b <= 'z' }
func isDigit(b byte) bool        { return b >= '0' && b <= '9' }
func isLetter(b byte) bool       { return isUpper(b) || isLower(b) }
func isAlphanumeric(b byte) bool { return isLetter(b) || isDigit(b) }
func isWordByte(b byte) bool     { return isAlphanumeric(b) || b == '_' }
func isNameByte(b byte) bool     { return isWordByte(b) || b == '-' }
func isBlank(b byte) bool        { return b == ' ' || b == '\t' }
func isSpace(b byte) bool        { return isBlank(b) || b == '\n' }
func isVisible(b byte) bool      { return !isSpace(b) }
func isQuote(b byte) bool        { return b == '"' || b == '\'' || b == '`' }

// isOneOf reports whether b is in the set of bytes.
func isOneOf(b byte, set string) bool { return strings.IndexByte(set, b) >= 0 }

// at returns s[i], and a line break outside s.
func at(s string, i int) byte {
	if i < 0 || i >= len(s) {
		return '\n'
	}
	return s[i]
}

// skip returns the first index from i on whose byte is not of the class.
func skip(s string, i int, class func(byte) bool) int {
	for i < len(s) && class(s[i]) {
		i++
	}
	return i
}

// skipBack returns the start of the bytes of the class that end at i.
func skipBack(s string, i int, class func(byte) bool) int {
	for i > 0 && class(s[i-1]) {
		i--
	}
	return i
}

func all(s string, class func(byte) bool) bool { return skip(s, 0, class) == len(s) }

func has(s string, class func(byte) bool) bool {
	return !all(s, func(b byte) bool { return !class(b) })
}

// runs yields each longest run of bytes of the class. The letter of an escape such as \n belongs to none.
func runs(s string, class func(byte) bool) iter.Seq[Span] {
	return func(yield func(Span) bool) {
		for i := 0; i < len(s); i++ {
			if !class(s[i]) || isEscape(s, i-1) {
				continue
			}
			run := Span{i, skip(s, i, class)}
			if !yield(run) {
				return
			}
			i = run.End
		}
	}
}

// isEscape reports whether white space is spelled out at i, as in JSON.
func isEscape(s string, i int) bool { return at(s, i) == '\\' && isOneOf(at(s, i+1), "nrt") }

func (span Span) of(s string) string { return s[span.Start:span.End] }

// A wordList is words in lower case, with a space before and after each.
type wordList string

func (list wordList) has(word string) bool {
	const longest = 32
	isOneWord := word != "" && len(word) <= longest && !strings.Contains(word, " ")
	return isOneWord && strings.Contains(string(list), " "+strings.ToLower(word)+" ")
}

func containsAny(s string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(s, part) })
}

func hasAnyPrefix(s string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(s, prefix) })
}

func hasAnySuffix(s string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(s, suffix) })
}

// pieces splits an identifier into its words and numbers: "getHTTPToken_v2" is get, HTTP, Token, v and 2.
func pieces(s string) []string {
	var found []string
	for i := 0; i < len(s); {
		end := i + 1
		switch {
		case isDigit(s[i]):
			end = skip(s, i, isDigit)
		case isUpper(s[i]) && isUpper(at(s, end)):
			if end = skip(s, i, isUpper); isLower(at(s, end)) {
				end--
			}
		case isLetter(s[i]):
			end = skip(s, end, isLower)
		default:
			i++
			continue
		}
		found = append(found, s[i:end])
		i = end
	}
	return found
}
