package tests

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// hookSamples holds payloads and transcripts recorded from the real clients, in /home/dev/shop.
const hookSamples = "../hooks/testdata"

// hookFrom runs the built ecc-hook in the project and returns what it printed.
// It fails the test unless the hook exits 0.
func (m memory) hookFrom(stdin io.Reader, args ...string) string {
	m.t.Helper()
	command := exec.CommandContext(m.t.Context(), built(m.t, "ecc-hook"), args...)
	command.Dir, command.Stdin, command.Env = m.Root, stdin, onlyEnv("HOME="+os.Getenv("HOME"))
	out, err := command.Output()
	if err != nil {
		m.t.Fatalf("ecc-hook %q: %v", args, err)
	}
	return string(out)
}

func (m memory) sendHook(assistant, event, payload string) string {
	m.t.Helper()
	return m.hookFrom(strings.NewReader(payload), assistant, event)
}

func (m memory) hookFailures() string {
	log, _ := os.ReadFile(m.Path(".engram-cc/failures.log")) // There is none until something fails.
	return string(log)
}

// hookSample reads a recorded file as if it had been made in this project.
func (m memory) hookSample(path string) string {
	m.t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		m.t.Fatal(err)
	}
	return strings.ReplaceAll(string(content), "/home/dev/shop", filepath.ToSlash(m.Root))
}

// replayHooks sends the samples up to a number, and returns the path of their transcript.
// Of that the hooks see only the lines that have the word, if one is given.
func (m memory) replayHooks(folder, assistant string, last int, word string) string {
	m.t.Helper()
	recorded, _ := filepath.Glob(filepath.Join(hookSamples, folder, "transcript.json*"))
	transcript := filepath.Join(os.Getenv("HOME"), "transcript")
	lines := slices.Collect(strings.Lines(m.hookSample(recorded[0])))
	lines = slices.DeleteFunc(lines, func(line string) bool { return !strings.Contains(line, word) })
	if err := os.WriteFile(transcript, []byte(strings.Join(lines, "")), 0o600); err != nil {
		m.t.Fatal(err)
	}
	samples, _ := filepath.Glob(filepath.Join(hookSamples, folder, "[0-9]*.json"))
	eventName := regexp.MustCompile(`^\d+-(?:tui-|codemode-|pascal-|event\.)?([\w.]+)`)
	for _, sample := range samples[:min(last, len(samples))] {
		event := eventName.FindStringSubmatch(strings.TrimSuffix(filepath.Base(sample), ".json"))[1]
		payload := regexp.MustCompile(`"/home/dev/[^"]*\.jsonl"`).ReplaceAllLiteralString(m.hookSample(sample), fmt.Sprintf("%q", transcript))
		if reply := m.sendHook(assistant, event, payload); reply != "" && !json.Valid([]byte(reply)) {
			m.t.Errorf("%s: replied %q", sample, reply)
		}
	}
	return transcript
}

func (m memory) importFrom(args ...string) {
	m.t.Helper()
	command := exec.CommandContext(m.t.Context(), built(m.t, "ecc"), append([]string{"import", "--project-dir", m.Root}, args...)...)
	if out, err := command.CombinedOutput(); err != nil {
		m.t.Fatalf("%v: %s", err, out)
	}
}

// recordedSessions are the real clients, and how many samples their first turn has.
var recordedSessions = []struct {
	folder, assistant string
	firstTurn         int
}{
	{"claude-code", "claude-code", 13}, {"codex", "codex", 10}, {"gemini-cli", "gemini-cli", 13},
	{"copilot-cli", "copilot", 11}, {"opencode", "opencode", 19}, {"kilo", "kilo", 19},
}

const hookWork = `SELECT group_concat(line, ', ') FROM (
	SELECT kind || ' ' || coalesce(path, substr(text, 1, 10), status) || iif(exit, '!' || exit, '') AS line
	FROM ecc_events WHERE kind NOT IN ('start', 'compact', 'stop', 'end') ORDER BY seq)`

