// Package redact removes what must never reach the disk: text marked <private>,
// and secrets. Every writer passes its text through Text or Clipped.
//
// Start at Secrets, which lists the ways of finding one. Most secrets are known by a name that
// stands before them (name.go, label.go), and told from code and prose by their value (value.go).
// Only the shapes of tokens are regular expressions, since a hook has no time to compile many.
package redact

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"ecc/internal/text"
)

const (
	privateMark = "[private]"
	secretMark  = "[redacted]"
)

// A Span is the bytes of a text from Start up to End.
type Span struct{ Start, End int }

// Text returns s without private text, secrets or terminal control sequences.
// Redacting twice changes nothing more.
func Text(s string) string { return withoutSecrets(withoutBlocks(s)) }

// Clipped is Text for what may be huge. It keeps about limit bytes, from the
// start and the end, and marks the cut.
func Clipped(s string, limit int) string {
	s = withoutBlocks(s)
	if len(s) <= limit {
		return withoutSecrets(s)
	}
	// The cut may part a secret from its name, so each end is redacted with some of what lies beyond it.
	const margin = 2 * maxValue
	headEnd := len(strings.TrimRightFunc(s[:limit/2], inASCIIWord))
	tailStart := len(s) - len(strings.TrimLeftFunc(s[len(s)-limit/2:], inASCIIWord))
	head := excerpt(s[:min(headEnd+margin, len(s))], Span{0, headEnd})
	from := max(tailStart-margin, 0)
	tail := excerpt(s[from:], Span{tailStart - from, len(s) - from})
	return strings.ToValidUTF8(fmt.Sprintf("%s\n[… %d bytes clipped …]\n%s", head, tailStart-headEnd, tail), "")
}

func inASCIIWord(r rune) bool { return r > ' ' && r < unicode.MaxASCII && r != '"' && r != ',' }

// IsBlank reports whether nothing of s is left but the mark for private text.
func IsBlank(s string) bool { return strings.TrimSpace(strings.ReplaceAll(s, privateMark, "")) == "" }

// Secrets returns where the secrets in s are, in order and without overlap.
func Secrets(s string) []Span {
	return merged(slices.Concat(keyBlocks(s), shapedTokens(s), labelledValues(s), insertedValues(s), addressPasswords(s), clientArguments(s)))
}

// withoutBlocks removes what can span many lines, so it must run before any clipping.
func withoutBlocks(s string) string {
	s = withoutPrivate(text.Printable(s))
	return marked(s, keyBlocks(s), Span{0, len(s)})
}

func withoutSecrets(s string) string { return excerpt(s, Span{0, len(s)}) }

// excerpt returns a part of s, without the secrets that all of s shows to be there.
func excerpt(s string, part Span) string { return marked(s, Secrets(s), part) }

// marked returns a part of s with the mark in place of each secret that reaches into it.
func marked(s string, secrets []Span, part Span) string {
	if len(secrets) == 0 {
		return s[part.Start:part.End]
	}
	var out strings.Builder
	done := part.Start
	for _, secret := range secrets {
		if secret.End <= part.Start || secret.Start >= part.End {
			continue
		}
		out.WriteString(s[done:max(secret.Start, done)])
		out.WriteString(secretMark)
		done = min(secret.End, part.End)
	}
	out.WriteString(s[done:part.End])
	return out.String()
}

func merged(spans []Span) []Span {
	slices.SortFunc(spans, func(a, b Span) int { return cmp.Compare(a.Start, b.Start) })
	var apart []Span
	for _, span := range spans {
		if last := len(apart) - 1; last >= 0 && span.Start <= apart[last].End {
			apart[last].End = max(apart[last].End, span.End)
		} else {
			apart = append(apart, span)
		}
	}
	return apart
}
