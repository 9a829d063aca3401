// Package passage cuts a record into the parts that are ranked, embedded and shown. Start at Split.
package passage

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxBytes is about a paragraph: short enough to be about one thing, and long enough to give its reason.
const maxBytes = 480

// boundaries are the places to cut, best first.
var boundaries = [...]string{"\n\n", "\n", ". ", "? ", "! ", "。", "; ", ", ", " "}

// A Span is a part of a text, in bytes.
type Span struct{ From, To int }

// Of returns the span's part of text.
func (s Span) Of(text string) string { return text[s.From:s.To] }

// Split cuts text at paragraphs, lines, sentences or words where it can. The parts are of like
// length and hold all of text but the space around them. Blank text has none.
func Split(text string) []Span {
	var spans []Span
	for rest := (Span{0, len(text)}).trim(text); rest.From < rest.To; {
		end := rest.From + firstEnd(rest.Of(text))
		spans = append(spans, Span{rest.From, end}.trim(text))
		rest = Span{end, rest.To}.trim(text)
	}
	return spans
}

// Texts returns the first limit passages of text.
func Texts(text string, limit int) []string {
	spans := Split(text)
	texts := make([]string, min(len(spans), limit))
	for i := range texts {
		texts[i] = spans[i].Of(text)
	}
	return texts
}

func (s Span) trim(text string) Span {
	s.From = s.To - len(strings.TrimLeftFunc(s.Of(text), unicode.IsSpace))
	s.To = s.From + len(strings.TrimRightFunc(s.Of(text), unicode.IsSpace))
	return s
}

func firstEnd(text string) int {
	if len(text) <= maxBytes {
		return len(text)
	}
	// Leave enough that the last passage is not a scrap, which would match anything short.
	end := min(maxBytes, len(text)-maxBytes/4)
	for _, boundary := range boundaries {
		if i := strings.LastIndex(text[:end], boundary); i >= end/2 {
			return i + len(boundary)
		}
	}
	for back := range utf8.UTFMax {
		if utf8.RuneStart(text[end-back]) {
			return end - back
		}
	}
	return end
}

// Widen adds to s what stands around it, up to limit bytes in all, and as much before it as after where the text allows.
func (s Span) Widen(text string, limit int) Span {
	room := max(0, limit-(s.To-s.From))
	before := min(s.From, max(room/2, room-(len(text)-s.To)))
	if before == s.From {
		s.From = 0
	} else {
		s.From -= lastPart(text[s.From-before : s.From])
	}
	after := max(0, limit-(s.To-s.From))
	if s.To+after >= len(text) {
		s.To = len(text)
	} else {
		s.To += firstPart(text[s.To : s.To+after])
	}
	return s.trim(text)
}

// lastPart returns the length of what follows a boundary near the start of text, or 0 if there is none.
func lastPart(text string) int {
	for _, boundary := range boundaries {
		if i := strings.Index(text[:len(text)/3], boundary); i >= 0 {
			return len(text) - i - len(boundary)
		}
	}
	return 0
}

// firstPart returns the length of text up to a boundary near its end, or 0 if there is none.
func firstPart(text string) int {
	for _, boundary := range boundaries {
		if i := strings.LastIndex(text, boundary); i >= 0 && i >= len(text)*2/3 {
			return i + len(boundary)
		}
	}
	return 0
}