func TestHookRecordedPayloads(t *testing.T) {
	const (
		begun  = "prompt Add a cart, edit cart.js, read cart.js, edit cart.js, "
		failed = "command echo runni!3, tool missing.js!1, "
		listed = "todo - [ ] Fix , "
	)
	// These hooks would find all their events in a whole transcript, whatever the payloads said.
	needed := map[string]string{"claude-code": `"tool_use_id"`, "codex": `"exit_code"`}
	want := map[string]string{
		"claude-code": begun + "command echo ok, " + failed + "todo Fix the te, todo in_progress, reply I wrote ca",
		"codex":       "prompt Add a cart, edit cart.js, read cart.js, command cat cart.j, edit cart.js, command echo runni!3, " + listed + "reply I wrote ca",
		"gemini-cli":  begun + "command echo ok, " + failed + listed + "reply I wrote ca",
		"copilot":     begun + failed + "todo Fix the te, reply Noted., message Summary: c", // The recorded transcript goes on to a second turn.
		"opencode":    begun + failed + listed + "reply I wrote ca",
		"kilo":        begun + failed + listed + "reply I wrote ca",
	}
	for _, s := range recordedSessions {
		t.Run(s.folder, func(t *testing.T) {
			m := newMemory(t)
			m.replayHooks(s.folder, s.assistant, s.firstTurn, needed[s.assistant])
			m.expect(want[s.assistant], hookWork)
			m.expect("running\ntest failed", "SELECT output FROM ecc_events WHERE exit = 3")
			m.expect("0", "SELECT count(*) FROM ecc_events WHERE assistant IS NOT ? OR text LIKE '%MARK%' OR output LIKE '%MARK%'", s.assistant)

			next := m.sendHook("claude-code", "SessionStart", `{"session_id":"next","source":"clear"}`)
			if !strings.Contains(next, "<ecc-memory") || !strings.Contains(next, "Add a cart total") {
				t.Errorf("the next session was told %s", next)
			}

			m.replayHooks(s.folder, s.assistant, 99, needed[s.assistant])
			m.expect("1", "SELECT max(n) FROM (SELECT count(*) AS n FROM ecc_events WHERE kind = 'prompt' OR exit = 3 GROUP BY session, text)")
			if log := m.hookFailures(); log != "" {
				t.Errorf("failures were logged:\n%s", log)
			}
		})
	}
}

func TestImportAddsOnlyWhatHooksMissed(t *testing.T) {
	const counts = `SELECT group_concat(kind || ' ' || n) FROM (SELECT kind, count(*) AS n FROM ecc_events
		WHERE kind NOT IN ('start', 'stop', 'end') GROUP BY kind)`
	for _, s := range recordedSessions {
		t.Run(s.folder, func(t *testing.T) {
			both := newMemory(t)
			transcript := both.replayHooks(s.folder, s.assistant, s.firstTurn, "")
			both.importFrom("transcript", transcript)
			both.importFrom("transcript", transcript)
			alone := newMemory(t)
			alone.importFrom("transcript", transcript)
			both.expect(alone.text(counts), counts)
			alone.expect("cart.js,missing.js", "SELECT group_concat(path) FROM (SELECT path FROM ecc_events UNION SELECT 'missing.js')")
		})
	}
}

