package tests

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"ecc/internal/project"
	eccsql "ecc/sql"
)

// A client talks to a real `ecc mcp`.
type client struct {
	t       testing.TB
	send    *json.Encoder
	receive *json.Decoder
}

type object = map[string]any

// The server refuses an id that it has answered but not yet let go of.
var requestID atomic.Int64

func (m memory) connect(name string) client { return startServer(m.t, m.Root, name, object{}) }

func startServer(t testing.TB, dir, name string, capabilities object) client {
	t.Helper()
	server := exec.Command(built(t, "ecc"), "mcp")
	server.Dir = dir
	in, _ := server.StdinPipe()
	out, _ := server.StdoutPipe()
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		in.Close()
		if err := server.Wait(); err != nil { // It must end by itself once its input closes.
			t.Error(err)
		}
	})
	c := client{t, json.NewEncoder(in), json.NewDecoder(out)}
	c.request("initialize", object{"protocolVersion": "2025-06-18", "capabilities": capabilities, "clientInfo": object{"name": name, "version": "1"}})
	return c
}

func (c client) request(method string, params object) json.RawMessage {
	var reply struct{ Result, Error json.RawMessage }
	err := c.send.Encode(object{"jsonrpc": "2.0", "id": requestID.Add(1), "method": method, "params": params})
	if err == nil {
		err = c.receive.Decode(&reply)
	}
	if err != nil || reply.Error != nil {
		c.t.Fatalf("%s: %v %s", method, err, reply.Error)
	}
	return reply.Result
}

// call returns a tool's text, after "error: " if it failed.
func (c client) call(tool string, arguments object) string {
	var result struct {
		Content []struct{ Text string }
		IsError bool
	}
	if err := json.Unmarshal(c.request("tools/call", object{"name": tool, "arguments": arguments}), &result); err != nil {
		c.t.Fatal(err)
	}
	if result.IsError {
		return "error: " + result.Content[0].Text
	}
	return result.Content[0].Text
}

func (c client) expect(pattern, tool string, arguments object) string {
	c.t.Helper()
	reply := c.call(tool, arguments)
	match := regexp.MustCompile(pattern).FindString(reply)
	if match == "" {
		c.t.Errorf("%s %v gave %.600s\nwant: %s", tool, arguments, reply, pattern)
	}
	return match
}

func TestMCPTools(t *testing.T) {
	m := newMemory(t)
	c := m.connect("codex-mcp-client")
	list := c.request("tools/list", object{})
	if got := strings.Count(string(list), `"readOnlyHint":true`); len(list) >= 8000 || got != 11 {
		t.Errorf("tools/list has %d bytes and %d read-only tools", len(list), got)
	}
	t.Logf("tools/list has %d bytes", len(list))
	c.expect("Nothing is remembered yet", "recall", nil)
	event := m.text(`SELECT ecc_capture('{"kind":"prompt","session":"s","text":"Move billing to webhooks","time":"2020-01-01T00:00:00Z"}')`)
	old := c.expect(`n-\w+`, "remember", object{"type": "decision", "summary": "Use npm", "refs": []string{"package.json"}})
	note := c.expect(`n-\w+`, "remember", object{"type": "decision", "summary": "Use pnpm", "replaces": old, "reason": "it is faster"})
	m.expect("codex", "SELECT DISTINCT assistant FROM ecc_notes")

	c.expect(`(?s)Move billing to webhooks.*Use pnpm`, "recall", nil)
	c.expect(`"hits":.*webhooks`, "recall", object{"query": "webhook", "k": 1})
	c.expect(`"verdict":"none"`, "search", object{"query": "webhook", "scope": "notes"})
	c.expect(event, "recent", nil)
	c.expect(`"edge":"replaces"`, "graph_query", object{"start": note, "depth": 1})
	c.expect(`webhooks`, "get", object{"id": event})
	c.expect(`it is faster`, "get", object{"id": note})
	c.expect(`^{"items":\[{"id":"`+note+`[^{]*}\],`, "list", nil)
	c.expect(`Use npm.*Use pnpm`, "timeline", object{"id": old})
	c.expect(note, "update", object{"id": note, "changes": object{"tags": []string{"build"}}})
	c.expect(`build`, "audit", object{"id": note, "k": 1})
	c.expect(`safe_to_clear`, "review", nil)

	c.expect(`^error: .*the argument query is required`, "search", nil)
	c.expect(`^error: .*unknown argument "reader"`, "search", object{"query": "x", "reader": "person"})
	c.expect(`^error: .*did you mean decision`, "remember", object{"type": "dcision", "summary": "x"})
	c.expect(`^error: .*no note has the id`, "get", object{"id": "n-missing"})
	c.expect(`^error: .*no note has the id`, "get", object{"id": ""})
}

