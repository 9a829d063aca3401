package transcript

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"

	"github.com/tidwall/gjson"

	"ecc/hooks/activity"
)

// gemini reads Gemini CLI's messages. Its log writes a message again each time
// it grows, so each is held back until a different one comes.
type gemini struct {
	out         *output
	projectHash string
	held        gjson.Result
	// replaying is set after a compression, which writes the messages it kept again under new ids.
	replaying bool
}

func isGemini(record gjson.Result) bool {
	return record.Get("sessionId").Exists() && activity.Field(record, "projectHash", "startTime").Exists()
}

func newGemini(out *output) lineReader { return &gemini{out: out} }

// pause may give a message that is written again later. It then has the same key.
func (g *gemini) pause() { g.finish() }

func (g *gemini) state() (State, bool) { return State{}, g.replaying }

func (g *gemini) resume(header gjson.Result, _ State) {
	if isGemini(header) {
		g.read(header)
	}
}

func (g *gemini) read(record gjson.Result) {
	switch {
	case isGemini(record):
		g.finish()
		g.out.session, g.projectHash = record.Get("sessionId").Str, record.Get("projectHash").Str
		g.out.subagent = record.Get("kind").Str == "subagent"
		g.out.at(activity.Time(record.Get("startTime")))
	case record.Get("type").Str == "user" && isSnapshot(record):
		g.finish()
		g.out.at(activity.Time(record.Get("timestamp")))
		g.out.add(compaction(record.Get("id").Str))
		g.replaying = true
	case g.replaying && record.Get("type").Exists() && !record.Get("model").Exists():
	case record.Get("type").Exists():
		g.replaying = false
		if id := record.Get("id").Str; id == "" || id != g.held.Get("id").Str {
			g.finish()
		}
		g.held = record
	default:
		for _, message := range record.Get("$set.messages").Array() {
			g.read(message)
		}
		g.replaying = false
	}
}

func isSnapshot(message gjson.Result) bool {
	return strings.HasSuffix(strings.TrimSpace(activity.Text(message.Get("content"))), "</state_snapshot>")
}

func (g *gemini) finish() {
	message := g.held
	g.held = gjson.Result{}
	g.out.at(activity.Time(message.Get("timestamp")))
	id := message.Get("id").Str
	switch message.Get("type").Str {
	case "user":
		g.out.add(activity.Said(activity.Prompt, activity.Text(activity.Field(message, "displayContent", "content")), id)...)
	case "gemini":
		g.out.add(activity.Said(activity.Reply, activity.Text(message.Get("content")), id)...)
		for _, call := range message.Get("toolCalls").Array() {
			g.call(call)
		}
	}
}

func (g *gemini) call(record gjson.Result) {
	status := record.Get("status").Str
	if status != "success" && status != "error" {
		return
	}
	g.out.at(activity.Time(record.Get("timestamp")))
	output := activity.Field(record.Get("result.0.functionResponse.response"), "error", "output").String()
	call := activity.Call{ID: record.Get("id").Str, Name: record.Get("name").Str, Input: record.Get("args")}
	events := call.GeminiResult(output, status == "error").Events()
	for _, e := range events {
		g.findRoot(activity.Slashed(e.Path))
	}
	g.out.add(events...)
}

// findRoot recovers the project's folder, of which the log has only a hash,
// from a path inside it.
func (g *gemini) findRoot(path string) {
	for g.out.dir == "" && strings.Contains(path, "/") {
		path = path[:strings.LastIndexByte(path, '/')]
		if geminiHash(path) == g.projectHash {
			g.out.dir = path
		}
	}
}

func geminiHash(dir string) string {
	sum := sha256.Sum256([]byte(dir))
	return hex.EncodeToString(sum[:])
}
