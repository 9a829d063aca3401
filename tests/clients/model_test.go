//go:build clients && linux

package clients

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"
)

type object = map[string]any

// A step is one answer of the scripted model: text, a tool call, or the one and then the other.
type step struct {
	Tool      string
	Namespace string // Codex keeps an MCP server's tools in one
	Arguments object
	Input     string // for a tool that takes free text
	Text      string
	Tokens    int // the usage to report; a large one makes the client compact
	// When takes the step out of the order: it answers the first request whose Last has this text.
	// That is for a subagent, which asks while its parent does.
	When string
	// Limited refuses this request and all later ones, as a provider does whose quota is used up.
	Limited bool
}

// aside answers a request for a title or a summary.
const aside = "A summary that says nothing."

// planFile stands for the file that Claude Code tells the model to write its plan in.
const planFile = "PLAN_FILE"

var namedPlanFile = regexp.MustCompile(`/[\w./-]+/(plans/[\w-]+|session-state/[\w-]+/plan)\.md`)

// trackedTask stands for the id of the first to-do in Gemini CLI's tracker.
const trackedTask = "TRACKED_TASK"

var createdTask = regexp.MustCompile(`Created task (\w+):`)

// A request is what a client sent when it wanted the next step.
type request struct {
	Body string
	Last string // the end of the conversation, which holds the previous step's result
}

// A model plays a script over the four APIs that the clients speak.
type model struct {
	mutex    sync.Mutex
	script   []step
	requests []request // by step; one that no request has reached is empty
}

func (m *model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return // the client hung up
	}
	path := r.URL.Path
	format := slices.IndexFunc(apis, func(a api) bool { return strings.HasSuffix(path, a.ending) })
	if format < 0 {
		http.NotFound(w, r)
		return
	}
	s, id := m.next(body)
	if s.Limited {
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("X-Should-Retry", "false")
		w.WriteHeader(http.StatusTooManyRequests)
		fmt.Fprint(w, apis[format].limit)
		return
	}
	stream(w, apis[format].reply(s, id))
	fmt.Fprint(w, apis[format].closing)
}

// An api is how a provider answers, and how it refuses at a limit.
type api struct {
	ending         string // of its path
	reply          func(s step, id string) []object
	closing, limit string
}

var apis = []api{
	{ending: "/messages", reply: messagesReply, limit: `{"type":"error","error":{"type":"rate_limit_error","message":"No quota is left"}}`},
	{ending: "/responses", reply: responsesReply, limit: `{"error":{"type":"usage_limit_reached","message":"No quota is left"}}`},
	{ending: "/chat/completions", reply: chatReply, closing: "data: [DONE]\n\n", limit: `{"error":{"code":"insufficient_quota","message":"No quota is left"}}`},
	{ending: ":streamGenerateContent", reply: geminiReply, limit: `{"error":{"code":429,"status":"RESOURCE_EXHAUSTED","message":"No quota is left","details":[
		{"@type":"type.googleapis.com/google.rpc.QuotaFailure","violations":[{"quotaId":"RequestsPerDay"}]}]}}`},
}

// next returns the step for a request, and an id for it. A request that offers
// no tools wants a title or a summary, and is no part of the script.
func (m *model) next(body []byte) (step, string) {
	var r struct{ Tools, Messages, Input, Contents []json.RawMessage }
	if json.Unmarshal(body, &r) != nil || len(r.Tools) == 0 {
		return step{Text: aside}, "aside"
	}
	m.mutex.Lock()
	defer m.mutex.Unlock()
	// Clients put reminders of their own after a result, so Last starts at the model's previous call.
	last := ""
	for _, message := range append(append(r.Messages, r.Input...), r.Contents...) {
		if last += string(message); isCall(message) {
			last = ""
		}
	}
	n := m.stepFor(last)
	if n < 0 {
		isLimited := slices.ContainsFunc(m.script, func(s step) bool { return s.Limited })
		return step{Text: "The script is over.", Limited: isLimited}, "over"
	}
	m.requests[n] = request{string(body), last}
	s := m.script[n]
	for name, value := range s.Arguments {
		if value == planFile {
			s.Arguments[name] = namedPlanFile.FindString(string(body))
		}
		if id := createdTask.FindSubmatch(body); value == trackedTask && id != nil {
			s.Arguments[name] = string(id[1])
		}
	}
	return s, fmt.Sprint("call_", n)
}

// stepFor returns the index of the step that waits for such a request, or else of the next in order, or -1.
func (m *model) stepFor(last string) int {
	next := -1
	for i, s := range m.script {
		switch {
		case m.requests[i].Body != "":
		case s.When != "" && strings.Contains(last, s.When):
			return i
		case s.When == "" && next < 0:
			next = i
		}
	}
	return next
}

