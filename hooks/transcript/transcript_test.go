package transcript

import (
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
	"golang.org/x/text/encoding/unicode"
)

func write(t testing.TB, path, content string) string {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600)); err != nil {
		t.Fatal(err)
	}
	return path
}

func sample(t testing.TB, name string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join("..", "testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// story tells a transcript's events in short: kind, words and exit code.
func story(t *testing.T, source Source) (string, Summary) {
	t.Helper()
	var events []string
	summary, err := Read(t.Context(), source, func(e Entry) error {
		words := e.Text
		if e.Path != "" {
			words = filepath.Base(e.Path)
		}
		if words = strings.TrimSpace(e.Kind + " " + words[:min(len(words), 12)]); e.Failed() {
			words += fmt.Sprint("!", *e.Exit)
		}
		if e.Session == "" || e.Time.IsZero() {
			t.Errorf("%+v lacks its session or time", e)
		}
		events = append(events, words)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return strings.Join(events, ", "), summary
}

func storyOf(t *testing.T, content string) (string, Summary) {
	t.Helper()
	return story(t, Source{Path: write(t, filepath.Join(t.TempDir(), "log"), content)})
}

const (
	begun  = "prompt Add a cart t, edit cart.js, read cart.js, edit cart.js, "
	failed = "command echo running!3, tool missing.js!1, "
	wrote  = "reply I wrote cart"
)

var realTranscripts = map[string]struct{ assistant, story string }{
	"claude-code/transcript.jsonl": {"claude-code", begun + "command echo ok, " + failed + "tool cart.js!1, todo Fix the test, todo, " + wrote +
		", prompt Note what is, todo - [ ] Fix th, reply Noted., compact, message [vendor text, prompt Go on, reply Nothing more"},
	"codex/transcript.jsonl": {"codex", "prompt Add a cart t, edit cart.js, read cart.js, command cat cart.js, edit cart.js, command echo running!3, " +
		"tool apply_patch!1, todo - [ ] Fix th, " + wrote + ", prompt Go on, command echo ok, compact, message [vendor text, reply Noted."},
	"codex/transcript-codemode.jsonl": {"codex", "prompt Add a cart t, edit cart.js, command echo running!3, " + wrote},
	"gemini-cli/transcript.jsonl":     {"gemini-cli", begun + "command echo ok, " + failed + "todo - [ ] Fix th, " + wrote + ", prompt Go on, reply Noted."},
	"copilot-cli/transcript.jsonl":    {"copilot", begun + failed + "todo Fix the test, " + wrote + ", prompt Go on, reply Noted., compact, message Summary: car"},
	"opencode/transcript.json":        {"opencode", begun + failed + "todo - [ ] Fix th, " + wrote + ", prompt Go on, command echo ok, compact, message Summary: car, reply Noted."},
	"kilo/transcript.json":            {"kilo", begun + failed + "todo - [ ] Fix th, " + wrote + ", prompt Go on, command echo ok, compact, message Summary: car, reply Noted."},
}

func TestRealTranscriptsHoweverSaved(t *testing.T) {
	for name, want := range realTranscripts {
		clean := sample(t, name)
		utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
		for form, content := range map[string]string{
			"clean": clean, "UTF-16": utf16, "BOM and CRLF": "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n\r\n"),
			"no last line end": strings.TrimSpace(clean),
		} {
			got, summary := storyOf(t, content)
			if got != want.story || summary != (Summary{Assistant: want.assistant}) {
				t.Errorf("%s, %s: %+v\n got %s\nwant %s", name, form, summary, got, want.story)
			}
		}
	}
}

func TestBadLinesAreCountedAndSkipped(t *testing.T) {
	prompt := func(text string) string {
		return fmt.Sprintf(`{"type":"user","sessionId":"s","timestamp":"2025-01-01T00:00:00Z","message":{"content":%q}}`, text)
	}
	got, summary := storyOf(t, strings.Join([]string{
		prompt("a"), `{"type":"us`, prompt("b") + prompt("c"), prompt(strings.Repeat("x", maxLineBytes)), "42", prompt("d"),
	}, "\n"))
	if got != "prompt a, prompt b, prompt c, prompt d" || summary.BadLines != 3 || summary.FirstBadLine != 2 {
		t.Errorf("got %s, %+v", got, summary)
	}
}

func TestDocumentCutShortKeepsItsBeginning(t *testing.T) {
	export := sample(t, "opencode/transcript.json")
	if got, summary := storyOf(t, export[:len(export)/2]); !strings.HasPrefix(got, begun) || summary.BadLines != 1 {
		t.Errorf("got %s, %+v", got, summary)
	}
}

func TestOlderAndOddFormats(t *testing.T) {
	const at = `"timestamp":"2025-01-01T00:00:00Z"`
	item := func(payload string) string {
		return `{` + at + `,"type":"response_item","payload":{` + payload + "}}\n"
	}
	for want, content := range map[string]string{
		"prompt Fix it, command make!2, reply Done.": `{"id":"s",` + at + `,"instructions":null}
{"record_type":"state"}
{"type":"message","role":"user","content":[{"type":"input_text","text":"<environment_context>x</environment_context>"}]}
{"type":"message","role":"user","content":[{"type":"input_text","text":"Fix it"}]}
{"type":"function_call","name":"shell","call_id":"1","arguments":"{\"command\":[\"bash\",\"-lc\",\"make\"]}"}
{"type":"function_call_output","call_id":"1","output":"{\"output\":\"boom\",\"metadata\":{\"exit_code\":2}}"}
{"type":"message","role":"assistant","content":[{"type":"output_text","text":"Done."}]}`,

		"command make slow!1": `{` + at + `,"type":"session_meta","payload":{"id":"s"}}` + "\n" +
			item(`"type":"function_call","name":"exec_command","call_id":"1","arguments":"{\"cmd\":\"make slow\"}"`) +
			item(`"type":"function_call_output","call_id":"1","output":"Process running with session ID 7\nOutput:\n"`) +
			item(`"type":"function_call","name":"write_stdin","call_id":"2","arguments":"{\"session_id\":7}"`) +
			item(`"type":"function_call_output","call_id":"2","output":"Process exited with code 1\nOutput:\nboom"`),

		"prompt Fix it, reply On it., read a.go": `{"messages":[{"id":"1",` + at + `,"type":"user","content":"Fix it"},
{"id":"2","type":"info","content":"An update is out"},
{"id":"3","type":"gemini","content":"On it.","toolCalls":[{"id":"c","name":"read_file","args":{"absolute_path":"/p/a.go"},"status":"success"},
{"id":"d","name":"run_shell_command","args":{"command":"rm a.go"},"status":"cancelled"}]}],"projectHash":"h","sessionId":"s"}`,

		"edit a.go": `{"type":"user","sessionId":"s",` + at + `,"message":{"content":[{"type":"tool_result","tool_use_id":"1"}]}}
{"type":"assistant","message":{"content":[{"type":"tool_use","id":"1","name":"Edit","input":{"file_path":"a.go"}}]}}`,

		"prompt One, compact, message <state_snaps, prompt Two": `{"sessionId":"s","projectHash":"h"}
{"id":"1",` + at + `,"type":"user","content":"One"}
{"id":"2","type":"user","content":[{"text":"<state_snapshot>One</state_snapshot>"}]}
{"id":"3","type":"gemini","content":[{"text":"Got it."}]}
{"id":"4","type":"user","content":[{"text":"One"}]}
{"$patch":{"removeIds":["1"]}}
{"id":"5","type":"user","content":"Two"}`,

		"message Look around": `{"type":"user","sessionId":"s","isSidechain":true,` + at + `,"message":{"content":"Look around"}}`,
	} {
		if got, _ := storyOf(t, content); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

// OpenCode's database and its older folders hold what its export does.
func TestOpenCodeStores(t *testing.T) {
	dir, export := t.TempDir(), gjson.Parse(sample(t, "opencode/transcript.json"))
	db, err := sql.Open("sqlite3", filepath.Join(dir, "opencode.db"))
	exec := func(query string, args ...any) {
		if err == nil {
			_, err = db.ExecContext(t.Context(), query, args...)
		}
	}
	session := export.Get("info.id").Str
	exec(`PRAGMA synchronous = OFF; CREATE TABLE session (id, parent_id, directory);
		CREATE TABLE message (id, session_id, data); CREATE TABLE part (id, message_id, data)`)
	exec(`INSERT INTO session VALUES (?, NULL, '/home/dev/shop'), ('other', NULL, '/home/dev/blog')`, session)
	exec(`INSERT INTO message VALUES ('m', 'other', '{"role":"user"}'); INSERT INTO part VALUES ('p', 'm', '{"type":"text","text":"x"}')`)
	for _, message := range export.Get("messages").Array() {
		id := message.Get("info.id").Str
		exec(`INSERT INTO message VALUES (?, ?, json_remove(?, '$.id'))`, id, session, message.Get("info").Raw)
		write(t, filepath.Join(dir, "message", session, id+".json"), message.Get("info").Raw)
		for _, part := range message.Get("parts").Array() {
			exec(`INSERT INTO part VALUES (?, ?, json_remove(?, '$.id'))`, part.Get("id").Str, id, part.Raw)
			write(t, filepath.Join(dir, "part", id, part.Get("id").Str+".json"), part.Raw)
		}
	}
	if err := errors.Join(err, db.Close()); err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{filepath.Join(dir, "opencode.db"), write(t, filepath.Join(dir, "session", "p", "s.json"), export.Get("info").Raw)} {
		got, _ := story(t, Source{Path: path, Wanted: func(dir string) bool { return dir == "/home/dev/shop" }})
		if want := realTranscripts["opencode/transcript.json"].story; got != want {
			t.Errorf("%s\n got %s\nwant %s", path, got, want)
		}
	}
}

func TestDiscoverFindsOnlyThisProject(t *testing.T) {
	home, _ := filepath.EvalSymlinks(t.TempDir())
	root := filepath.Join(home, "shop")
	var want []string
	for dir, wanted := range map[string]bool{root: true, filepath.Join(root, "web"): true, root + "-old": false} {
		name := filepath.Base(dir)
		for path, content := range map[string]string{
			".claude/projects/" + name + "/s.jsonl":                   "{\"type\":\"summary\"}\n{\"cwd\":%q}",
			"elsewhere/sessions/2026/" + name + ".jsonl":              `{"payload":{"cwd":%q}}`,
			".copilot/session-state/" + name + "/events.jsonl":        `{"data":{"context":{"cwd":%q}}}`,
			".gemini/tmp/" + name + "/chats/s.jsonl":                  `{"x":%q}`,
			".local/share/opencode/storage/session/" + name + ".json": `{"directory":%q}`,
		} {
			if path = write(t, filepath.Join(home, path), fmt.Sprintf(content, dir)); wanted {
				want = append(want, path)
			}
		}
	}
	write(t, filepath.Join(home, ".gemini/projects.json"),
		fmt.Sprintf(`{"projects":{%q:"shop",%q:"web",%q:"shop-old"}}`, root, filepath.Join(root, "web"), root+"-old"))
	want = append(want, write(t, filepath.Join(home, ".gemini/tmp", geminiHash(root), "chats/s.json"), "{}"),
		write(t, filepath.Join(home, ".local/share/kilo/kilo.db"), ""))
	getenv := func(name string) string {
		return map[string]string{"CODEX_HOME": filepath.Join(home, "elsewhere")}[name]
	}
	var got []string
	for _, source := range Discover(home, getenv, []string{root}, nil) {
		got = append(got, source.Path)
	}
	slices.Sort(got)
	if slices.Sort(want); !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

// Any file is read to its end or refused, and every event can be stored.
func FuzzTranscript(f *testing.F) {
	for name := range realTranscripts {
		f.Add(sample(f, name))
	}
	for _, unrecorded := range []string{
		`{"role":"user","message":{"content":[{"type":"text","text":"<user_query>Go</user_query>"}]}}` + "\n" +
			`{"role":"assistant","message":{"content":[{"type":"tool_use","name":"Shell","input":{"command":"cat a"}}]}}`,
		`{"step_index":0,"source":"MODEL","type":"PLANNER_RESPONSE","tool_calls":[{"name":"run_command","args":{"CommandLine":"rm a"}}]}` + "\n" +
			`{"step_index":1,"source":"MODEL","type":"GENERIC","content":"The command exited with code 7.\nOutput:\nx"}`,
		`{"info":{"id":"s"},"messages":[{"id":"1","type":"assistant","content":[{"name":"shell","state":{"status":"error"}}]}]}`,
	} {
		f.Add(unrecorded)
	}
	path := filepath.Join(f.TempDir(), "log")
	f.Fuzz(func(t *testing.T, content string) {
		summary, err := Read(t.Context(), Source{Path: write(t, path, content)}, func(e Entry) error {
			if _, err := json.Marshal(e.Event); err != nil || e.Key == "" || e.Kind == "" {
				t.Errorf("got %+v (%v)", e, err)
			}
			return nil
		})
		if err == nil && summary.Assistant == "" {
			t.Error("it was neither recognised nor refused")
		}
		for _, assistant := range []string{"claude-code", "codex", "gemini-cli", "copilot"} {
			half := ReadTail(assistant, write(t, path, content[:len(content)/2]), "/p", Position{})
			if rest := ReadTail(assistant, write(t, path, content), "/p", half.Next); !rest.Next.isWithin(int64(len(content))) {
				t.Errorf("as %s's, it was followed to %+v", assistant, rest.Next)
			}
		}
	})
}
