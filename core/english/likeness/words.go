package likeness

import (
	"slices"
	"strings"
	"unicode"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
)

// A word keeps every sign that could change a claim: C++, -1, ^4.17, .env, >=.
type word struct {
	text string // in lower case and its usual spelling
	// exact is text, or the word as typed where its case may matter: -V, userID.
	exact string
	// name marks what is written like a name or a piece of code.
	name bool
	// pause marks the last word before a comma, and stop the last of a sentence.
	pause, stop bool
}

var marks = strings.NewReplacer("'", "", "’", "", "`", "", `"`, "", "“", "", "”", "", "**", "", "—", "; ", " - ", "; ", " = ", " is ")

func split(summary string) []word {
	var words []word
	for field := range strings.FieldsSeq(marks.Replace(summary)) {
		text := strings.TrimLeft(strings.TrimRight(field, ".,;:!?)。"), "(")
		if len(words) > 0 && (field == ";" || field[0] == '(') {
			words[len(words)-1].stop = true
		}
		if field == ";" {
			continue
		}
		if text == "" {
			text = field
		}
		for _, part := range parts(text) {
			words = append(words, newWord(part, len(words) == 0 || words[len(words)-1].stop))
		}
		last := &words[len(words)-1]
		last.pause, last.stop = strings.HasSuffix(field, ","), strings.ContainsAny(field[len(field)-1:], ".;!?")
	}
	return respell(words)
}

// parts splits DEBUG=true and 30s, to read as "DEBUG is true" and "30 seconds" do.
func parts(text string) []string {
	if key, value, ok := strings.Cut(text, "="); ok && value != "" && key != "" && !strings.ContainsAny(key, "<>!~") && value[0] != '=' {
		return []string{key, "is", value}
	}
	suffix := strings.TrimLeft(text, "0123456789.")
	switch number := strings.TrimSuffix(text, suffix); {
	case number == "" || !isDigit(number[0]):
	case suffix == "s":
		return []string{number, "seconds"}
	case suffix == "h":
		return []string{number, "hours"}
	case suffix == "%", isUnit(strings.ToLower(suffix)):
		return []string{number, suffix}
	}
	return []string{text}
}

func newWord(typed string, first bool) word {
	w := word{text: strings.ToLower(typed)}
	w.exact = w.text
	capital := strings.LastIndexFunc(typed, unicode.IsUpper)
	if capital > 0 && (typed[0] == '-' || strings.ContainsFunc(typed, unicode.IsLower)) && !strings.HasSuffix(typed, "s") {
		w.exact = typed
	}
	w.name = capital > 0 || capital == 0 && !first || strings.ContainsFunc(typed, func(r rune) bool { return !unicode.IsLetter(r) && r != '-' })
	return w
}

// respell gives words and phrases their usual spelling.
func respell(words []word) (usual []word) {
	for len(words) > 0 {
		size, spelled := 1, words[:1]
		phrase := ""
		for i, w := range words[:min(len(words), longestSpelling)] {
			phrase = strings.TrimSpace(phrase + " " + w.text)
			if texts, ok := spelling()[phrase]; ok && (i == 0 || !words[0].name) {
				size, spelled = i+1, nil
				for text := range strings.FieldsSeq(texts) {
					spelled = append(spelled, word{text: text, exact: text, name: w.name, pause: w.pause, stop: w.stop})
				}
			}
			if w.pause || w.stop {
				break
			}
		}
		usual, words = append(usual, spelled...), words[size:]
	}
	for i := 1; i < len(usual); i++ {
		switch before := &usual[i-1]; {
		case usual[i].text == "not" && before.pause && len(usual)-i <= 3: // "tabs, not spaces"
			before.pause, usual[i] = false, word{text: "instead", exact: "instead"}
		case before.text == "over" && usual[i].numeric():
			*before = word{text: "above", exact: "above"}
		case before.text == "under" && usual[i].numeric():
			*before = word{text: "below", exact: "below"}
		case usual[i].text == "over" && usual[0].text == "use": // "prefer fetch over axios"
			usual[i] = word{text: "instead", exact: "instead"}
		}
	}
	return unfront(usual)
}

// unfront turns "For billing, use Postgres" into "use Postgres for billing".
func unfront(words []word) []word {
	end := slices.IndexFunc(words, func(w word) bool { return w.pause })
	if end < 0 || !(preposition + "|before|after").Is(words[0].text) || slices.ContainsFunc(words[:len(words)-1], func(w word) bool { return w.stop }) {
		return words
	}
	words[len(words)-1].stop, words[end].pause = false, false
	return slices.Concat(words[end+1:], words[:end+1])
}

// numeric reports whether w is a number or a version, and not a name with digits in it.
func (w word) numeric() bool {
	digits := strings.TrimLeft(w.text, "v+-~^<>=$€£")
	return digits != "" && isDigit(digits[0])
}

func isUnit(text string) bool { return unit.Is(text) || unit.Is(strings.TrimSuffix(text, "s")) }

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

// stem leaves identifiers and acronyms alone: "logs" is "log", but "https" is not "http".
func stem(word string) string {
	if strings.ContainsFunc(word, func(r rune) bool { return r < 'a' || r > 'z' }) || len(word) < 4 || !strings.ContainsAny(word, "aeiouy") {
		return word
	}
	env := snowballstem.NewEnv(word)
	english.Stem(env)
	return env.Current()
}