func isCall(message json.RawMessage) bool {
	var m struct{ Role, Type string }
	return json.Unmarshal(message, &m) == nil && (m.Role == "assistant" || m.Role == "model" || strings.HasSuffix(m.Type, "_call"))
}

func encode(v any) string {
	text, err := json.Marshal(v)
	if err != nil {
		panic(err)
	}
	return string(text)
}

// stream sends server-sent events, named where the API gives them a type.
func stream(w http.ResponseWriter, events []object) {
	w.Header().Set("Content-Type", "text/event-stream")
	for _, event := range events {
		if name, ok := event["type"]; ok {
			fmt.Fprintf(w, "event: %s\n", name)
		}
		fmt.Fprintf(w, "data: %s\n\n", encode(event))
	}
}

func messagesReply(s step, id string) []object {
	usage := object{"input_tokens": s.Tokens + 1, "output_tokens": 1}
	events := []object{
		{"type": "message_start", "message": object{"id": "msg_" + id, "type": "message", "role": "assistant", "model": "scripted", "content": []any{}, "usage": usage}},
	}
	index := 0
	add := func(block, delta object) {
		events = append(events,
			object{"type": "content_block_start", "index": index, "content_block": block},
			object{"type": "content_block_delta", "index": index, "delta": delta},
			object{"type": "content_block_stop", "index": index})
		index++
	}
	if s.Text != "" {
		add(object{"type": "text", "text": ""}, object{"type": "text_delta", "text": s.Text})
	}
	stop := "end_turn"
	if s.Tool != "" {
		add(object{"type": "tool_use", "id": id, "name": s.Tool, "input": object{}}, object{"type": "input_json_delta", "partial_json": encode(s.Arguments)})
		stop = "tool_use"
	}
	return append(events, object{"type": "message_delta", "delta": object{"stop_reason": stop}, "usage": usage}, object{"type": "message_stop"})
}

func responsesReply(s step, id string) []object {
	events := []object{{"type": "response.created", "response": object{"id": id}}}
	add := func(item object) {
		item["id"] = fmt.Sprint("item_", id, "_", len(events))
		events = append(events, object{"type": "response.output_item.done", "output_index": len(events) - 1, "item": item})
	}
	if s.Text != "" {
		add(object{"type": "message", "role": "assistant", "content": []object{{"type": "output_text", "text": s.Text}}})
	}
	switch {
	case s.Input != "":
		add(object{"type": "custom_tool_call", "call_id": id, "name": s.Tool, "input": s.Input})
	case s.Namespace != "":
		add(object{"type": "function_call", "call_id": id, "name": s.Tool, "arguments": encode(s.Arguments), "namespace": s.Namespace})
	case s.Tool != "":
		add(object{"type": "function_call", "call_id": id, "name": s.Tool, "arguments": encode(s.Arguments)})
	}
	usage := object{"input_tokens": s.Tokens, "output_tokens": 1, "total_tokens": s.Tokens + 1}
	return append(events, object{"type": "response.completed", "response": object{"id": id, "usage": usage}})
}

func chatReply(s step, id string) []object {
	delta, finish := object{"role": "assistant", "content": s.Text}, "stop"
	if s.Tool != "" {
		call := object{"index": 0, "id": id, "type": "function", "function": object{"name": s.Tool, "arguments": encode(s.Arguments)}}
		delta["tool_calls"] = []object{call}
		finish = "tool_calls"
	}
	chunk := func(choice object) object {
		return object{"id": id, "object": "chat.completion.chunk", "created": 1, "model": "scripted", "choices": []object{choice}}
	}
	last := chunk(object{"index": 0, "delta": object{}, "finish_reason": finish})
	last["usage"] = object{"prompt_tokens": s.Tokens, "completion_tokens": 1, "total_tokens": s.Tokens + 1}
	return []object{chunk(object{"index": 0, "delta": delta}), last}
}

func geminiReply(s step, _ string) []object {
	var parts []object
	if s.Text != "" {
		parts = append(parts, object{"text": s.Text})
	}
	if s.Tool != "" {
		parts = append(parts, object{"functionCall": object{"name": s.Tool, "args": s.Arguments}})
	}
	return []object{{
		"candidates":    []object{{"index": 0, "finishReason": "STOP", "content": object{"role": "model", "parts": parts}}},
		"usageMetadata": object{"promptTokenCount": s.Tokens, "candidatesTokenCount": 1, "totalTokenCount": s.Tokens + 1},
	}}
}
