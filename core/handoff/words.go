package handoff

import (
	"slices"
	"strings"

	"ecc/core/english/directive"
	"ecc/core/english/prose"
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
		return slices.ContainsFunc(sentences, func(s prose.Sentence) bool {
			return s.Paragraph == paragraph && directive.Requests(s.Text) && !strings.HasPrefix(s.Text, "If ")
		})
	}
	first, last := sentences[0].Paragraph, sentences[len(sentences)-1].Paragraph
	introduces := strings.HasSuffix(sentences[0].Text, ":")
	switch {
	case first != last && asks(last) && (introduces || !asks(first)):
		opening := prose.Clip(sentences[0].Text, maxTask/5)
		if introduces && (directive.Requests(opening) || reports.In(prose.Words(opening))) { // what follows is the work itself
			opening = prose.Clip(join(slices.DeleteFunc(slices.Clone(sentences), func(s prose.Sentence) bool { return s.Paragraph == last })), maxTask/2)
		}
		ending := slices.DeleteFunc(sentences, func(s prose.Sentence) bool { return s.Paragraph != last })
		return strings.TrimSuffix(opening, "…") + " … " + prose.Clip(join(ending), maxTask-len(opening))
	case first == last && !directive.Requests(sentences[0].Text) && directive.Requests(sentences[len(sentences)-1].Text):
		return prose.Clip(sentences[0].Text, maxTask/3) + " … " + prose.Clip(sentences[len(sentences)-1].Text, maxTask/2)
	}
	return prose.Clip(whole, maxTask)
}

// reports are what people paste to have it acted on.
const reports prose.Phrases = "feedback|review|comment|comments|finding|findings|bug|issue|ticket|plan|spec"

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
