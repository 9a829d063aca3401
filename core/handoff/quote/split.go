package quote

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"ecc/core/english/prose"
	"ecc/internal/text"
)

const (
	passageBytes = 260 // sentences are joined up to this
	maxSentence  = 480 // and a longer one is clipped
	maxLead      = 60  // a heading or an introduction this short stays with what follows it
	maxCode      = 300 // a longer block is left to the files and to search
	// In a prompt longer than typedBytes, lines that do not read as sentences were pasted.
	typedBytes = 400
)

// A splitter gathers a message's passages.
type splitter struct {
	kind     Kind
	passages []Passage
	places   int
	joinable bool // the next sentence may be added to the last passage
	sawError bool
	seen     map[string]bool // the long lines so far
}

// split cuts a message into passages, and returns how many places it has with the cuts counted.
func split(message string, kind Kind) ([]Passage, int) {
	s := splitter{kind: kind, seen: map[string]bool{}}
	mayHavePaste := kind == Prompt && (len(message) > typedBytes || strings.Count(message, "\n") > 1)
	var block []string
	fenced := false
	for raw := range strings.Lines(text.Printable(message)) {
		line := strings.TrimSpace(raw)
		isFence := strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~")
		switch {
		case isFence && strings.Count(line, line[:3]) == 1:
			s.addCode(block)
			block, fenced = nil, !fenced
		case fenced:
			block = append(block, line)
		case !strings.ContainsFunc(line, isAlphanumeric): // a blank line, or a rule
			s.joinable = s.joinable && s.endsInLead()
		case mayHavePaste && isMechanical(raw):
			s.addPasted(line)
		case s.seen[line]:
			s.cut()
		default:
			s.seen[line] = len(line) > maxLead
			s.addLine(line)
		}
	}
	s.addCode(block)
	if len(s.passages) == 0 && kind == Prompt && strings.ContainsFunc(message, isAlphanumeric) {
		return []Passage{{Text: text.Clip(message, passageBytes)}}, s.places + 1
	}
	return s.passages, s.places
}

func (s *splitter) addLine(line string) {
	title := strings.TrimLeft(line, "#")
	if title != line && strings.HasPrefix(title, " ") {
		line = strings.TrimSuffix(strings.TrimRight(title, "* "), ":") + ":"
		s.joinable = false
	}
	if strings.HasPrefix(line, "|") { // a table's row
		line = strings.Trim(line, "| ") + ";"
	}
	if s.kind != Prompt {
		line = withoutMarkup(line)
	}
	for _, sentence := range prose.SplitLine(strings.Join(strings.Fields(line), " ")) {
		s.addSentence(text.Clip(sentence, maxSentence))
	}
}

func (s *splitter) addSentence(sentence string) {
	if sentence == "" {
		return
	}
	if s.joinable && s.fits(sentence) {
		s.passages[len(s.passages)-1].Text += " " + sentence
		return
	}
	s.add(Passage{Text: sentence})
	s.joinable = true
}

func (s *splitter) fits(sentence string) bool {
	last := s.passages[len(s.passages)-1].Text
	if s.kind.isAssistants() && !s.endsInLead() && prose.Announces(sentence) != prose.Announces(last) {
		return false // an announcement would drag down the finding beside it
	}
	return len(last)+len(sentence) < passageBytes || s.endsInLead()
}

func (s *splitter) endsInLead() bool {
	last := s.passages[len(s.passages)-1].Text
	return len(last) < maxLead && strings.HasSuffix(last, ":")
}

func (s *splitter) add(p Passage) {
	p.Place = s.places
	s.passages = append(s.passages, p)
	s.places++
	s.joinable = false
}

// cut leaves one empty place, however much is left out.
func (s *splitter) cut() {
	if s.places == 0 || len(s.passages) > 0 && s.passages[len(s.passages)-1].Place == s.places-1 {
		s.places++
	}
	s.joinable = false
}

