package transcript

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"

	"ecc/hooks/activity"
)

// codex reads three generations of rollout file: bare model items; the same in
// envelopes, beside the events shown to the person; and those events as
// completed items. Where a file tells of something twice, the first telling wins.
type codex struct {
	out   *output
	calls pending
	told  pending // Calls already recorded from the model's side.
	// running holds commands that outlived their call, by the id of their process.
	running map[string]activity.Call

	cwd, turn string
	lastSaid  string // The kind and text of the last message.
	// shown is set once the file has given a prompt as the person saw it. Until
	// then the model's side, which also holds the host's own messages, is all there is.
	shown bool
}

func isCodex(record gjson.Result) bool {
	switch record.Get("type").Str {
	case "session_meta":
		return true
	case "":
		return record.Get("id").Exists() && record.Get("timestamp").Exists() && record.Get("instructions").Exists()
	}
	return false
}

func newCodex(out *output) lineReader { return &codex{out: out, running: map[string]activity.Call{}} }

func (c *codex) read(record gjson.Result) {
	c.out.at(activity.Time(record.Get("timestamp")))
	kind, payload := record.Get("type").Str, activity.Field(record, "payload", "@this")
	switch {
	case isCodex(record):
		if c.out.session == "" { // A fork goes on to repeat its parent's header.
			c.begin(payload)
		}
	case kind == "turn_context":
		c.cwd, c.turn = cmp.Or(payload.Get("cwd").Str, c.cwd), cmp.Or(payload.Get("turn_id").Str, c.turn)
	case kind == "compacted":
		c.out.add(compaction(""))
	case kind == "event_msg":
		c.event(activity.Field(payload, "item", "@this"), payload.Get("type").Str)
	default:
		c.modelItem(payload)
	}
}

func (c *codex) begin(meta gjson.Result) {
	parent := meta.Get("source.subagent.thread_spawn.parent_thread_id").Str
	c.out.session, c.out.subagent = cmp.Or(parent, meta.Get("id").Str), meta.Get("source.subagent").Exists()
	c.cwd = meta.Get("cwd").Str
	c.out.dir = c.cwd
}

func (c *codex) event(item gjson.Result, wrapper string) {
	if wrapper == "item_started" {
		return
	}
	text := activity.Field(item, "message", "content")
	switch item.Get("type").Str {
	case "task_started":
		c.turn, c.lastSaid = item.Get("turn_id").Str, ""
	case "task_complete", "turn_aborted":
		c.finish()
	case "user_message", "UserMessage":
		c.said(activity.Prompt, text)
		c.shown = true
	case "agent_message", "AgentMessage":
		c.said(activity.Reply, text)
	case "exec_command_end", "CommandExecution":
		c.ended(activity.CodexCommand(item))
	case "patch_apply_end", "FileChange":
		status := item.Get("status").Str
		c.ended(activity.Call{
			ID: activity.Field(item, "call_id", "id").Str, Name: "apply_patch", Input: item, Output: item.Get("stderr").Str,
			Failed: item.Get("success").Type == gjson.False || status == "failed" || status == "declined",
		})
	case "McpToolCall":
		c.ended(activity.Call{
			ID: item.Get("id").Str, Name: "mcp__" + item.Get("server").Str + "__" + item.Get("tool").Str,
			Input: item.Get("arguments"), Failed: item.Get("status").Str == "failed", Output: item.Get("error.message").Str,
		})
	}
}

func (c *codex) modelItem(item gjson.Result) {
	switch item.Get("type").Str {
	case "message":
		if role := item.Get("role").Str; role == "user" && !c.shown {
			c.said(activity.Prompt, item.Get("content"))
		} else if role == "assistant" && !c.shown {
			c.said(activity.Reply, item.Get("content"))
		}
	case "function_call", "custom_tool_call", "local_shell_call":
		c.called(item)
	case "function_call_output", "custom_tool_call_output":
		c.returned(c.calls.take(item.Get("call_id").Str), item.Get("output"))
	case "web_search_call":
		c.out.add(activity.Call{Name: "web_search", Input: item.Get("action.{query,url}")}.Events()...)
	}
}

func (c *codex) said(kind string, content gjson.Result) {
	for _, e := range activity.Said(kind, activity.Text(content), c.turn) {
		if said := kind + " " + strings.Join(strings.Fields(e.Text), " "); said != c.lastSaid {
			c.lastSaid = said
			c.out.add(e)
		}
	}
}
