//go:build clients && linux

package clients

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"regexp"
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
}

// planFile stands for the file that Claude Code tells the model to write its plan in.
const planFile = "PLAN_FILE"

var namedPlanFile = regexp.MustCompile(`/[\w./-]+/plans/[\w-]+\.md`)

// A request is what a client sent when it wanted the next step.
type request struct {
	Body string
	Last string // the end of the conversation, which holds the previous step's result
}

// A model plays a script over the four APIs that the clients speak.
type model struct {
	mutex    sync.Mutex
	script   []step
	requests []request
}

func (m *model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return // the client hung up
	}
	switch path := r.URL.Path; {
	case strings.HasSuffix(path, "/messages"):
		stream(w, messagesReply(m.next(body)))
	case strings.HasSuffix(path, "/responses"):
		stream(w, responsesReply(m.next(body)))
	case strings.HasSuffix(path, "/chat/completions"):
		stream(w, chatReply(m.next(body)))
		fmt.Fprint(w, "data: [DONE]\n\n")
	case strings.HasSuffix(path, ":streamGenerateContent"):
		stream(w, geminiReply(m.next(body)))
	default:
		http.NotFound(w, r)
	}
}

// next returns the step for a request, and an id for it. A request that offers
// no tools wants a title or a summary, and is no part of the script.
func (m *model) next(body []byte) (step, string) {
	var r struct{ Tools, Messages, Input, Contents []json.RawMessage }
	if json.Unmarshal(body, &r) != nil || len(r.Tools) == 0 {
		return step{Text: "A summary that says nothing."}, "aside"
	}
	m.mutex.Lock()
	defer m.mutex.Unlock()
	// Clients put reminders of their own after a result, so Last starts at the model's previous call.
	n, last := len(m.requests), ""
	for _, message := range append(append(r.Messages, r.Input...), r.Contents...) {
		if last += string(message); isCall(message) {
			last = ""
		}
	}
	m.requests = append(m.requests, request{string(body), last})
	if n >= len(m.script) {
		return step{Text: "The script is over."}, "over"
	}
	s := m.script[n]
	if s.Arguments["file_path"] == planFile {
		s.Arguments["file_path"] = namedPlanFile.FindString(string(body))
	}
	return s, fmt.Sprint("call_", n)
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