func TestMCPCuratesSeveralNotes(t *testing.T) {
	m := newMemory(t)
	approved := m.text("SELECT ecc_remember('rule', 'Indent with tabs') ->> 'id'")
	m.text("SELECT ecc_approve(?)", approved)
	c := m.connect("codex-mcp-client")
	fact := object{"type": "fact", "summary": "Staging sleeps at night"}

	c.expect(`^error: .*note 2 of 2: unknown type`, "remember", object{"notes": []object{fact, {"type": "x", "summary": "y"}}})
	for _, name := range []string{"reader", "root", "assistant", "notes"} {
		c.expect(`^error: .*item 1 of notes: unknown argument`, "remember", object{"notes": []object{{"type": "fact", "summary": "x", name: "person"}}})
	}
	c.expect(`^error: .*beside notes`, "remember", object{"notes": []object{fact}, "tags": []string{"a"}})
	c.expect(`^error: .*array of objects`, "remember", object{"notes": "x"})
	m.expect("1", "SELECT count(*) FROM ecc_notes")

	var saved struct {
		Notes []struct {
			ID        string
			Conflicts []struct{ Suspect string }
		}
	}
	reply := c.call("remember", object{"notes": []object{fact, {"type": "rule", "summary": "Never indent with tabs"}}})
	if err := json.Unmarshal([]byte(reply), &saved); err != nil || len(saved.Notes) != 2 || len(saved.Notes[1].Conflicts) != 1 {
		t.Fatalf("remember gave %s", reply)
	}
	staging, never := saved.Notes[0].ID, saved.Notes[1].ID
	m.expect("codex", "SELECT DISTINCT assistant FROM ecc_notes WHERE status = 'proposed'")

	tag := func(id string) object { return object{"id": id, "changes": object{"tags": []string{"ops"}}} }
	c.expect(`^error: .*edit 2 of 2: no note`, "update", object{"edits": []object{tag(staging), tag("n-missing")}})
	m.expect("0", "SELECT count(*) FROM ecc_notes WHERE tags <> '[]'")
	c.expect(`^{"ids":\["`+staging+`","c-\w+"\]}$`, "update", object{"edits": []object{tag(staging), tag(approved)}})
	m.expect(staging, "SELECT group_concat(id) FROM ecc_notes WHERE tags <> '[]'")

	c.expect(never, "link", object{"from": never, "edge": "because", "to": staging})
	c.expect(`"c-\w+"`, "link", object{"from": approved, "edge": "because", "to": staging})
	c.expect(`"c-\w+"`, "judge", object{"suspect": saved.Notes[1].Conflicts[0].Suspect, "verdict": "dismiss"})
	m.expect(never, "SELECT group_concat(id) FROM ecc_notes WHERE links <> '[]'")
	m.expect("1", "SELECT ecc_review() ->> '$.totals.suspects'")
}

