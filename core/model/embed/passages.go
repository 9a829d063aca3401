package embed

import (
	"strings"
	"unicode/utf8"
)

// passageBytes is about what MiniLM reads of code or Chinese, which take one word piece for every three bytes.
const passageBytes = 750

// boundaries are the places to end a passage, best first.
var boundaries = [...]string{"\n\n", "\n", ". ", "? ", "! ", "。", "; ", ", ", " "}

// Passages splits text into parts that a model reads whole, at paragraphs, lines,
// sentences or words where it can. The parts are of like length and hold all of
// text but the space around them. Blank text has none.
func Passages(text string) []string {
	var passages []string
	for text = strings.TrimSpace(text); text != ""; {
		end := passageEnd(text)
		passages = append(passages, strings.TrimSpace(text[:end]))
		text = strings.TrimSpace(text[end:])
	}
	return passages
}

func passageEnd(text string) int {
	if len(text) <= passageBytes {
		return len(text)
	}
	// Leave enough that the last passage is not a scrap, which would match anything short.
	end := min(passageBytes, len(text)-passageBytes/4)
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
