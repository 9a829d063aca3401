package transcript

import (
	"cmp"

	"github.com/tidwall/gjson"

	"ecc/hooks/activity"
)

type copilot struct {
	out   *output
	calls pending
}

func isCopilot(record gjson.Result) bool {
	return record.Get("type").Str == "session.start" && record.Get("data.sessionId").Exists()
}

func newCopilot(out *output) lineReader { return &copilot{out: out} }

func (c *copilot) finish() {}

func (c *copilot) pause() {}

func (c *copilot) state() (State, bool) { return State{}, len(c.calls) > 0 }

func (c *copilot) resume(header gjson.Result, _ State) {
	c.out.session = header.Get("data.sessionId").Str
}

func (c *copilot) read(record gjson.Result) {
	data, id := record.Get("data"), record.Get("id").Str
	c.out.at(activity.Time(record.Get("timestamp")))
	c.out.subagent = data.Get("parentToolCallId").Str != "" || record.Get("agentId").Str != ""
	switch record.Get("type").Str {
	case "session.start":
		c.out.session, c.out.dir = data.Get("sessionId").Str, activity.Field(data, "context.cwd", "context.gitRoot").Str
		c.out.on(data.Get("context.branch").Str)
	case "session.resume":
		c.out.on(data.Get("context.branch").Str)
	case "session.context_changed":
		c.out.on(data.Get("branch").Str)
	case "user.message":
		source := data.Get("source").Str // A skill or another agent, if not the person.
		isTyped := source == "" || source == "user"
		if isTyped && !data.Get("isAutopilotContinuation").Bool() {
			c.out.add(activity.Said(activity.Prompt, data.Get("content").Str, id)...)
		} else {
			c.out.add(activity.Automatic(data.Get("content").Str, id)...)
		}
	case "assistant.message":
		c.out.add(activity.Said(activity.Reply, data.Get("content").Str, id)...)
	case "tool.execution_start":
		c.calls.add(activity.Call{
			ID: data.Get("toolCallId").Str, Name: data.Get("toolName").Str, Input: data.Get("arguments"), Dir: c.out.dir,
		})
	case "tool.execution_complete":
		output := activity.Field(data, "error.message", "result.content").Str
		call := c.calls.take(data.Get("toolCallId").Str).CopilotResult(output, data.Get("success").Type == gjson.False)
		call.Exit = cmp.Or(activity.Code(data.Get("shellExecution.exitCode")), call.Exit)
		if code := data.Get("error.code").Str; code != "denied" && code != "rejected" {
			c.out.add(call.Events()...)
		}
	case "session.compaction_complete":
		c.out.add(compaction(id))
	}
}
