package recall

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"ecc/core/index/passage"
	"ecc/internal/text"
)

const (
	compactLength = 160 // characters
	snippetLength = 480
	// spokenBytes has room for a passage of what someone said and as much again around it, where its reason often is.
	spokenBytes = 980
	// pieceLength is the most characters that are judged as one, so that an excerpt begins near its match.
	pieceLength = 100
)

// excerpt returns as much of an event as detail asks for: all of it, or its passage.
func (s *search) excerpt(r record, detail string) string {
	content := r.content()
	switch {
	case detail == "full":
		return content
	case detail == "compact":
		return text.Line(s.narrow(content, r.passage, compactLength), compactLength)
	case r.isTool():
		return s.narrow(content, r.passage, snippetLength)
	}
	return marked(content, r.passage.Widen(content, spokenBytes))
}

// marked returns a span of content, with … where it is cut.
func marked(content string, span passage.Span) string {
	part := strings.TrimSpace(span.Of(content))
	if strings.TrimSpace(content[:span.From]) != "" {
		part = "…" + part
	}
	if strings.TrimSpace(content[span.To:]) != "" {
		part += "…"
	}
	return part
}

// narrow returns at most limit characters from in or near a span of content: those with most of the query's words.
func (s *search) narrow(content string, span passage.Span, limit int) string {
	if utf8.RuneCountInString(content) <= limit {
		return content
	}
	span = span.Widen(content, span.To-span.From+limit)
	parts := pieces(span.Of(content))
	weights := make([]float64, len(parts))
	for i, part := range parts {
		weights[i] = s.words.Read(part).Overlap().Share
	}
	const marks = 2
	var chosen passage.Span
	from, best := span.From, -1.0
	for start := range parts {
		to, length, weight := from, 0, 0.0
		for end := start; end < len(parts); end++ {
			if length += utf8.RuneCountInString(parts[end]); length > limit-marks {
				break
			}
			to += len(parts[end])
			weight += weights[end]
		}
		if weight > best && (start == 0 || weights[start] > 0) {
			chosen, best = passage.Span{From: from, To: to}, weight
		}
		from += len(parts[start])
	}
	return marked(content, chosen)
}

// pieces splits content after lines and sentences, and between words where those are long.
func pieces(content string) (parts []string) {
	for content != "" {
		end := pieceEnd(content)
		parts = append(parts, content[:end])
		content = content[end:]
	}
	return parts
}

func pieceEnd(content string) int {
	length, lastSpace := 0, 0
	for i, r := range content {
		if length++; length > pieceLength {
			return cmp.Or(lastSpace, i)
		}
		endsSentence := r == '。' || (r == ' ' && strings.HasSuffix(content[:i], "."))
		if r == '\n' || endsSentence {
			return i + utf8.RuneLen(r)
		}
		if unicode.IsSpace(r) {
			lastSpace = i + utf8.RuneLen(r)
		}
	}
	return len(content)
}
