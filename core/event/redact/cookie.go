package redact

import "strings"

func isCookieHeader(s string, name Span) bool {
	word := name.of(s)
	const shortest, longest = len("cookie"), len("http_cookie")
	return len(word) >= shortest && len(word) <= longest && wordList(" cookie cookies set-cookie --cookie http_cookie ").has(word)
}

// cookieValues finds the secrets in the list of name=value that begins soon after i, and returns the end of the list.
// A cookie's name tells little, so each value is judged as a token.
func cookieValues(s string, i int) (found []Span, end int) {
	end = i
	i = skip(s, i, func(b byte) bool { return isBlank(b) || isQuote(b) || isOneOf(b, `:=\[`) })
	for {
		nameEnd := skip(s, i, func(b byte) bool { return isNameByte(b) || b == '.' })
		if nameEnd == i || at(s, nameEnd) != '=' {
			return found, end
		}
		start := skip(s, nameEnd+1, isQuote)
		end = skip(s, start, func(b byte) bool { return isVisible(b) && !isQuote(b) && !isOneOf(b, `;\`) })
		content := s[start:min(end, start+maxValue)]
		if !strings.EqualFold(s[i:nameEnd], "domain") && isSecret(token, inShell, content) {
			found = append(found, Span{start, end})
		}
		if at(s, end) != ';' {
			return found, end
		}
		i = skip(s, end+1, isBlank)
	}
}