func TestHookBriefsAgainAfterCompaction(t *testing.T) {
	for _, c := range []struct{ assistant, prompt, compact, next string }{
		{"claude-code", "UserPromptSubmit", "PreCompact", "SessionStart"},
		{"gemini-cli", "BeforeAgent", "PreCompress", "BeforeAgent"},
		{"copilot", "userPromptSubmitted", "preCompact", "postToolUse"},
		{"cursor", "beforeSubmitPrompt", "preCompact", "beforeSubmitPrompt"},
		{"windsurf", "UserPromptSubmit", "PostCompaction", "PostToolUse"},
	} {
		t.Run(c.assistant, func(t *testing.T) {
			m := newMemory(t)
			const task, then = "Move billing to webhooks", `{"session_id":"s","source":"compact","prompt":"ok","tool_name":"glob"}`
			m.sendHook(c.assistant, c.prompt, `{"session_id":"s","prompt":"`+task+`"}`)
			m.sendHook(c.assistant, c.compact, `{"session_id":"s","trigger":"manual"}`)
			if reply := m.sendHook(c.assistant, c.prompt, `{"session_id":"other","prompt":"Fix the login page"}`); strings.Contains(reply, task) {
				t.Errorf("another session was told %s", reply)
			}
			if reply := m.sendHook(c.assistant, c.next, then); !strings.Contains(reply, task) {
				t.Errorf("after the compaction it was told %q", reply)
			}
			if reply := m.sendHook(c.assistant, c.prompt, then); strings.Contains(reply, task) {
				t.Errorf("it was told again: %s", reply)
			}
		})
	}
}

func TestCursorsEditorIsBriefedAtItsFirstPrompt(t *testing.T) {
	m := newMemory(t)
	const rule = "Totals are in cents"
	m.text(`SELECT ecc_capture('{"kind":"prompt","session":"old","text":"Fix the cart. ` + rule + `"}')`)
	for version, briefed := range map[string]string{"3.12.17": "beforeSubmitPrompt", "2026.11.22-abc": "sessionStart"} {
		for _, event := range []string{"sessionStart", "beforeSubmitPrompt", "beforeSubmitPrompt"} {
			reply := m.sendHook("cursor", event, `{"conversation_id":"`+version+`","cursor_version":"`+version+`","prompt":"hi"}`)
			if strings.Contains(reply, rule) != (event == briefed) {
				t.Errorf("%s, %s: %s", version, event, reply)
			}
			if event == briefed {
				briefed = ""
			}
		}
	}
}

