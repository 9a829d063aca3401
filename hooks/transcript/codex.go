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

	run       activity.CodexRun
	fork      codexFork
	turns     turns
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
	return State{Turn: c.turn, Folder: c.cwd, Shown: c.talk.shown, Reviewing: c.talk.reviewing, Turns: c.turns}, waiting
}

func (c *codex) resume(header gjson.Result, s State) {
	c.begin(header.Get("payload"))
	c.turn = s.Turn
	c.cwd = cmp.Or(s.Folder, c.cwd)
	c.turns = s.Turns
	c.talk.shown = s.Shown
	c.talk.reviewing = s.Reviewing
}

func (c *codex) read(record gjson.Result) {
	if !c.fork.copying {
		c.out.at(activity.Time(record.Get("timestamp")))
	}
	kind, payload := record.Get("type").Str, activity.Field(record, "payload", "@this")
	switch {
	case isCodex(record) && c.out.session == "":
		c.begin(payload)
		c.out.add(CodexRevert(c.out.path, record)...)
	case isCodex(record):
		c.fork.descendsFrom(payload.Get("id").Str)
	case payload.Get("type").Str == "task_started":
		c.turn = payload.Get("turn_id").Str
		c.talk.lastSaid = ""
		c.placeTurn(activity.Time(record.Get("timestamp")))
	case c.run.Internal, c.fork.copying && c.run.Delegated:
	case kind == "turn_context":
		c.cwd, c.turn = cmp.Or(payload.Get("cwd").Str, c.cwd), cmp.Or(payload.Get("turn_id").Str, c.turn)
	case kind == "compacted":
		c.out.add(compaction(""))
		c.out.add(activity.Summary(codexSummary(payload.Get("message").Str))...) // OpenAI's own models give none that can be read.
	case kind == "event_msg":
		c.event(activity.Field(payload, "item", "@this"), payload.Get("type").Str)
	default:
		c.modelItem(payload)
	}
}

// codexSummary takes the host's own paragraph from before a compaction's summary.
func codexSummary(message string) string {
	if strings.HasPrefix(message, "Another language model started to solve this problem") {
		_, message, _ = strings.Cut(message, "\n")
	}
	return message
}

func (c *codex) begin(meta gjson.Result) {
	c.run = activity.ReadCodexRun(meta)
	c.cwd = meta.Get("cwd").Str
	if parent := meta.Get("forked_from_id").Str; parent != "" {
		c.fork = codexFork{threads: []string{meta.Get("id").Str, parent}, made: c.out.time}
	}
	c.out.session = c.run.Session
	c.out.subagent = c.run.Delegated
	c.out.mode = c.run.Mode
	c.out.dir = c.cwd
	c.out.on(meta.Get("git.branch").Str)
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
		c.turnEnded(item)
	case "thread_rolled_back":
		undone := min(max(0, int(item.Get("num_turns").Int())), len(c.turns))
		c.out.add(c.turns.rewind(len(c.turns) - undone)...)
		c.talk.proposed = ""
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

// turnEnded records why a turn ended early, or else a subagent's result.
func (c *codex) turnEnded(end gjson.Result) {
	switch {
	case end.Get("reason").Str == "interrupted":
		c.out.add(activity.CutShort(activity.Interrupted, c.turn))
	case end.Get("error").IsObject():
		c.out.add(activity.CutShort(activity.ErrorReason(end.Get("error.codex_error_info").Str), c.turn))
	case c.run.Delegated && c.run.Mode != activity.Review:
		c.out.add(activity.Found(end.Get("last_agent_message").Str)...)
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
