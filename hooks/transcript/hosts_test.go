package transcript

import (
	"database/sql"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

func discovered(home, root string) (sources []Source, names []string) {
	sources = Discover(home, func(string) string { return "" }, []string{root}, nil)
	for _, source := range sources {
		names = append(names, strings.TrimPrefix(filepath.ToSlash(source.Path), filepath.ToSlash(home)+"/"))
	}
	return sources, names
}

func TestAntigravity(t *testing.T) {
	home, _ := filepath.EvalSymlinks(t.TempDir())
	root := filepath.Join(home, "shop")
	const app, logs = ".gemini/antigravity-cli/", "/.system_generated/logs/transcript_full.jsonl"
	const parent, child = "1-1-1-1-1", "2-2-2-2-2"
	steps := func(lines ...string) string {
		for i, line := range lines {
			lines[i] = fmt.Sprintf(`{"step_index":%d,"created_at":"2026-08-01T10:00:00Z",%s}`, i, line)
		}
		return strings.Join(slices.DeleteFunc(lines, func(line string) bool { return strings.Contains(line, "lost") }), "\n")
	}
	message := func(sender, text string) string {
		return `"source":"SYSTEM","type":"SYSTEM_MESSAGE","content":"<SYSTEM_MESSAGE>\n[Message] sender=` + sender + ` priority=HIGH content=` + text + `\n</SYSTEM_MESSAGE>"`
	}
	run := func(line, dir string) string {
		return fmt.Sprintf(`{"name":"run_command","args":{"CommandLine":%q,"Cwd":%q}}`, line, dir)
	}
	const person, model, result = `"source":"USER_EXPLICIT","type":"USER_INPUT",`, `"source":"MODEL","type":"PLANNER_RESPONSE",`, `"source":"MODEL","type":"GENERIC",`
	write(t, filepath.Join(home, app, "history.jsonl"), fmt.Sprintf("{\"conversationId\":%q,\"workspace\":%q}\n{\"conversationId\":\"other\",\"workspace\":\"/other\"}", parent, root))
	write(t, filepath.Join(home, app, "brain", parent, "tax plan.md"), "# Tax")
	write(t, filepath.Join(home, app, "brain", parent+logs), steps(
		person+`"content":"<USER_REQUEST>Add tax</USER_REQUEST>"`,
		`"source":"SYSTEM_SDK","type":"USER_INPUT","content":"A hook's words"`,
		model+`"thinking":"Hm","tool_calls":[{"name":"ask_question","args":{"questions":[{"question":"Up?"},{"question":"When?"}]}},`+
			`{"name":"write_to_file","args":{"TargetFile":"/h/`+app+`brain/1/tax plan.md"}}]`,
		result+`"content":"Created At: 1\nA1: Down\nA2: User Skipped"`,
		result+`"content":"Created"`,
		person+`"content":"Comments on artifact URI: file:///h/tax%20plan.md\n\nThe user has approved this document.\n<USER_REQUEST>\n</USER_REQUEST>"`,
		model+`"content":"Checking.","tool_calls":[`+run("lint", root)+`,`+run("vet", root)+`,`+run("test", root)+`]`,
		result+`"content":"lost"`,
		message(parent+"/task-1", "Done"),
		result+`"content":"The command exited with code 0."`,
		result+`"content":"The command failed with exit code: 3"`,
		message(child, "Two callers."),
	))
	write(t, filepath.Join(home, app, "brain", child+logs), steps(message(parent, "Do not edit"), model+`"content":"Looking."`))
	write(t, filepath.Join(home, app, "brain", "other"+logs), steps(model+`"tool_calls":[`+run("ls", root)+`]`))
	write(t, filepath.Join(home, app, "brain", "unlisted"+logs), steps(model+`"tool_calls":[`+run("ls", root)+`]`))

	sources, names := discovered(home, root)
	if want := []string{app + "brain/" + parent + logs, app + "brain/" + child + logs, app + "brain/unlisted" + logs}; !slices.Equal(names, want) {
		t.Fatalf("found %q", names)
	}
	for i, want := range []string{
		"prompt Add tax, answer Down, plan # Tax, reply Checking., command vet, command test!3, finding Two callers.",
		"message Looking.",
	} {
		if got, _ := story(t, sources[i]); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestCursor(t *testing.T) {
	home := t.TempDir()
	const root, folder = "/work/my shop", ".cursor/projects/work-my-shop/"
	prompt := `{"role":"user","message":{"content":[{"type":"text","text":"<timestamp>Friday, Jul 3, 2026, 2:15 PM (UTC-3:30)</timestamp>\n<user_query>\nAdd tax\n</user_query>"}]}}` + "\n"
	write(t, filepath.Join(home, folder, "agent-transcripts/c/c.jsonl"), prompt+
		`{"role":"assistant","message":{"content":[{"type":"text","text":"On it.\n\n[REDACTED]"},{"type":"tool_use","name":"StrReplace","input":{"path":"tax.js"}},`+
		`{"type":"tool_use","name":"Shell","input":{"command":"make"}},{"type":"tool_use","name":"CallMcpTool","input":{"server":"project-0-shop-ecc"}}]}}
{"role":"user","message":{"content":[{"type":"text","text":"A notice of the host's"}]}}
{"type":"turn_ended","status":"aborted"}`)
	write(t, filepath.Join(home, folder, "agent-transcripts/c/subagents/d.jsonl"), prompt)
	write(t, filepath.Join(home, ".cursor/projects/work-my-shop-old/agent-transcripts/e.jsonl"), prompt)

	sources, names := discovered(home, root)
	if len(sources) != 2 {
		t.Fatalf("found %q", names)
	}
	for i, want := range []string{"prompt Add tax, reply On it., edit tax.js, command make, stop interrupted", "message Add tax"} {
		if got, _ := story(t, sources[i]); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
		_, _ = Read(t.Context(), sources[i], func(e Entry) error {
			if e.Session != "c" || e.Home != root || e.Exit != nil || !e.Time.Equal(time.Date(2026, 7, 3, 17, 45, 0, 0, time.UTC)) {
				t.Errorf("%+v", e)
			}
			return nil
		})
	}
	write(t, filepath.Join(home, folder, ".workspace-trusted"), `{"workspacePath":"/work/my/shop"}`)
	if _, names := discovered(home, root); names != nil {
		t.Errorf("found a namesake's %q", names)
	}
}

func TestOpenCode2LeavesOutCopies(t *testing.T) {
	home := t.TempDir()
	db, err := sql.Open("sqlite3", write(t, filepath.Join(home, ".local/share/opencode/opencode-beta.db"), ""))
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	if _, err := db.ExecContext(t.Context(), `
		CREATE TABLE session(id, directory); INSERT INTO session VALUES ('a', '/shop');
		CREATE TABLE message(id, session_id, time_created, data); INSERT INTO message VALUES ('m', 'a', 10, '{"role":"user","time":{"created":1790000000000}}');
		CREATE TABLE part(id, message_id, data); INSERT INTO part VALUES ('p', 'm', '{"type":"text","text":"One"}');
		CREATE TABLE session_v2(id, directory, fork_session_id, time_created);
		INSERT INTO session_v2 VALUES ('a', '/shop', NULL, 5), ('b', '/shop', 'a', 25), ('c', '/other', NULL, 5);
		CREATE TABLE session_message(id, session_id, type, seq, time_created, data);
		INSERT INTO session_message VALUES
			('1', 'a', 'user', 1, 10, '{"text":"One"}'), ('2', 'a', 'user', 2, 20, '{"text":"Two"}'),
			('3', 'b', 'user', 2, 20, '{"text":"Two"}'), ('4', 'b', 'user', 3, 30, '{"text":"Three"}'),
			('5', 'b', 'idle', 4, 40, '{"outcome":"failed","error":{"type":"provider.quota"}}'), ('6', 'c', 'user', 1, 10, '{"text":"Four"}')`); err != nil {
		t.Fatal(err)
	}
	sources, names := discovered(home, "/shop")
	if len(sources) != 1 {
		t.Fatalf("found %q", names)
	}
	if got, _ := story(t, sources[0]); got != "prompt One, prompt Two, prompt Three, stop limit" {
		t.Error(got)
	}
}
