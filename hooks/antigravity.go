package hooks

import (
	"encoding/json"
	"slices"

	"github.com/tidwall/gjson"

	"ecc/hooks/activity"
	"ecc/hooks/transcript"
)

// antigravity has no start or prompt event. The first model call of a turn
// stands in for both, and the words come from the transcript.
type antigravity struct{}

func (antigravity) read(event string, p gjson.Result) (Report, bool) {
	r := Report{Session: p.Get("conversationId").Str, Dir: p.Get("workspacePaths.0").Str, Silent: event != "PreInvocation"}
	switch event {
	case "PreInvocation":
		if p.Get("invocationNum").Int() > 0 {
			break
		}
		turn := antigravityTurn(p)
		if turn.first {
			r.Events = started("startup")
		}
		r.Events = append(r.Events, turn.prompt...)
	case "PostToolUse":
		failure := p.Get("error").Str
		call := activity.Call{
			ID: p.Get("stepIdx").String(), Name: p.Get("toolCall.name").Str, Input: decodedArguments(p.Get("toolCall.args")),
			Dir: r.Dir, Failed: failure != "", Output: failure, Exit: activity.CodeAfter(failure, "exit status "),
		}
		if !call.Failed {
			call.Exit = new(0)
		}
		r.Events = call.Events()
	case "Stop":
		turn := antigravityTurn(p)
		r.Events = slices.Concat(turn.prompt, turn.reply, mark(activity.Stop, ""))
	case "SessionStart": // Only some versions send it, and it takes no text.
	default:
		return r, false
	}
	return r, true
}

type latestTurn struct {
	prompt, reply []activity.Event
	first         bool // No answer came before this prompt.
}

func antigravityTurn(p gjson.Result) latestTurn {
	turn := latestTurn{first: true}
	step := ""
	for _, line := range transcript.LastLines(p.Get("transcriptPath").Str, `"step_index"`) {
		index, content := line.Get("step_index").String(), line.Get("content").Str
		switch line.Get("type").Str {
		case "USER_INPUT":
			if prompt := activity.Said(activity.Prompt, content, index); prompt != nil {
				turn.prompt, turn.reply, step = prompt, nil, index
			}
		case "PLANNER_RESPONSE":
			turn.first = false
			if reply := activity.Said(activity.Reply, content, index); reply != nil {
				turn.reply = reply
			}
		}
	}
	// The transcript can lag behind the payload of the versions that name the prompt.
	named := activity.Said(activity.Prompt, p.Get("lastUserInput").Str, p.Get("initialNumSteps").String())
	if named != nil && (step == "" || named[0].Text != turn.prompt[0].Text) {
		turn.prompt, turn.reply = named, nil
	}
	return turn
}

// decodedArguments undoes the second JSON encoding that some versions give each value.
func decodedArguments(arguments gjson.Result) gjson.Result {
	decoded := map[string]json.RawMessage{}
	for name, value := range arguments.Map() {
		if inner := activity.Decoded(value); !inner.IsObject() { // An object is a JSON file's content.
			value = inner
		}
		decoded[name] = json.RawMessage(value.Raw)
	}
	encoded, err := json.Marshal(decoded)
	if err != nil {
		return arguments
	}
	return gjson.ParseBytes(encoded)
}

func (antigravity) reply(event string, _ gjson.Result, text string) any {
	switch {
	case event == "Stop":
		return object{"decision": "stop"} // Anything but "continue" lets the turn end.
	case text == "":
		return object{}
	}
	// An ephemeral message would be gone a few model calls later.
	return object{"injectSteps": []object{{"userMessage": text}}}
}
