// Package prose finds the sentences in a prompt or reply, leaving out the code, logs and quotations around them,
// and matches them against phrase lists. Start with Sentences and Phrases.
package prose

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Sentence is a run of the writer's own words, as written.
type Sentence struct {
	Text      string
	Paragraph int  // counted from 0; code and logs count as paragraphs too
	Listed    bool // it opens a list item
	Heading   bool
	Resumes   bool // it is the first after code, a log or a quotation
}

// Sentences splits text at line ends and closing punctuation.
// Fenced code, quotations, tables and lines that look like code or a log yield nothing.
func Sentences(text string) []Sentence {
	var found []Sentence
	for _, line := range proseLines(text) {
		for i, part := range SplitLine(line.Text) {
			found = append(found, Sentence{part, line.Paragraph, line.Listed && i == 0, line.Heading, line.Resumes && i == 0})
		}
	}
	return found
}

func proseLines(text string) []Sentence {
	var lines []Sentence
	var paragraph int
	var fenced, blank, wrapped, skipped bool
	for raw := range strings.Lines(strings.TrimSpace(text)) {
		line := strings.TrimSpace(raw)
		if blank && line != "" {
			paragraph++
		}
		blank = line == ""
		if strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~") {
			fenced = fenced != (strings.Count(line, line[:3]) == 1)
			continue
		}
		body, listed := cutBullet(line)
		indented := strings.HasPrefix(raw, "\t") || strings.HasPrefix(raw, "    ")
		if fenced || blank || indented && !listed && !wrapped || mechanical(body) {
			wrapped, skipped = false, skipped || !blank
			continue
		}
		title := strings.TrimLeft(body, "#")
		heading := title != body && strings.HasPrefix(title, " ")
		if heading {
			body = strings.TrimSpace(title)
		}
		if first, _ := utf8.DecodeRuneInString(body); wrapped && !listed && unicode.IsLower(first) {
			lines[len(lines)-1].Text += " " + body
		} else {
			lines = append(lines, Sentence{body, paragraph, listed, heading, skipped})
		}
		skipped = false
		wrapped = len(line) >= minWrap && len(line) <= maxWrap && !strings.ContainsAny(line[len(line)-1:], ".!?:")
	}
	return lines
}

// Editors wrap between these columns, so such a line may go on in the next.
const minWrap, maxWrap = 66, 100

func cutBullet(line string) (body string, listed bool) {
	marker, rest, ok := strings.Cut(line, " ")
	number := strings.TrimRight(marker, ".)")
	numbered := number != marker && number != "" && strings.Trim(number, "0123456789") == ""
	if ok && (numbered || marker == "-" || marker == "*" || marker == "•") {
		return strings.TrimSpace(rest), true
	}
	return line, false
}

var (
	machineOpenings = []string{">", "|", "$ ", "❯", "//", "/*", "#!", "#include", "@@", "+++", "---", "===", "{", "}", "at ",
		"File \"", "Traceback ", "goroutine ", "panic:", "error:", "Error:", "warning:", "WARNING:", "hint:", "help:", "note:",
		"npm ", "ok  ", "FAIL", "import ", "def ", "func ", "return "}
	machineEndings = []string{"{", "}", ";", "):", "\\", "=>", "*/"}
)

// mechanical reports whether a line is code, a log or a quotation.
func mechanical(line string) bool {
	for _, opening := range machineOpenings {
		alsoEnglish := unicode.IsLetter(rune(opening[0])) && strings.HasSuffix(opening, " ")
		if strings.HasPrefix(line, opening) && (!alsoEnglish || !chatty(line)) {
			return true
		}
	}
	for _, ending := range machineEndings {
		if strings.HasSuffix(line, ending) && !chatty(line) {
			return true
		}
	}
	return !strings.ContainsFunc(line, unicode.IsLetter) || strings.Contains(line, "\t") ||
		strings.Contains(line, " = ") && !chatty(line)
}

// chatty tells "return the total in cents" from "return total".
func chatty(line string) bool {
	const glue Phrases = "the|an|is|to|of|we|you|please|should|with|that|instead|use|it|not"
	words := Words(line)
	return strings.Count(words, " ") >= 3 && glue.In(words) && !strings.HasSuffix(line, ";") && !strings.HasSuffix(line, "{")
}

// SplitLine cuts one line at its closing punctuation, except inside quotation marks or code.
func SplitLine(line string) []string {
	var parts []string
	start, quoted := 0, false
	for i, r := range line {
		end := i + utf8.RuneLen(r)
		switch {
		case r == '`' || r == '"' || r == '“' || r == '”':
			quoted = !quoted
		case quoted || end >= len(line):
		case strings.ContainsRune("。！？", r), strings.ContainsRune(".!?", r) && line[end] == ' ' && !abbreviated(line[:i]):
			if part := strings.TrimSpace(line[start:end]); part != "" {
				parts = append(parts, part)
			}
			start = end
		}
	}
	return append(parts, strings.TrimSpace(line[start:]))
}

func abbreviated(before string) bool {
	const abbreviations Phrases = "e.g|i.e|vs|cf|approx"
	word := strings.ToLower(before[strings.LastIndexAny(before, " (")+1:])
	return abbreviations.Is(word) || strings.HasSuffix(word, ".")
}

// Length returns the bytes of prose in the sentences.
func Length(sentences []Sentence) (n int) {
	for _, s := range sentences {
		n += len(s.Text)
	}
	return n
}

// Announces reports whether a sentence of an assistant's only says what it is about to do.
func Announces(sentence string) bool {
	const announcing Phrases = "let me|now let me|first let me|ill|now ill|next ill|im going to"
	const openingBytes = 24
	opening := Words(sentence[:min(len(sentence), openingBytes)])
	return strings.HasSuffix(sentence, ":") || announcing.Opens(opening) && !strings.HasPrefix(opening, "let me know")
}
