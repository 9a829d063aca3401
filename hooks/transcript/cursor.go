package transcript

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"ecc/hooks/activity"
)

// cursor reads projects/SLUG/agent-transcripts/ID/ID.jsonl. Its lines have no ids and no results, and only a prompt may have a time.
type cursor struct {
	out  *output
	line int
}

func isCursor(record gjson.Result) bool {
	return record.Get("role").Exists() && record.Get("message.content").IsArray() && !record.Get("type").Exists()
}

func newCursor(out *output) lineReader {
	out.session = strings.TrimSuffix(filepath.Base(out.path), filepath.Ext(out.path))
	if parent := CursorParent(out.path); parent != "" {
		out.session = parent
		out.subagent = true
	}
	out.inexact = true
	for _, root := range out.roots {
		if strings.Contains(filepath.ToSlash(out.path), "/"+cursorSlug(root)+"/agent-transcripts/") {
			out.dir = root
		}
	}
	if info, err := os.Stat(out.path); err == nil {
		out.at(info.ModTime())
	}
	return &cursor{out: out}
}

// CursorParent returns the conversation that a subagent's transcript is kept under, or "" for any other.
func CursorParent(path string) string {
	if folder := filepath.Dir(path); filepath.Base(folder) == "subagents" {
		return filepath.Base(filepath.Dir(folder))
	}
	return ""
}

func (c *cursor) finish() {}

func (c *cursor) read(record gjson.Result) {
	c.line++
	id := fmt.Sprint(activity.Digest(filepath.Base(c.out.path)), "-", c.line)
	content := record.Get("message.content")
	text := activity.Text(content)
	switch record.Get("role").Str {
	case "user":
		c.out.at(cursorTime(text))
		if _, query, isTyped := strings.Cut(text, "<user_query>"); isTyped {
			c.out.add(activity.Said(activity.Prompt, "<user_query>"+query, id)...)
		}
	case "assistant":
		c.out.add(activity.Said(activity.Reply, strings.ReplaceAll(text, "[REDACTED]", ""), id)...)
		for i, use := range content.Get(`#(type=="tool_use")#`).Array() {
			call := activity.Call{ID: activity.Nth(id, i+1), Name: use.Get("name").Str, Input: use.Get("input"), Dir: c.out.dir}
			c.out.add(call.Events()...)
		}
	}
	if status := record.Get("status").Str; record.Get("type").Str == "turn_ended" && CursorReason(status) != "" {
		c.out.add(activity.CutShort(CursorReason(status), id))
	}
}

// CursorReason is why a turn with that status ended early, or "" if it did not.
func CursorReason(status string) string {
	return map[string]string{"aborted": activity.Interrupted, "error": activity.Error}[status]
}

// cursorTime reads the time that opens a prompt, as in <timestamp>Friday, Jul 3, 2026, 2:15 PM (UTC+5:30)</timestamp>.
func cursorTime(prompt string) time.Time {
	before, _, _ := strings.Cut(prompt, "<user_query>")
	_, stamp, _ := strings.Cut(before, "<timestamp>")
	local, zone, _ := strings.Cut(stamp, " (UTC")
	t, err := time.Parse("Monday, Jan 2, 2006, 3:04 PM", local)
	if err != nil {
		return time.Time{}
	}
	zone, _, _ = strings.Cut(zone, ")")
	hours, minutes, _ := strings.Cut(zone, ":")
	offset, _ := time.ParseDuration(hours + "h0" + minutes + "m") // UTC itself has none.
	return t.Add(-offset)
}

// cursorSlug is the name of a workspace's folder among Cursor's projects.
func cursorSlug(root string) string {
	isOther := func(r rune) bool {
		return !strings.ContainsRune("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789", r)
	}
	return strings.Join(strings.FieldsFunc(root, isOther), "-")
}

// cursorLogs looks only under the roots' own slugs: that of a subfolder cannot be told from a neighbour's.
func cursorLogs(projects string, roots []string, wanted func(string) bool) []string {
	var logs []string
	for _, root := range roots {
		folder := filepath.Join(projects, cursorSlug(root))
		trust, _ := os.ReadFile(filepath.Join(folder, ".workspace-trusted")) // Only the CLI writes it.
		if workspace := gjson.GetBytes(trust, "workspacePath").Str; workspace == "" || wanted(workspace) {
			logs = append(logs, Files(filepath.Join(folder, "agent-transcripts"))...)
		}
	}
	slices.Sort(logs)
	return slices.Compact(logs)
}
