package refine

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"ecc/core/english/prose"
	"ecc/core/model/llm"
)

const (
	windowBytes = 4000 // Small models lose track of more.
	// maxWindows bounds a job however long the session is. The newest are read;
	// what the rules found in older events is in the handoff already.
	maxWindows  = 8
	maxRestated = 200 // characters
)

// schema takes the most items, the last line's number and the longest text.
// Putting "line" first makes the model choose its evidence before it writes.
const schema = `{"type": "object", "additionalProperties": false, "required": ["items"], "properties": {"items":
	{"type": "array", "maxItems": %d, "items":
		{"type": "object", "additionalProperties": false, "required": ["line", "text"], "properties": {
			"line": {"type": "integer", "minimum": 1, "maximum": %d},
			"text": {"type": "string", "maxLength": %d}}}}}}`

// A pick is a line that the model pointed at. Its wording is empty if the model's was refused.
type pick struct {
	line
	wording string
}

// An asker keeps its first error, and after it asks nothing.
type asker struct {
	ctx    context.Context
	client *llm.Client
	asked  int
	err    error
}

// ask puts a request to each window of lines, and returns the picks in the lines' order.
func (a *asker) ask(r request, lines []line) []pick {
	var picks []pick
	for _, window := range windows(lines) {
		if a.err != nil {
			return nil
		}
		var found []pick
		found, a.err = a.askWindow(r, window)
		picks = append(picks, found...)
	}
	return picks[max(0, len(picks)-r.keep):]
}

func (a *asker) askWindow(r request, window []line) ([]pick, error) {
	type item struct {
		Line int    `json:"line"`
		Text string `json:"text"`
	}
	var answer struct {
		Items []item `json:"items"`
	}
	a.asked++
	err := a.client.Ask(a.ctx, llm.Question{
		Instructions: r.instructions,
		Input:        render(window),
		Schema:       fmt.Appendf(nil, schema, min(r.most, len(window)), len(window), maxRestated),
	}, &answer)
	if err != nil {
		return nil, err
	}
	if answer.Items == nil {
		return nil, errors.New("the model's answer does not follow the schema")
	}
	var picks []pick
	for i, l := range window {
		// A citation counts only if the text is about that line.
		at := slices.IndexFunc(answer.Items, func(it item) bool { return it.Line == i+1 && concerns(it.Text, l) })
		if at < 0 || len(picks) == r.most {
			continue
		}
		p := pick{line: l}
		if text := prose.Clip(answer.Items[at].Text, maxLine); len([]rune(text)) < maxRestated && r.accepts(text, l) {
			p.wording = text
		}
		picks = append(picks, p)
	}
	return picks, nil
}

// windows cuts the newest lines into runs of at most windowBytes, oldest first.
func windows(lines []line) [][]line {
	var all [][]line
	for end := len(lines); end > 0 && len(all) < maxWindows; {
		start := end - 1
		for start > 0 && len(render(lines[start-1:end])) <= windowBytes {
			start--
		}
		all, end = append(all, lines[start:end]), start
	}
	slices.Reverse(all)
	return all
}

func render(window []line) string {
	var out strings.Builder
	for i, l := range window {
		if l.before != "" && (i == 0 || l.before != window[i-1].text) {
			fmt.Fprintf(&out, "(said before: %s)\n", l.before)
		}
		fmt.Fprintf(&out, "%d. %s\n", i+1, l.text)
	}
	return out.String()
}
