package transcript

import (
	"crypto/sha256"
	"encoding/hex"
	"path/filepath"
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
	turns     turns
	answered  bool // The model has finished with the last prompt.
	// draft is the last Markdown that the model wrote, which may be approved as a plan.
	draft, draftFile string
}

func isGemini(record gjson.Result) bool {
	return record.Get("sessionId").Exists() && activity.Field(record, "projectHash", "startTime").Exists()
}

func newGemini(out *output) lineReader { return &gemini{out: out} }

// pause may give a message that is written again later. It then has the same key.
func (g *gemini) pause() { g.finish() }

func (g *gemini) state() (State, bool) {
	return State{Turns: g.turns, Answered: g.answered}, g.replaying
}

func (g *gemini) resume(header gjson.Result, s State) {
	g.turns = s.Turns
	g.answered = s.Answered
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
		if folder := filepath.Dir(g.out.path); g.out.subagent && filepath.Base(filepath.Dir(folder)) == "chats" {
			g.out.session = filepath.Base(folder) // It is named after the parent.
		}
		g.out.at(activity.Time(record.Get("startTime")))
	case record.Get("type").Str == "user" && isSnapshot(record):
		g.finish()
		g.out.at(activity.Time(record.Get("timestamp")))
		g.out.add(compaction(record.Get("id").Str))
		g.out.add(activity.Summary(activity.Text(record.Get("content")))...)
		g.replaying = true
	case record.Get("$rewindTo").Exists():
		g.finish()
		g.rewind(record.Get("$rewindTo").Str)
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

// rewind follows a record that drops a message and all after it. Gemini CLI also drops a turn that was
// interrupted or that failed, which the person has not taken back.
func (g *gemini) rewind(id string) {
	from := g.turns.find(activity.Digest(id))
	isUnfinished := from == len(g.turns)-1 && !g.answered
	if from >= 0 && !isUnfinished {
		g.out.add(g.turns.rewind(from)...)
		g.answered = true
	}
}

// notice reads what the terminal showed the person, which is the only record of why a turn ended early.
func (g *gemini) notice(text, id string) {
	switch {
	case g.answered:
	case text == "Request cancelled.":
		g.out.add(activity.CutShort(activity.Interrupted, id))
	case strings.HasPrefix(text, "[API Error"):
		g.out.add(activity.CutShort(activity.Error, id))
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
		prompt := activity.Said(activity.Prompt, activity.Text(activity.Field(message, "displayContent", "content")), id)
		if len(prompt) > 0 && !g.turns.has(prompt[0]) {
			g.turns.add(prompt, activity.Digest(id))
			g.answered = false
		}
		g.out.add(prompt...)
	case "info", "error":
		g.notice(activity.Text(message.Get("content")), id)
	case "gemini":
		g.answered = !message.Get("toolCalls.0").Exists()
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
	call = call.GeminiResult(output, status == "error")
	call.File = record.Get("resultDisplay.filePath").Str
	if strings.HasSuffix(call.File, ".md") {
		g.draftFile = call.File
		g.draft = record.Get("resultDisplay.newContent").Str
	}
	if call.ApprovedPlanFile() == g.draftFile {
		call.Plan = g.draft
	}
	events := call.Events()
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
