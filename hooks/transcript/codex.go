package transcript

import (
	"cmp"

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

	run activity.CodexRun
	// forked is the id of a subagent's thread that begins with a copy of its parent's turns.
	forked    string
	cwd, turn string
	talk      codexTalk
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

func (c *codex) pause() {}

func (c *codex) state() (State, bool) {
	waiting := len(c.calls) > 0 || len(c.running) > 0 || c.talk.unshown != "" || c.talk.proposed != ""
	return State{Turn: c.turn, Folder: c.cwd, Shown: c.talk.shown, Reviewing: c.talk.reviewing}, waiting
}

func (c *codex) resume(header gjson.Result, s State) {
	c.begin(header.Get("payload"))
	c.turn = s.Turn
	c.cwd = cmp.Or(s.Folder, c.cwd)
	c.talk.shown = s.Shown
	c.talk.reviewing = s.Reviewing
}

func (c *codex) read(record gjson.Result) {
	c.out.at(activity.Time(record.Get("timestamp")))
	kind, payload := record.Get("type").Str, activity.Field(record, "payload", "@this")
	switch {
	case isCodex(record):
		if c.out.session == "" { // A fork goes on to repeat its parent's header.
			c.begin(payload)
		}
	case payload.Get("type").Str == "task_started":
		c.turn = payload.Get("turn_id").Str
		c.talk.lastSaid = ""
	case c.run.Internal, c.isCopiedTurn():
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
	c.run = activity.ReadCodexRun(meta)
	c.cwd = meta.Get("cwd").Str
	if c.run.Delegated && meta.Get("forked_from_id").Str != "" {
		c.forked = meta.Get("id").Str
	}
	c.out.session = c.run.Session
	c.out.subagent = c.run.Delegated
	c.out.mode = c.run.Mode
	c.out.dir = c.cwd
	c.out.on(meta.Get("git.branch").Str)
}

// isCopiedTurn reports whether the turn is older than the thread. Their ids are UUIDs of version 7, which sort by time.
func (c *codex) isCopiedTurn() bool {
	sortsByTime := func(id string) bool { return len(id) == 36 && id[14] == '7' }
	return sortsByTime(c.forked) && sortsByTime(c.turn) && c.turn < c.forked
}

func (c *codex) event(item gjson.Result, wrapper string) {
	if wrapper == "item_started" {
		return
	}
	text := activity.Field(item, "message", "content")
	switch item.Get("type").Str {
	case "task_complete", "turn_aborted":
		c.finish()
		c.talk.reviewing = false
	case "user_message", "UserMessage":
		c.shownPrompt(activity.Text(text))
	case "agent_message", "AgentMessage":
		c.reply(activity.Text(text))
	case "Plan":
		c.propose(item.Get("text").Str)
	case "entered_review_mode", "EnteredReviewMode":
		c.talk.reviewing = true
	case "exited_review_mode", "ExitedReviewMode":
		c.talk.reviewing = false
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
		c.modelMessage(item.Get("role").Str, activity.Text(item.Get("content")))
	case "function_call", "custom_tool_call", "local_shell_call":
		c.settlePrompt()
		c.called(item)
	case "function_call_output", "custom_tool_call_output":
		c.returned(c.calls.take(item.Get("call_id").Str), item.Get("output"))
	case "web_search_call":
		c.out.add(activity.Call{Name: "web_search", Input: item.Get("action.{query,url}")}.Events()...)
	}
}
