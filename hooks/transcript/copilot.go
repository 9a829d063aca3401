package transcript

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"ecc/hooks/activity"
)

type copilot struct {
	out   *output
	calls pending
	// said is the last message of each subagent that is still at work.
	said  map[string]string
	draft string // The plan, as far as the calls so far tell it.
}

func isCopilot(record gjson.Result) bool {
	return record.Get("type").Str == "session.start" && record.Get("data.sessionId").Exists()
}

// IsCopilotSubagents reports whether a record is a subagent's. They are mixed in with its parent's.
func IsCopilotSubagents(record gjson.Result) bool {
	return record.Get("data.parentToolCallId").Str != "" || record.Get("agentId").Str != ""
}

func newCopilot(out *output) lineReader { return &copilot{out: out, said: map[string]string{}} }

func (c *copilot) finish() {}

func (c *copilot) pause() {}

//nolint:unparam // The signature is tailReader's.
func (c *copilot) state() (State, bool) { return State{}, len(c.calls) > 0 || len(c.said) > 0 }

func (c *copilot) resume(header gjson.Result, _ State) {
	c.out.session = header.Get("data.sessionId").Str
}

func (c *copilot) read(record gjson.Result) {
	data, id := record.Get("data"), record.Get("id").Str
	c.out.at(activity.Time(record.Get("timestamp")))
	c.out.subagent = IsCopilotSubagents(record)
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
		if agent := record.Get("agentId").Str; agent != "" {
			c.said[agent] = data.Get("content").Str
		}
	case "subagent.completed":
		agent := record.Get("agentId").Str
		if !data.Get("cancelled").Bool() {
			c.out.add(activity.Found(c.said[agent])...)
		}
		delete(c.said, agent)
	case "subagent.failed":
		delete(c.said, record.Get("agentId").Str)
	case "abort":
		c.out.add(activity.CutShort(activity.Interrupted, id))
	case "session.error":
		c.out.add(activity.CutShort(activity.ErrorReason(data.Get("errorType").Str), id))
	case "tool.execution_start":
		c.calls.add(activity.Call{
			ID: data.Get("toolCallId").Str, Name: data.Get("toolName").Str, Input: data.Get("arguments"), Dir: c.out.dir,
		})
	case "tool.execution_complete":
		output := activity.Field(data, "error.message", "result.content").Str
		call := c.calls.take(data.Get("toolCallId").Str).CopilotResult(output, data.Get("success").Type == gjson.False)
		call.Exit = cmp.Or(activity.Code(data.Get("shellExecution.exitCode")), call.Exit)
		call.Plan = c.plan(call)
		if code := data.Get("error.code").Str; code != "denied" && code != "rejected" {
			c.out.add(call.Events()...)
		}
	case "session.compaction_complete":
		c.out.add(compaction(id))
		c.out.add(activity.Summary(data.Get("summaryContent").Str)...)
	}
}

// plan follows the changes to the session's plan, and returns it for the call that asks for
// approval. The file itself stands in after a patch, though it may have changed again since.
func (c *copilot) plan(call activity.Call) string {
	input := activity.Decoded(call.Input)
	switch {
	case call.Name == "exit_plan_mode":
		return cmp.Or(c.draft, CopilotPlan(c.out.path))
	case call.Failed:
	case call.Name == "apply_patch" && strings.Contains(input.Raw, "plan.md"):
		c.draft = ""
	case !activity.IsCopilotPlan(input.Get("path").Str):
	case call.Name == "create":
		c.draft = input.Get("file_text").Str
	case call.Name == "edit" && c.draft != "":
		c.draft = strings.Replace(c.draft, input.Get("old_str").Str, input.Get("new_str").Str, 1)
	}
	return ""
}

// CopilotPlan returns the plan that Copilot keeps beside a transcript, or "".
func CopilotPlan(log string) string {
	if file := filepath.Join(filepath.Dir(log), "plan.md"); activity.IsCopilotPlan(file) {
		return PlanFile(file)
	}
	return ""
}
