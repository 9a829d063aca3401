// Package markup is the form of what ecc tells an assistant: one element that
// stored text cannot break out of, and that capture knows again when it comes back.
package markup

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"time"

	"ecc/internal/text"
)

// Open and Close surround every brief and reminder.
const (
	Open  = "<ecc-memory>\n"
	Close = "</ecc-memory>"
)

// tagStart matches a "<" that could open or close an element, ecc's or the host's.
// A "<" straight after a word, as in List<T>, is left alone unless it closes one or is ecc's.
var tagStart = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)(?:<|&lt;|＜)\s*(?:/|ecc-memory)|\B<[a-z!?|]`)
})

// Line returns stored text as one line of at most limit characters that holds no tag.
func Line(s string, limit int) string {
	s = text.Line(s, limit)
	if !strings.Contains(s, "<") && !strings.Contains(s, "&lt;") && !strings.Contains(s, "＜") {
		return s
	}
	return tagStart().ReplaceAllStringFunc(s, strings.NewReplacer("<", "‹", "＜", "‹", "&lt;", "‹").Replace)
}

// Wrap puts lines, each already passed through Line, inside the element.
func Wrap(lines ...string) string { return Open + strings.Join(lines, "\n") + "\n" + Close }

// element also matches the escaped form that some hosts echo.
var element = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)(?:<|&lt;)ecc-memory\b.*?(?:<|&lt;)/ecc-memory(?:>|&gt;)`)
})

// Strip removes what ecc itself wrote, so that memory is never remembered again.
func Strip(s string) string {
	if !strings.Contains(s, "/ecc-memory") {
		return s
	}
	return strings.TrimSpace(element().ReplaceAllString(s, ""))
}

// Age says how long ago something was, such as "3 days ago".
func Age(elapsed time.Duration) string {
	const day = 24 * time.Hour
	for _, unit := range []struct {
		name       string
		size, from time.Duration
	}{
		{"year", 365 * day, 730 * day},
		{"month", 30 * day, 120 * day},
		{"day", day, day},
		{"hour", time.Hour, time.Hour},
		{"minute", time.Minute, time.Minute},
	} {
		if n := elapsed / unit.size; elapsed >= unit.from && n == 1 {
			return "1 " + unit.name + " ago"
		} else if elapsed >= unit.from {
			return fmt.Sprintf("%d %ss ago", n, unit.name)
		}
	}
	return "just now"
}
