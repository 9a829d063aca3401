package directive

import (
	"slices"
	"strings"

	"ecc/core/english/prose"
)

const (
	pasteSize     = 1500 // bytes; the middle of a longer prompt is seldom typed
	edgeSentences = 4    // at either end of it
)

// resuming is how people turn from what they pasted to what they want.
const resuming prose.Phrases = "anyway|ok|okay|lets|so lets|based on|given that|given this|with that in mind|for us|for our|can you|could you|please|now"

// OwnWords returns the sentences of a prompt that its writer is likely to have typed. It leaves out what follows
// an introduction such as "the review says:" or "what would change if:", and the middle of a bug report or a long prompt,
// except a list headed as rules.
func OwnWords(prompt string) []prose.Sentence {
	sentences := prose.Sentences(prompt)
	var own []prose.Sentence
	quoted, ruled := false, false
	report := slices.ContainsFunc(sentences, func(s prose.Sentence) bool {
		words := prose.Words(s.Text)
		return reporting.Is(words) || reporting.Opens(words) && strings.Contains(s.Text, ":")
	})
	for i, s := range sentences {
		opens := i == 0 || sentences[i-1].Paragraph != s.Paragraph
		introduced := i > 0 && strings.HasSuffix(sentences[i-1].Text, ":")
		last := s.Paragraph == sentences[len(sentences)-1].Paragraph
		if introduced && s.Resumes || opens && last && !introduced && resuming.Opens(prose.Words(s.Text)) {
			quoted = false
		}
		if quoted {
			continue
		}
		lead, _, colon := strings.Cut(s.Text+" ", ": ")
		if colon || s.Heading {
			words := prose.Words(lead)
			if !s.Listed {
				ruled = instructing.In(words)
			}
			if quoted = colon && (quoting.In(words) || strings.HasSuffix(words, " if")) && !instructing.In(words); quoted {
				s.Text = lead + ":"
			}
		}
		if strings.Contains(s.Text, "Error: ") || strings.Contains(s.Text, "Exception: ") {
			continue // what follows is a program's message
		}
		edge := s.Paragraph == 0 && i < edgeSentences || last && i >= len(sentences)-edgeSentences
		if len(prompt) <= pasteSize && !report || ruled || edge && (!report || !s.Listed) {
			own = append(own, s)
		}
	}
	return own
}
