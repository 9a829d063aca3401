package activity

import (
	"maps"
	"slices"
	"strings"
)

const patchOpening = "*** Begin Patch"

// patch reads the apply_patch format of Codex, which others have adopted, or
// the changes that Codex's transcript lists in its place.
func (c Call) patch() []Event {
	if changes := c.Input.Get("changes"); changes.IsObject() && !c.Failed {
		written := map[string]string{}
		for path, change := range changes.Map() {
			written[path] = change.Get("content").Str + addedLines(change.Get("unified_diff").Str)
			if moved := change.Get("move_path").Str; moved != "" {
				written[moved] = ""
			}
		}
		return editsOf(written)
	}
	if text := Field(c.Input, "command", "input", "patch", "patchText"); text.Exists() {
		return c.patchText(Text(text))
	}
	return c.patchText(c.Input.Str)
}

func (c Call) patchText(patch string) []Event {
	if c.Failed { // The patch and the error quote files that may be ignored, so neither is kept.
		return []Event{{Kind: Tool, Text: "apply_patch", Exit: new(1), Output: firstLine(c.Output)}}
	}
	written := map[string]string{}
	for section := range strings.SplitSeq("\n"+patch, "\n*** ") {
		header, body, _ := strings.Cut(section, "\n")
		verb, path, _ := strings.Cut(header, ": ")
		if path = strings.TrimSpace(path); path == "" {
			continue
		}
		if slices.Contains([]string{"Add File", "Update File", "Delete File", "Move to"}, verb) {
			written[Resolve(c.Dir, path)] += addedLines(body)
		}
	}
	return editsOf(written)
}

// editsOf orders the files by path, so that their keys do not depend on the source.
func editsOf(written map[string]string) []Event {
	var events []Event
	for _, path := range slices.Sorted(maps.Keys(written)) {
		if !IsCopilotPlan(path) {
			events = append(events, Event{Kind: Edit, Path: path, Text: Excerpt(written[path], maxEditBytes)})
		}
	}
	return events
}

func addedLines(diff string) string {
	var added strings.Builder
	for line := range strings.Lines(diff) {
		if text, ok := strings.CutPrefix(line, "+"); ok {
			added.WriteString(text)
		}
	}
	return added.String()
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}
