package when

import (
	"slices"
	"strings"
	"time"
	"unicode"

	"ecc/core/store"
)

// datePhrases are the ways a sentence names a period, longest first, each with the period's length.
var datePhrases = [...]struct {
	layout              string
	years, months, days int
}{
	{"2 January 2006", 0, 0, 1}, {"January 2 2006", 0, 0, 1}, {"2 Jan 2006", 0, 0, 1}, {"Jan 2 2006", 0, 0, 1},
	{"January 2006", 0, 1, 0}, {"Jan 2006", 0, 1, 0}, {"2006-01-02", 0, 0, 1},
	{"2 January", 0, 0, 1}, {"January 2", 0, 0, 1},
	{"in January", 0, 1, 0}, {"in 2006", 1, 0, 0},
}

// maxMentionWords bounds the search. A date further into a text is part of a pasted log, not of the question.
const maxMentionWords = 48

// Mentioned returns the period that a question speaks of, as "what broke in May 2025"
// and "the fix from two weeks ago" do. It is as loose as people's memory of dates.
func Mentioned(question string, now time.Time) (Span, bool) {
	words := dateWords(question)
	for _, phrase := range datePhrases {
		size := strings.Count(phrase.layout, " ") + 1
		for i := 0; i+size <= len(words); i++ {
			start, err := time.ParseInLocation(phrase.layout, strings.Join(words[i:i+size], " "), now.Location())
			if err != nil {
				continue
			}
			if start.Year() == 0 { // no year was given, so it is the latest such date
				if start = start.AddDate(now.Year(), 0, 0); start.After(now) {
					start = start.AddDate(-1, 0, 0)
				}
			}
			// Things are often written down a little after they happen.
			return between(start, start.AddDate(phrase.years, phrase.months, phrase.days+3)), true
		}
	}
	return mentionedRelative(words, now)
}

func mentionedRelative(words []string, now time.Time) (Span, bool) {
	for size := 3; size > 0; size-- {
		for i := 0; i+size <= len(words); i++ {
			phrase := words[i : i+size]
			t, ok := relative(phrase, now)
			if !ok || !t.Before(now) {
				continue
			}
			switch slack := now.Sub(t) / 4; {
			case phrase[size-1] == "ago":
				return between(midnight(t.Add(-slack)), midnight(t.Add(slack)).AddDate(0, 0, 1)), true
			case phrase[0] == "yesterday", strings.HasSuffix(phrase[size-1], "day") && size == 2:
				return between(t, t.AddDate(0, 0, 1)), true
			case slices.Contains(phrase, "last"):
				return between(t.Add(-4*slack), now), true // "last month" may mean the whole calendar month
			default:
				return between(t, now), true
			}
		}
	}
	return Span{}, false
}

// dateWords returns the first words of text, with "3rd of May," as "3" and "may".
func dateWords(text string) []string {
	var words []string
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return unicode.IsSpace(r) || r == ',' }) {
		word = strings.ToLower(strings.TrimFunc(word, unicode.IsPunct))
		if digits := strings.TrimRight(word, "stndrh"); digits != "" && unicode.IsDigit(rune(digits[len(digits)-1])) {
			word = digits
		}
		if word != "of" {
			words = append(words, strings.TrimSuffix(word, "'s"))
		}
		if len(words) == maxMentionWords {
			break
		}
	}
	return words
}

func between(from, to time.Time) Span { return Span{After: store.At(from), Before: store.At(to) + 1} }
