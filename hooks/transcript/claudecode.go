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
	shell string // The folder that the last prompt or result left the shell in.
}

func isClaudeCode(record gjson.Result) bool {
	kind := record.Get("type").Str
	return kind != "" && record.Get("sessionId").Exists() || slices.Contains([]string{"summary", "file-history-snapshot"}, kind)
}

func newClaudeCode(out *output) lineReader {
	return &claudeCode{out: out, early: map[string]func(activity.Call){}}
}

func (c *claudeCode) finish() {}

func (c *claudeCode) pause() {}

func (c *claudeCode) state() (State, bool) {
	return State{Turn: c.turn, Folder: c.shell}, len(c.calls) > 0 || len(c.early) > 0
}

func (c *claudeCode) resume(_ gjson.Result, s State) {
	c.turn = s.Turn
	c.shell = s.Folder
}

func (c *claudeCode) read(record gjson.Result) {
	kind := record.Get("type").Str
	if !slices.Contains([]string{"user", "assistant", "system", "attachment"}, kind) {
		return
	}
	if session := record.Get("sessionId").Str; session != "" && session != c.out.session {
		if c.out.session != "" {
			c.resume(record, State{})
		}
		c.out.session, c.out.dir = session, ""
	}
	cwd, uuid := record.Get("cwd").Str, record.Get("uuid").Str
	c.out.dir, c.out.subagent = cmp.Or(c.out.dir, cwd), record.Get("isSidechain").Bool()
	c.out.at(activity.Time(record.Get("timestamp")))
	if branch := record.Get("gitBranch"); branch.Exists() {
		c.out.on(branch.Str)
	}
	if entrypoint := record.Get("entrypoint"); entrypoint.Exists() {
		c.out.mode = activity.ClaudeMode(entrypoint.Str)
	}
	switch kind {
	case "user":
		c.turn = cmp.Or(record.Get("promptId").Str, c.turn)
		c.user(record, cmp.Or(record.Get("promptId").Str, uuid))
		if !c.out.subagent {
			c.shell = cmp.Or(cwd, c.shell)
		}
	case "assistant":
		c.assistant(record, cmp.Or(c.turn, uuid), cwd)
	case "system":
		if record.Get("subtype").Str == "compact_boundary" {
			c.out.add(compaction(uuid))
		}
	case "attachment": // What the person typed while the assistant was working.
		if queued := record.Get("attachment"); queued.Get("type").Str == "queued_command" {
			c.prompt(queued, activity.Text(queued.Get("prompt")), cmp.Or(c.turn, uuid))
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
			call.Dir = c.startFolder(call, record.Get("cwd").Str)
			call.Denied = record.Get("toolDenialKind").Str != ""
			call.Typed = record.Get("holdsPersonsWords").Bool()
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
		c.prompt(record, activity.Text(content), id)
	}
}

// prompt records a message in the person's place, by the record's marks of who sent it.
func (c *claudeCode) prompt(record gjson.Result, text, id string) {
	origin := record.Get("origin.kind").Str
	fromElsewhere := origin != "" && origin != "human"
	if fromElsewhere || activity.IsAutomaticSource(record.Get("promptSource").Str) || record.Get("isMeta").Bool() {
		c.out.add(activity.Automatic(text, id)...)
		return
	}
	c.out.add(activity.Said(activity.Prompt, text, id)...)
}

// startFolder is where a call began, given where the shell was after it.
func (c *claudeCode) startFolder(call activity.Call, after string) string {
	if !c.out.subagent && activity.MayChangeFolder(call.Input.Get("command").Str) {
		return cmp.Or(c.shell, call.Dir)
	}
	return cmp.Or(after, call.Dir)
}

func (c *claudeCode) assistant(record gjson.Result, id, cwd string) {
	// A synthetic message is the client's own notice, such as an API error.
	if record.Get("message.model").Str == "<synthetic>" || record.Get("isApiErrorMessage").Bool() {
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
