package handoff

import (
	"slices"
	"strings"

	"ecc/core/directive"
	"ecc/core/prose"
)

// gist returns a prompt in the person's own words, without the code and logs in it. Of one too long to quote,
// it keeps the paragraph that asks for something: the first, or else the last.
func gist(prompt string) string {
	sentences := prose.Sentences(prompt)
	if len(sentences) == 0 || len(prompt) <= maxItem && !strings.Contains(strings.TrimSpace(prompt), "\n") {
		return prose.Clip(prompt, maxItem)
	}
	whole := join(sentences)
	if len(whole) <= maxTask {
		return whole + pastedError(prompt, whole)
	}
	asks := func(paragraph int) bool {
		return slices.ContainsFunc(sentences, func(s prose.Sentence) bool { return s.Paragraph == paragraph && directive.Requests(s.Text) })
	}
	first, last := sentences[0].Paragraph, sentences[len(sentences)-1].Paragraph
	introduces := strings.HasSuffix(sentences[0].Text, ":")
	switch {
	case first != last && asks(last) && (introduces || !asks(first)):
		opening := prose.Clip(sentences[0].Text, maxTask/5)
		ending := slices.DeleteFunc(sentences, func(s prose.Sentence) bool { return s.Paragraph != last })
		return opening + " … " + prose.Clip(join(ending), maxTask-len(opening))
	case first == last && !directive.Requests(sentences[0].Text) && directive.Requests(sentences[len(sentences)-1].Text):
		return prose.Clip(sentences[0].Text, maxTask/3) + " … " + prose.Clip(sentences[len(sentences)-1].Text, maxTask/2)
	}
	return prose.Clip(whole, maxTask)
}

// pastedError returns the line that heads a pasted trace, if the quoted words lack it. The frames stay out.
func pastedError(prompt, quoted string) string {
	for line := range strings.Lines(prompt) {
		kind, message, _ := strings.Cut(strings.TrimSpace(line), ": ")
		kind = strings.ToLower(kind)
		if message != "" && !strings.Contains(kind, " ") && (strings.HasSuffix(kind, "error") || strings.HasSuffix(kind, "exception") || kind == "panic") {
			if line = prose.Clip(line, maxItem); !strings.Contains(quoted, line) {
				return " … " + line
			}
			break
		}
	}
	return ""
}

// plain drops Markdown's emphasis and link targets.
func plain(text string) string {
	text = strings.ReplaceAll(text, "**", "")
	for {
		label, rest, _ := strings.Cut(text, "](")
		_, after, closed := strings.Cut(rest, ")")
		open := strings.LastIndex(label, "[")
		if !closed || open < 0 || open > 0 && label[open-1] != ' ' {
			return text
		}
		text = label[:open] + label[open+1:] + after
	}
}

// excerpt keeps how a long reply begins and how it ends, where the conclusion is.
func excerpt(sentences []prose.Sentence) string {
	whole := plain(join(sentences))
	if len(whole) <= maxReply || len(sentences) == 1 {
		return prose.Clip(whole, maxReply)
	}
	from := len(sentences) - 1
	for from > 1 && prose.Length(sentences[from-1:]) < maxReply/3 {
		from--
	}
	ending := prose.Clip(plain(join(sentences[from:])), maxReply/2)
	return prose.Clip(plain(join(sentences[:from])), maxReply-len(ending)) + " " + ending
}

func join(sentences []prose.Sentence) string {
	var out strings.Builder
	for i, s := range sentences {
		switch {
		case i == 0:
		case s.Resumes:
			out.WriteString(" … ")
		case (s.Listed || s.Paragraph != sentences[i-1].Paragraph) && !strings.ContainsAny(out.String()[max(0, out.Len()-1):], ".:!?;"):
			out.WriteString("; ")
		default:
			out.WriteString(" ")
		}
		out.WriteString(s.Text)
	}
	return out.String()
}

const (
	maxReply     = 600 // bytes
	maxStated    = 5   // next steps, or questions, taken from one reply
	closingLines = 3   // a question counts among a reply's last sentences

	planning prose.Phrases = "next|next ill|the next step|next step|next steps|remaining|remaining work|what remains|whats left|still to do|" +
		"todo|to do|follow-up|follow-ups|left to do"
	unfinished prose.Phrases = "still need|still needs|still to do|remains to be|not yet implemented|not implemented yet|isnt implemented|" +
		"is not implemented|not done yet|is unfinished|still unfinished|havent yet|have not yet"
	offering prose.Phrases = "if you want|if youd like|if you like|i can|want me to|shall i|should i|would you like|do you want"
)

// readReply picks from an assistant's reply what a successor needs: how it begins, what it says is left,
// and what it asks.
func readReply(text string) reply {
	sentences := prose.Sentences(text)
	r := reply{item: item{Text: excerpt(sentences)}}
	listing := false
	for i, s := range sentences {
		words := prose.Words(s.Text)
		line := prose.Clip(plain(s.Text), maxItem)
		closing := i >= len(sentences)-closingLines
		introduces := s.Heading || strings.HasSuffix(line, ":") || planning.Is(words)
		switch {
		case closing && strings.HasSuffix(line, "?"):
			r.Questions, r.Offer = append(r.Questions, line), line
		case closing && offering.Opens(words):
			r.Offer = line
		case introduces && !s.Listed:
			listing = planning.Opens(words) || strings.Contains(words, "next step")
		case listing && s.Listed, planning.Opens(words) && !s.Listed && !strings.HasPrefix(words, "next to "), unfinished.In(words):
			r.Steps = append(r.Steps, line)
		}
	}
	r.Steps = r.Steps[:min(len(r.Steps), maxStated)]
	if r.Offer == "" && len(r.Steps) > 0 {
		r.Offer = r.Steps[0]
	}
	return r
}
