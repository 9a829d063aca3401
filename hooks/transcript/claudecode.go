package transcript

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"ecc/hooks/activity"
)

// maxEarly is more results than are ever ahead of their calls at once.
const maxEarly = 32

type claudeCode struct {
	out   *output
	calls pending
	// early holds results by their call's id: a quick tool's can be written before the call is.
	early map[string]func(activity.Call)
	turn  string // The prompt_id that hooks were given. Older versions have none.
}

func isClaudeCode(record gjson.Result) bool {
	kind := record.Get("type").Str
	return kind != "" && record.Get("sessionId").Exists() || slices.Contains([]string{"summary", "file-history-snapshot"}, kind)
}

func newClaudeCode(out *output) lineReader {
	return &claudeCode{out: out, early: map[string]func(activity.Call){}}
}

func (c *claudeCode) finish() {}

func (c *claudeCode) read(record gjson.Result) {
	kind := record.Get("type").Str
	if !slices.Contains([]string{"user", "assistant", "system", "attachment"}, kind) {
		return
	}
	if session := record.Get("sessionId").Str; session != "" && session != c.out.session {
		c.out.session, c.out.dir, c.turn = session, "", ""
	}
	cwd, uuid := record.Get("cwd").Str, record.Get("uuid").Str
	c.out.dir, c.out.subagent = cmp.Or(c.out.dir, cwd), record.Get("isSidechain").Bool()
	c.out.at(activity.Time(record.Get("timestamp")))
	switch kind {
	case "user":
		c.turn = cmp.Or(record.Get("promptId").Str, c.turn)
		c.user(record, cmp.Or(record.Get("promptId").Str, uuid))
	case "assistant":
		c.assistant(record, cmp.Or(c.turn, uuid), cwd)
	case "system":
		if record.Get("subtype").Str == "compact_boundary" {
			c.out.add(compaction(uuid))
		}
	case "attachment": // What the person typed while the assistant was working.
		if queued := record.Get("attachment"); queued.Get("type").Str == "queued_command" {
			c.out.add(activity.Said(activity.Prompt, activity.Text(queued.Get("prompt")), cmp.Or(c.turn, uuid))...)
		}
	}
}

func (c *claudeCode) user(record gjson.Result, id string) {
	content, results := record.Get("message.content"), false
	for _, block := range content.Array() {
		if block.Get("type").Str != "tool_result" {
			continue
		}
		results = true
		finish := func(call activity.Call) {
			output := strings.TrimSpace(activity.Text(block.Get("content")))
			c.out.add(call.ClaudeResult(output, record.Get("toolUseResult"), block.Get("is_error").Bool()).Events()...)
		}
		if call := c.calls.take(block.Get("tool_use_id").Str); call.ID != "" {
			finish(call)
			continue
		}
		if len(c.early) == maxEarly {
			clear(c.early)
		}
		c.early[block.Get("tool_use_id").Str] = finish
	}
	if !results && !record.Get("isMeta").Bool() && !record.Get("isCompactSummary").Bool() {
		c.out.add(activity.Said(activity.Prompt, activity.Text(content), id)...)
	}
}

func (c *claudeCode) assistant(record gjson.Result, id, cwd string) {
	// A synthetic message is the client's own notice, such as an API error.
	if record.Get("message.model").Str == "<synthetic>" {
		return
	}
	content := record.Get("message.content")
	c.out.add(activity.Said(activity.Reply, activity.Text(content), id)...)
	for _, block := range content.Array() {
		if block.Get("type").Str != "tool_use" {
			continue
		}
		call := activity.Call{ID: block.Get("id").Str, Name: block.Get("name").Str, Input: block.Get("input"), Dir: cwd}
		if finish, finished := c.early[call.ID]; finished {
			delete(c.early, call.ID)
			finish(call)
		} else {
			c.calls.add(call)
		}
	}
}
