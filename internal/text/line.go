package text

import (
	"strings"
	"unicode/utf8"
)

const ellipsis = "…"

// Line returns s as one printable line of at most limit characters, ending in … if it was cut.
func Line(s string, limit int) string {
	s = oneLine(s)
	switch {
	case utf8.RuneCountInString(s) <= limit:
		return s
	case limit <= 0:
		return ""
	}
	return strings.TrimSpace(string([]rune(s)[:limit-1])) + ellipsis
}

// Clip is Line for a budget in bytes. It cuts between words where that loses little.
func Clip(s string, limit int) string {
	s = oneLine(s)
	switch {
	case len(s) <= limit:
		return s
	case limit < len(ellipsis):
		return ""
	}
	s = strings.ToValidUTF8(s[:limit-len(ellipsis)], "")
	if space := strings.LastIndexByte(s, ' '); space > len(s)*3/4 {
		s = s[:space]
	}
	return s + ellipsis
}

func oneLine(s string) string {
	if isPlainLine(s) {
		return s
	}
	return strings.Join(strings.Fields(Printable(s)), " ")
}

// isPlainLine reports whether s is visible ASCII with single spaces between its words, as most of a brief is.
func isPlainLine(s string) bool {
	for i := range len(s) {
		if s[i] < ' ' || s[i] > '~' {
			return false
		}
	}
	return !strings.Contains(s, "  ") && strings.TrimSpace(s) == s
}
