package transcript

import (
	"cmp"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"ecc/hooks/activity"
)

// firstKiloVersion is where Kilo's version numbers began when it took up
// OpenCode's format. Nothing else in an export tells the two apart.
const firstKiloVersion = 7

func openCodeOrKilo(path, version string) string {
	major, _, _ := strings.Cut(version, ".")
	if n, _ := strconv.Atoi(major); n >= firstKiloVersion || strings.HasPrefix(filepath.Base(path), "kilo") {
		return "kilo"
	}
	return "opencode"
}

// beginOpenCode starts a session. A subagent's work counts as its parent's.
func beginOpenCode(out *output, id, parent, dir string) {
	out.session, out.subagent, out.dir = cmp.Or(parent, id), parent != "", dir
}

// readOpenCodeMessage passes over a message that is older than its session: a fork has copied it.
func readOpenCodeMessage(info, parts gjson.Result, begun time.Time, out *output) {
	created := activity.Time(info.Get("time.created"))
	if !created.IsZero() && created.Before(begun) {
		return
	}
	out.at(created)
	if info.Get("role").Str == "user" {
		out.add(activity.Said(activity.Prompt, activity.OpenCodePrompt(parts), info.Get("id").Str)...)
	}
	answers := info.Get("role").Str == "assistant"
	for _, part := range parts.Array() {
		out.at(activity.Time(activity.Field(part, "state.time.end", "time.end")))
		switch kind, status := part.Get("type").Str, part.Get("state.status").Str; {
		case kind == "compaction":
			out.add(compaction(part.Get("id").Str))
		case kind == "text" && info.Get("summary").Type == gjson.True:
			out.add(activity.Summary(part.Get("text").Str)...)
		case kind == "text" && answers && !part.Get("synthetic").Bool():
			out.add(activity.Said(activity.Reply, part.Get("text").Str, part.Get("id").Str)...)
		case kind == "tool" && (status == "completed" || status == "error"):
			call := activity.OpenCodeCall(part)
			call.Dir = out.dir
			out.add(call.Events()...)
		}
	}
	// A full context is an error too, but the turn goes on after a compaction.
	if failure := info.Get("error"); failure.IsObject() && failure.Get("name").Str != "ContextOverflowError" {
		out.at(activity.Time(info.Get("time.completed")))
		out.add(activity.CutShort(activity.OpenCodeReason(failure), info.Get("id").Str))
	}
}

// readOpenCodeFolders reads the older store, given storage/session/PROJECT/ID.json.
// Each message and part is a file there, and their names sort by time.
func readOpenCodeFolders(path string, session gjson.Result, out *output) error {
	out.Assistant = openCodeOrKilo(path, session.Get("version").Str)
	beginOpenCode(out, session.Get("id").Str, session.Get("parentID").Str, session.Get("directory").Str)
	storage := filepath.Join(filepath.Dir(path), "..", "..")
	messages, err := objectsIn(filepath.Join(storage, "message", filepath.Base(session.Get("id").Str)), out)
	if err != nil {
		return err
	}
	for _, message := range messages {
		info := gjson.Parse(message)
		parts, err := objectsIn(filepath.Join(storage, "part", filepath.Base(info.Get("id").Str)), out)
		if err != nil {
			return err
		}
		readOpenCodeMessage(info, gjson.Parse("["+strings.Join(parts, ",")+"]"), activity.Time(session.Get("time.created")), out)
	}
	return nil
}

func objectsIn(dir string, out *output) ([]string, error) {
	files, err := os.ReadDir(dir)
	if err != nil && !os.IsNotExist(err) {
		return nil, err
	}
	var objects []string
	for _, file := range files {
		content, err := os.ReadFile(filepath.Join(dir, file.Name()))
		if err != nil || !eachObject(content, func(object []byte) { objects = append(objects, string(object)) }) {
			out.bad(0)
		}
	}
	return objects, nil
}