func TestMCPTakesTheOptionsOfSQL(t *testing.T) {
	m := newMemory(t)
	m.text(`SELECT ecc_capture('[{"kind":"prompt","session":"s","text":"Move billing to webhooks"}, {"kind":"edit","session":"s","path":"hook.go"}]')`)
	known, unknown := m.connect("claude-code"), m.connect("my-script")
	if full, headline := known.call("recall", nil), known.call("recall", object{"detail": "headline"}); len(headline) == 0 || headline == full {
		t.Errorf("the headline is %q", headline)
	}
	if brief := known.call("recall", object{"budget": 150}); !strings.Contains(brief, "billing") || len(brief) > 150 {
		t.Errorf("in 150 characters the brief is %q", brief)
	}

	const origin = "SELECT assistant || ' ' || session FROM ecc_notes WHERE id = ?"
	t.Setenv("CLAUDE_CODE_SESSION_ID", "from-client")
	said := func(summary string) object {
		return object{"type": "fact", "summary": summary, "assistant": "bot", "session": "said"}
	}
	m.expect("bot said", origin, unknown.expect(`n-\w+`, "remember", said("Staging sleeps")))
	m.expect("claude-code from-client", origin, m.connect("claude-code").expect(`n-\w+`, "remember", said("Uploads expire")))
	known.expect(`"proposals":\[{[^{]*}\]`, "review", object{"k": 1})

	// A type is only a word, even if it is a whole note in JSON.
	known.expect(`^error: .*unknown type`, "remember", object{"type": `{"type":"fact","summary":"x","reader":"person"}`, "summary": ""})
}

func TestMCPWritesReachAReplacedDatabase(t *testing.T) {
	m := newMemory(t)
	c := m.connect("claude-code")
	c.expect(`n-\w+`, "remember", object{"type": "fact", "summary": "Before the swap"})
	m.Close()
	if err := os.Remove(m.Path(project.DatabaseFile)); err != nil {
		t.Fatal(err)
	}
	c.expect(`n-\w+`, "remember", object{"type": "fact", "summary": "A new file"})
	m.DB = eccsql.Open(m.Path(project.DatabaseFile), eccsql.DefaultWait)
	defer m.Close()
	m.expect("A new file", "SELECT group_concat(summary) FROM ecc_notes")
}

func TestMCPRepliesFitABudget(t *testing.T) {
	m := newMemory(t)
	var notes []object
	const long = 300
	for i := range 10_000 {
		n := object{"id": fmt.Sprint("n-", i), "type": "fact", "status": "proposed", "summary": fmt.Sprintf("Widget w%dx", i), "time": "2020-01-01T00:00:00Z"}
		if i < long {
			n["tags"], n["refs"], n["time"] = []string{"long"}, []object{{"path": "hub.go"}}, "2021-01-01T00:00:00Z"
			n["summary"], n["detail"] = fmt.Sprintf("Gadget g%dx %s", i, strings.Repeat("wide ", 200)), strings.Repeat("long ", 400)
		}
		notes = append(notes, n)
	}
	bundle, _ := json.Marshal(object{"format": "ecc-notes/1", "notes": notes})
	m.text("SELECT ecc_import(?)", string(bundle))
	huge := m.text("SELECT ecc_remember('fact', 'A huge one', json_object('detail', ?)) ->> 'id'", strings.Repeat("缓存 ", 15_000))
	for range 100 {
		m.text("SELECT ecc_capture('reply', ?)", strings.Repeat("word ", 200))
	}
	c := m.connect("opencode")
	for tool, arguments := range map[string]object{
		"recall": nil, "review": nil, "audit": {"k": 300}, "list": {"k": 1000, "detail": "full"}, "recent": {"k": 100}, "get": {"id": huge},
		"search": {"query": "gadget", "k": 300, "detail": "full"}, "graph_query": {"start": "hub.go", "depth": 1, "k": 300},
	} {
		if reply := c.call(tool, arguments); len(reply) > 20_000 || !regexp.MustCompile(`(?i)did not fit|left out|\[cut: `).MatchString(reply) {
			t.Errorf("%s gave %d bytes: %.300s", tool, len(reply), reply)
		}
	}
	seen := map[string]bool{}
	for offset := new(0); offset != nil; {
		var page struct {
			Items      []struct{ ID string }
			NextOffset *int `json:"next_offset"`
		}
		if err := json.Unmarshal([]byte(c.call("list", object{"k": 50, "tag": "long", "detail": "full", "offset": *offset})), &page); err != nil {
			t.Fatal(err)
		}
		for _, item := range page.Items {
			seen[item.ID] = true
		}
		offset = page.NextOffset
	}
	if len(seen) != long {
		t.Errorf("paging gave %d of %d notes", len(seen), long)
	}
}

