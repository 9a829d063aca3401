package transcript

import (
	"path/filepath"
	"testing"

	"github.com/klauspost/compress/zstd"
)

func TestWhyATurnEndedAndWhatACompactionKept(t *testing.T) {
	const (
		gemini  = `{"sessionId":"s","startTime":"2025-01-01T00:00:00Z"}` + "\n" + `{"id":"1","type":"user","content":"Fix it"}` + "\n"
		copilot = `{"type":"session.start","timestamp":"2025-01-01T00:00:00Z","data":{"sessionId":"s"}}` + "\n"
	)
	codex := codexLine("session_meta", `"id":"s"`)
	openCode := func(fields string) string {
		return `{"info":{"id":"s"},"messages":[{"info":{"id":"1","role":"assistant","time":{"created":1735689600000},` + fields + `}}]}`
	}
	for _, c := range []struct{ content, want string }{
		{claudeLine("user", `"[Request interrupted by user]"`, ""), "stop interrupted"},
		{claudeLine("assistant", `"Limit reached"`, `,"isApiErrorMessage":true,"error":"rate_limit"`), "stop limit"},
		{claudeLine("user", `"This session is being continued from before.\nNever ask."`, `,"isCompactSummary":true`), "message Never ask."},
		{codex + codexLine("event_msg", `"type":"turn_aborted","reason":"interrupted"`), "stop interrupted"},
		{codex + codexLine("event_msg", `"type":"turn_aborted","reason":"replaced"`), ""},
		{codex + codexLine("compacted", `"message":""`), "compact"},
		{copilot + `{"type":"abort","id":"1"}`, "stop interrupted"},
		{copilot + `{"type":"session.error","id":"1","data":{"errorType":"query"}}`, "stop error"},
		{copilot + `{"type":"session.compaction_complete","id":"1","data":{"summaryContent":"Never ask."}}`, "compact, message Never ask."},
		{openCode(`"error":{"name":"MessageAbortedError"}`), "stop interrupted"},
		{openCode(`"error":{"name":"APIError","data":{"statusCode":429}}`), "stop limit"},
		{openCode(`"error":{"name":"ContextOverflowError"}`), ""},
		// Gemini CLI drops a turn that did not finish, which the person has not taken back.
		{gemini + `{"id":"2","type":"info","content":"Request cancelled."}` + "\n" + `{"$rewindTo":"1"}`, "prompt Fix it, stop interrupted"},
		{gemini + `{"id":"2","type":"error","content":"[API Error: no quota]"}`, "prompt Fix it, stop error"},
		{gemini + `{"id":"2","type":"error","content":"Unknown command"}`, "prompt Fix it"},
		{gemini + `{"id":"2","type":"user","content":"<state_snapshot>Never ask.</state_snapshot>"}`, "prompt Fix it, compact, message <state_snaps"},
	} {
		if got, _ := storyOf(t, c.content); got != c.want {
			t.Errorf("%s\n got %s\nwant %s", c.content, got, c.want)
		}
	}
}

func TestACompressedRolloutIsFoundAndRead(t *testing.T) {
	home, root := t.TempDir(), t.TempDir()
	rollout := codexLine("session_meta", `"id":"s","cwd":"`+filepath.ToSlash(root)+`"`) + codexTurn("1", "Fix it", "Done.")
	write(t, filepath.Join(home, ".codex", "sessions", "rollout.jsonl.zst"), string(zstd.EncodeTo(nil, []byte(rollout))))
	sources := Discover(home, func(string) string { return "" }, []string{root}, nil)
	if len(sources) != 1 {
		t.Fatalf("found %v", sources)
	}
	if got, _ := story(t, sources[0]); got != "prompt Fix it, reply Done." {
		t.Errorf("got %s", got)
	}
}
