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
	turns turns
	tree  Tree
	// hasPrompt is set after the first prompt. Until copying ends, the records are another session's.
	hasPrompt, copying bool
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
	return State{Turn: c.turn, Folder: c.shell, Turns: c.turns, Tree: c.tree}, len(c.calls) > 0 || len(c.early) > 0
}

func (c *claudeCode) resume(_ gjson.Result, s State) {
	c.turn = s.Turn
	c.shell = s.Folder
	c.turns = s.Turns
	c.tree = s.Tree
	c.hasPrompt = s.Turn != ""
}

func (c *claudeCode) read(record gjson.Result) {
	kind := record.Get("type").Str
	if !slices.Contains([]string{"user", "assistant", "system", "attachment"}, kind) {
		return
	}
	if c.isUnmarkedCopy(record) {
		return
	}
	// A branch repeats its parent's records, which stay the parent's.
	if session := activity.Field(record, "forkedFrom.sessionId", "sessionId").Str; session != "" && session != c.out.session {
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
	isMessage := kind == "assistant"
	if !c.out.subagent {
		c.enter(record)
		defer func() { c.leave(record, isMessage) }()
	}
	switch kind {
	case "user":
		turn := record.Get("promptId").Str
		c.turn = cmp.Or(turn, c.turn)
		isMessage = c.user(record, cmp.Or(turn, uuid))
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
			c.out.add(claudePrompt(queued, activity.Text(queued.Get("prompt")), cmp.Or(c.turn, uuid))...)
		}
	}
}

// isUnmarkedCopy reports whether a record is of the history that --fork-session puts at the start of a
// new file. That does not name the parent, but its prompts have a new id beside the one that they were sent with.
func (c *claudeCode) isUnmarkedCopy(record gjson.Result) bool {
	if sentWith := record.Get("turnPromptId").Str; sentWith != "" && !record.Get("forkedFrom").Exists() {
		c.copying = (c.copying || !c.hasPrompt) && sentWith != record.Get("promptId").Str && !record.Get("isSidechain").Bool()
		c.hasPrompt = true
	}
	return c.copying
}

// user reports whether the record is part of the conversation, and not the host's bookkeeping.
func (c *claudeCode) user(record gjson.Result, id string) bool {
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
	text := activity.Text(content)
	switch {
	case results:
		return true
	case record.Get("isCompactSummary").Bool():
		c.out.add(activity.Summary(claudeSummary(text))...)
		return true
	case record.Get("isMeta").Bool():
		return false
	case activity.IsInterruption(text):
		c.out.add(activity.CutShort(activity.Interrupted, id))
		return true
	}
	events := claudePrompt(record, text, id)
	isPersons := len(events) > 0 && (events[0].Kind == activity.Prompt || events[0].Kind == activity.Plan)
	if isPersons && !c.out.subagent {
		c.beginTurn(events)
	} else {
		c.out.add(events...)
	}
	return len(events) > 0
}

// claudePrompt reads a message in the person's place, by the record's marks of who sent it.
func claudePrompt(record gjson.Result, text, id string) []activity.Event {
	origin := record.Get("origin.kind").Str
	fromElsewhere := origin != "" && origin != "human"
	if fromElsewhere || activity.IsAutomaticSource(record.Get("promptSource").Str) || record.Get("isMeta").Bool() {
		return activity.Automatic(text, id)
	}
	return activity.Said(activity.Prompt, text, id)
}

// claudeSummary takes the host's own paragraphs from around a compaction's summary.
func claudeSummary(message string) string {
	if strings.HasPrefix(message, "This session is being continued") {
		_, message, _ = strings.Cut(message, "\n")
	}
	message, _, _ = strings.Cut(message, "\n\nIf you need specific details from before compaction")
	return message
}

// startFolder is where a call began, given where the shell was after it.
func (c *claudeCode) startFolder(call activity.Call, after string) string {
	if !c.out.subagent && activity.MayChangeFolder(call.Input.Get("command").Str) {
		return cmp.Or(c.shell, call.Dir)
	}
	return cmp.Or(after, call.Dir)
}

func (c *claudeCode) assistant(record gjson.Result, id, cwd string) {
	if record.Get("isApiErrorMessage").Bool() {
		c.out.add(activity.CutShort(activity.ErrorReason(record.Get("error").Str), id))
		return
	}
	if record.Get("message.model").Str == "<synthetic>" { // The client's own notice.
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
