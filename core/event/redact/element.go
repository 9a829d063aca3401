package redact

import (
	"slices"
	"strings"
)

type brackets struct{ left, right string }

// angles are the spellings of XML's brackets: plain, inside HTML, and inside JSON.
var angles = []brackets{{"<", ">"}, {"&lt;", "&gt;"}, {`\u003c`, `\u003e`}}

// inElement reads <password>…</password> and <entry key="password">…</entry>.
func (l label) inElement() (value, setting) {
	s := l.text
	window := s[:min(l.End+maxValue, len(s))]
	tagEnd := l.tagEnd(window)
	i := slices.IndexFunc(angles, func(a brackets) bool { return strings.HasPrefix(window[tagEnd:], a.right) })
	if i < 0 || at(s, l.Start-1) == '/' {
		return value{}, inProse
	}
	left := angles[i].left
	start := skip(window, tagEnd+len(angles[i].right), isSpace)
	closing := left + "/"
	if strings.HasPrefix(window[start:], "<![CDATA[") {
		start += len("<![CDATA[")
		closing = "]]>"
	}
	content, _, isClosed := strings.Cut(window[start:], closing)
	if !isClosed || strings.Contains(content, left) {
		return l.valueAt(start, inProse)
	}
	return value{Span{start, start + len(strings.TrimSpace(content))}, true}, inQuotes
}

// tagEnd returns where the tag that the name is in would close. An element's own name may have attributes after it.
func (l label) tagEnd(window string) int {
	const longestNamespace = 12
	before := window[max(l.Start-longestNamespace, 0):l.Start]
	isElement := strings.HasSuffix(before[:skipBack(before, len(before), func(b byte) bool { return isLetter(b) || b == ':' })], "<")
	attributes, _, isClosed := strings.Cut(window[l.End:], ">")
	if isElement && isClosed && strings.HasSuffix(attributes, `"`) {
		return l.End + len(attributes)
	}
	return skipBack(window, l.end(), isBackslash) // A backslash may begin the bracket.
}