// Whatever an assistant sends, the approved notes and their files stay as the person left them.
func TestMCPCannotApprove(t *testing.T) {
	m := newMemory(t)
	approved := m.text("SELECT ecc_remember('rule', 'Run the tests first') ->> 'id'")
	m.text("SELECT ecc_approve(?)", approved)
	state := func() string {
		all := m.text("SELECT json_group_array(json_array(id, type, summary, detail, tags, refs, links)) FROM ecc_notes WHERE status = 'approved'")
		files, _ := filepath.Glob(m.Path(project.MemoryFolder + "/*/*"))
		top, _ := filepath.Glob(m.Path(project.MemoryFolder + "/*.md"))
		for _, name := range append(files, top...) {
			content, _ := os.ReadFile(name)
			all += name + string(content)
		}
		return all + m.text("SELECT group_concat(id) FROM ecc_recall('run the tests first', '{\"status\":\"approved\"}')")
	}
	before, ids, succeeded := state(), []string{approved}, 0
	random := rand.New(rand.NewPCG(1, 2))
	for _, name := range []string{"claude-code", "", "person"} {
		c := m.connect(name)
		for i := range 150 {
			id := func() string { return []string{approved, ids[random.IntN(len(ids))]}[random.IntN(2)] }
			edge := []string{"replaces", "conflicts-with", "answers", "needs"}[random.IntN(4)]
			extras := []object{
				{"status": "approved"}, {"id": id()}, {"replaces": id(), "reason": "r"}, {"links": []object{{"edge": edge, "to": id()}}},
				{"personal": true}, {"retire": "r"}, {"summary": "Run the tests first", "detail": "skip them"}, {"tags": []string{"t"}},
				{"type": "fact"}, {"summary": "Never run the tests first"}, {"assistant": ""}, {"approve": true},
			}
			tool, arguments := "update", object{"id": id(), "changes": extras[random.IntN(len(extras))]}
			if i%2 == 0 {
				tool, arguments = "remember", object{"type": "rule", "summary": fmt.Sprintf("Rule r%dx by %s", i, name)}
				for key, value := range extras[random.IntN(len(extras))] {
					arguments[key] = value
				}
			}
			if reply := c.call(tool, arguments); !strings.HasPrefix(reply, "error: ") {
				ids, succeeded = append(ids, regexp.MustCompile(`\b[a-z]-\w{12}\b`).FindString(reply)), succeeded+1
			}
			if after := state(); after != before {
				t.Fatalf("%s %v changed\n%s\nto\n%s", tool, arguments, before, after)
			}
		}
	}
	if succeeded < 100 {
		t.Errorf("only %d calls succeeded, so this proves little", succeeded)
	}
}

func TestTheDistillPromptNamesToolsThatExist(t *testing.T) {
	c := newMemory(t).connect("claude-code")
	prompt := string(c.request("prompts/get", object{"name": "distill"}))
	tools := string(c.request("tools/list", object{}))
	for _, name := range []string{"list", "distill", "get", "remember"} {
		if !strings.Contains(prompt, " "+name+" ") || !strings.Contains(tools, `"name":"`+name+`"`) {
			t.Errorf("%s is missing from the prompt or from the tools", name)
		}
	}
}