func TestHookReminds(t *testing.T) {
	m := newMemory(t)
	if err := os.WriteFile(m.Path("cart.js"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	m.text(`SELECT ecc_remember('caution', 'Totals are in cents, never floats', '{"refs":["cart.js"]}')`)
	m.text(`SELECT ecc_remember('decision', 'Invoices are numbered by a Postgres sequence')`)
	for _, c := range []struct{ event, fields, want string }{
		{"UserPromptSubmit", `"prompt":"How are invoices numbered in Postgres?"`, "Postgres sequence"},
		{"UserPromptSubmit", `"prompt":"sourdough hydration"`, ""},
		{"PostToolUse", `"agent_id":"a","tool_name":"Read","tool_input":{"file_path":"cart.js"}`, ""}, // Kept for the main agent.
		{"PostToolUse", `"tool_name":"Read","tool_input":{"file_path":"cart.js"}`, "in cents"},
		{"PostToolUse", `"tool_name":"Edit","tool_input":{"file_path":"cart.js"}`, ""},
	} {
		reply := m.sendHook("claude-code", c.event, fmt.Sprintf(`{"session_id":"s","cwd":%q,%s}`, m.Root, c.fields))
		if !strings.Contains(reply, c.want) || c.want == "" && reply != "" {
			t.Errorf("%s: got %q, want %q", c.fields, reply, c.want)
		}
	}
}

func TestHookUnderAnotherHostCapturesOnce(t *testing.T) {
	m := newMemory(t)
	payload := m.hookSample(hookSamples + "/copilot-cli/15-pascal-UserPromptSubmit.json")
	m.sendHook("claude-code", "UserPromptSubmit", payload)
	m.expect("copilot", "SELECT group_concat(assistant) FROM ecc_events")

	if err := m.Main().Replace(".github/hooks/ecc.json", []byte(`{"command":"ecc-hook copilot sessionStart"}`), 0o600); err != nil {
		t.Fatal(err)
	}
	if reply := m.sendHook("claude-code", "SessionStart", m.hookSample(hookSamples+"/copilot-cli/14-pascal-SessionStart-new.json")); reply != "" {
		t.Errorf("the brief came through Claude Code's hook too: %s", reply)
	}
	m.expect("1", "SELECT count(*) FROM ecc_events")
}

func TestHookRemembersNothingOfItsOwn(t *testing.T) {
	m := newMemory(t)
	m.sendHook("claude-code", "UserPromptSubmit", `{"session_id":"a","prompt":"Use pnpm instead of npm"}`)
	var reply struct {
		HookSpecificOutput struct{ AdditionalContext json.RawMessage }
	}
	if err := json.Unmarshal([]byte(m.sendHook("claude-code", "SessionStart", `{"session_id":"b"}`)), &reply); err != nil {
		t.Fatal(err)
	}
	brief := string(reply.HookSpecificOutput.AdditionalContext)
	for range 50 {
		m.sendHook("claude-code", "UserPromptSubmit", `{"session_id":"b","prompt":`+brief+`}`)
		m.sendHook("claude-code", "PostToolUse", `{"session_id":"b","tool_name":"mcp__ecc__search","tool_response":[{"text":"Use pnpm"}]}`)
		m.sendHook("codex", "PostToolUse", `{"session_id":"b","tool_name":"Bash","tool_input":{"command":"ecc recall npm"},"tool_response":"Use pnpm"}`)
	}
	m.expect("prompt Use pnpm i", hookWork)
}

func TestHookAndImportKeepNoSecret(t *testing.T) {
	m := newMemory(t)
	secrets := []string{"gh" + "p_" + "Zx81Kq7Lm2Vb9Nc4Rt6Yw3Hd5Jf0Gs8Ap1Ue", "hunter2hunter2", "my diary", "MIIEvQIBADANBgkqhkiG9w0BAQEFAASC"}
	// The key is longer than an edit's excerpt, which must not cut it loose from its markers.
	words, _ := json.Marshal(fmt.Sprintf("keep this %s postgres://app:%s@db/x <private>%s</private>\n-----BEGIN PRIVATE KEY-----\n%s-----END PRIVATE KEY-----",
		secrets[0], secrets[1], secrets[2], strings.Repeat(secrets[3]+secrets[3]+"\n", 30)))
	long, _ := json.Marshal("<private>" + strings.Repeat(secrets[2]+" ", 200) + "</private>")
	for _, text := range []string{string(words), string(long)} {
		m.sendHook("claude-code", "UserPromptSubmit", `{"session_id":"s","prompt":`+text+`}`)
		for _, tool := range []string{"Write", "Bash", "WebFetch"} {
			m.sendHook("claude-code", "PostToolUse", fmt.Sprintf(
				`{"session_id":"s","tool_name":%q,"tool_input":{"file_path":"a","content":%s,"command":"make"},"tool_response":{"stdout":%[2]s}}`, tool, text))
		}
		m.sendHook("claude-code", "Stop", `{"session_id":"s","last_assistant_message":`+text+`}`)
	}
	m.sendHook("claude-code", "PostToolUse", `{"session_id":"s","tool_name":"Write","tool_input":{"file_path":".env","content":"`+secrets[1]+`"}}`)
	m.sendHook("claude-code", secrets[0], `{}`)
	transcript := filepath.Join(t.TempDir(), "t.jsonl")
	if err := os.WriteFile(transcript, []byte(`{"type":"user","sessionId":"t","message":{"content":`+string(words)+`}}`), 0o600); err != nil {
		t.Fatal(err)
	}
	m.importFrom("transcript", transcript)
	m.expect("2", "SELECT count(*) FROM ecc_events WHERE kind = 'prompt' AND text LIKE 'keep this%'")
	if err := m.Close(); err != nil { // Reading an open database as a file would drop its locks.
		t.Fatal(err)
	}
	files, _ := filepath.Glob(m.Path(".engram-cc/*.*"))
	for _, file := range files {
		content, err := os.ReadFile(file)
		for _, secret := range secrets {
			if err != nil || bytes.Contains(content, []byte(secret)) {
				t.Errorf("%s holds %q (%v)", file, secret, err)
			}
		}
	}
}
