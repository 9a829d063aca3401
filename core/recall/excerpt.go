package recall

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"ecc/internal/text"
)

const (
	compactLength = 160 // characters
	snippetLength = 480
	// pieceLength is the most characters that are judged as one, so that an excerpt begins near its match.
	pieceLength = 100
)

// excerpt returns as much of a record as detail asks for: all of it, or the part with most of the query's words.
func (s *search) excerpt(content, detail string) string {
	switch detail {
	case "full":
		return content
	case "compact":
		return text.Line(s.around(content, compactLength), compactLength)
	}
	return s.around(content, snippetLength)
}

// around returns at most limit characters of content, with … where it is cut.
func (s *search) around(content string, limit int) string {
	if utf8.RuneCountInString(content) <= limit {
		return content
	}
	parts := pieces(content)
	weights := make([]float64, len(parts))
	for i, part := range parts {
		weights[i] = s.words.Weigh(string(part))
	}
	const marks = 2
	var from, to int
	for start, best := 0, -1.0; start < len(parts); start++ {
		end, length, weight := start, 0, 0.0
		for ; end < len(parts) && length+len(parts[end]) <= limit-marks; end++ {
			length, weight = length+len(parts[end]), weight+weights[end]
		}
		if weight > best && (start == 0 || weights[start] > 0) {
			from, to, best = start, end, weight
		}
	}
	var out strings.Builder
	for _, part := range parts[from:to] {
		out.WriteString(string(part))
	}
	excerpt := strings.TrimSpace(out.String())
	if from > 0 {
		excerpt = "…" + excerpt
	}
	if to < len(parts) {
		excerpt += "…"
	}
	return excerpt
}

// pieces splits content after lines and sentences, and between words where those are long.
func pieces(content string) (parts [][]rune) {
	for rest := []rune(content); len(rest) > 0; {
		end := min(len(rest), pieceLength)
		for i, r := range rest[:end] {
			if r == '\n' || r == '。' || r == ' ' && i > 0 && rest[i-1] == '.' {
				end = i + 1
				break
			}
			if unicode.IsSpace(r) && len(rest) > pieceLength {
				end = i + 1
			}
		}
		parts, rest = append(parts, rest[:end]), rest[end:]
	}
	return parts
}