// addCode keeps a short block of the assistant's, which is usually a command to run or a name.
func (s *splitter) addCode(lines []string) {
	code := strings.Join(strings.Fields(strings.Join(lines, " ")), " ")
	switch {
	case code == "":
	case s.kind == Prompt:
		for _, line := range lines {
			s.addPasted(line)
		}
	case len(code) > maxCode:
		s.cut()
	default:
		s.add(Passage{Text: "`" + code + "`", Code: true})
	}
}

// addPasted keeps, of the logs and code in a prompt, only the first line that reports an error.
func (s *splitter) addPasted(line string) {
	if s.sawError || !reportsError(line) {
		s.cut()
		return
	}
	s.sawError = true
	s.add(Passage{Text: text.Clip(line, passageBytes)})
}

// reportsError knows the labels that programs print, whatever language their user speaks.
func reportsError(line string) bool {
	line = strings.ToLower(line[:min(len(line), passageBytes)])
	for _, label := range [...]string{"error: ", "exception: ", "panic: ", "fatal: ", "fail: "} {
		if strings.Contains(line, label) {
			return true
		}
	}
	return false
}

// isMechanical reports whether a line is code or a log: it is shaped like code, or under half of it is plain words.
func isMechanical(raw string) bool {
	line := strings.TrimSpace(raw)
	isListed := strings.HasPrefix(line, "- ") || strings.HasPrefix(line, "* ")
	isIndented := strings.HasPrefix(raw, "\t") || strings.HasPrefix(raw, "    ")
	if isIndented && !isListed || strings.HasSuffix(line, "{") {
		return true
	}
	plain, other := 0, 0
	for field := range strings.FieldsSeq(line) {
		word := strings.Trim(field, "()\"'“”*.,:;!?")
		isNamed := strings.HasPrefix(word, "`") || strings.HasPrefix(word, "http")
		switch {
		case isNamed, !strings.ContainsFunc(word, isAlphanumeric):
		case strings.ContainsFunc(word, isUnspaced):
			plain += utf8.RuneCountInString(word)
		case strings.ContainsFunc(word, isNotOfAWord):
			other++
		default:
			plain++
		}
	}
	const sentenceWords = 12 // so many plain words are a sentence, whatever else is on its line
	return plain <= other && plain < sentenceWords && other > 0
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func isNotOfAWord(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsMark(r) && !strings.ContainsRune("'’-", r)
}

// withoutMarkup drops Markdown's bold marks and the targets of its links, outside code.
func withoutMarkup(line string) string {
	var out strings.Builder
	inCode, link := false, -1 // link is where the open "[" is in out
	for i := 0; i < len(line); i++ {
		switch {
		case line[i] == '`':
			inCode = !inCode
		case inCode:
		case strings.HasPrefix(line[i:], "**") && !strings.HasPrefix(line[i:], "**/"):
			i++
			continue
		case line[i] == '[' && (i == 0 || !isAlphanumeric(rune(line[i-1]))):
			link = i
		case link >= 0 && strings.HasPrefix(line[i:], "]("):
			link = -1
			if end := strings.IndexAny(line[i:min(len(line), i+maxSentence)], ") "); end > 0 && line[i+end] == ')' {
				out.WriteByte(']')
				i += end
				continue
			}
		}
		out.WriteByte(line[i])
	}
	return out.String()
}

// Opening returns how a message begins, in at most limit bytes, without what was pasted into it.
// If the message is too long and ends in a paragraph of its own, that is shown too: a request often follows a paste.
func Opening(message string, kind Kind, limit int) string {
	passages, places := split(message, kind)
	whole := joinPassages(passages, places)
	if len(whole) <= limit || len(passages) < 2 || kind != Prompt {
		return text.Clip(whole, limit)
	}
	ending := text.Clip(passages[len(passages)-1].Text, limit/3)
	beginning := text.Clip(whole, limit-len(ending)-len(cutMark)-1)
	return strings.TrimSpace(strings.TrimSuffix(beginning, cutMark)) + " " + cutMark + " " + ending
}
