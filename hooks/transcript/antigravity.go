package transcript

import (
	"bufio"
	"cmp"
	"os"
	"path/filepath"
	"slices"

	"github.com/tidwall/gjson"

	"ecc/hooks/activity"
)

// antigravity reads APP/brain/ID/.system_generated/logs/transcript_full.jsonl, which has a line for each step.
type antigravity struct {
	out *output
	// calls are those of the model's last step. Their results take the steps from firstResult on, and name no call.
	calls       []gjson.Result
	firstResult int64
}

func isAntigravity(record gjson.Result) bool {
	return record.Get("step_index").Exists() && record.Get("type").Exists()
}

func newAntigravity(out *output) lineReader {
	parent := AntigravityParent(out.path)
	out.session = cmp.Or(parent, filepath.Base(conversationFolder(out.path)))
	out.subagent = parent != ""
	out.dir = antigravityFolder(out.path, antigravityHistory(filepath.Join(conversationFolder(out.path), "..", "..")))
	return &antigravity{out: out}
}

func conversationFolder(log string) string {
	if folder := filepath.Dir(log); filepath.Base(folder) == "logs" {
		return filepath.Join(folder, "..", "..")
	}
	return log // A copy has only its own name to go by.
}

func (a *antigravity) finish() {}

func (a *antigravity) read(step gjson.Result) {
	index, content := step.Get("step_index"), step.Get("content").Str
	a.out.at(activity.Time(step.Get("created_at")))
	switch kind := step.Get("type").Str; {
	case kind == "PLANNER_RESPONSE":
		a.calls = step.Get("tool_calls").Array()
		a.firstResult = index.Int() + 1
		a.out.add(activity.Said(activity.Reply, content, index.String())...)
		return
	case step.Get("source").Str == "MODEL", kind == "ERROR_MESSAGE":
		if n := index.Int() - a.firstResult; 0 <= n && n < int64(len(a.calls)) {
			call := activity.AntigravityCall(a.calls[n], index.Int())
			call.Dir = a.out.dir
			a.out.add(call.AntigravityResult(step).Events()...)
		}
		return
	case isTyped(step):
		a.out.add(a.prompt(content, index.String())...)
	case kind == "SYSTEM_MESSAGE":
		if sender, text := activity.AntigravityMessage(content); sender != a.out.session {
			a.out.add(activity.Found(text)...)
		}
	}
	a.firstResult++ // The step is no result, so those still to come are one later.
}

// isTyped reports whether a step is the person's. What a hook adds has another source.
func isTyped(step gjson.Result) bool {
	return step.Get("type").Str == "USER_INPUT" && slices.Contains([]string{"", "USER_EXPLICIT"}, step.Get("source").Str)
}

func (a *antigravity) prompt(content, id string) []activity.Event {
	document, typed := activity.AntigravityApproval(content)
	if document == "" {
		return activity.Said(activity.Prompt, content, id)
	}
	plan := activity.Said(activity.Plan, PlanFile(filepath.Join(conversationFolder(a.out.path), document)), id)
	for i := range plan {
		plan[i].Key = id + ":" + activity.Plan // The file may say something else by the time of an import.
	}
	return append(plan, activity.Said(activity.Prompt, typed, id)...)
}

// AntigravityParent returns the conversation that started a transcript's, or "" if a person did.
func AntigravityParent(path string) string {
	first := FirstLine(path)
	if first.Get("type").Str != "SYSTEM_MESSAGE" {
		return ""
	}
	sender, _ := activity.AntigravityMessage(first.Get("content").Str)
	return sender
}

// An AntigravityTurn is the end of a transcript that is still growing.
type AntigravityTurn struct {
	Prompt []activity.Event
	// Latest is what has happened since then, from the model's last calls on.
	Latest   []activity.Event
	Answered bool // The model has spoken in this conversation.
}

// ReadAntigravityTurn reads the last turn of a session that works in dir.
func ReadAntigravityTurn(path, session, dir string) (turn AntigravityTurn) {
	var events []activity.Event
	reader := antigravity{out: &output{path: path, session: session, dir: dir, bare: true, emit: func(entry Entry) error {
		events = append(events, entry.Event)
		return nil
	}}}
	for _, step := range LastLines(path, `"step_index"`) {
		events = nil
		reader.read(step)
		turn.Answered = turn.Answered || step.Get("type").Str == "PLANNER_RESPONSE"
		switch {
		case isTyped(step) && events != nil:
			turn.Prompt = events
			turn.Latest = nil
		case step.Get("tool_calls.0").Exists():
			turn.Latest = events
		default:
			turn.Latest = append(turn.Latest, events...)
		}
	}
	return turn
}

// antigravityLogs looks in the folders of Antigravity's three applications.
func antigravityLogs(gemini string, wanted func(string) bool) []string {
	var logs []string
	for _, app := range []string{"antigravity", "antigravity-cli", "antigravity-ide"} {
		history := antigravityHistory(filepath.Join(gemini, app))
		conversations, _ := os.ReadDir(filepath.Join(gemini, app, "brain")) // Most people have only one of them.
		for _, conversation := range conversations {
			folder := filepath.Join(gemini, app, "brain", conversation.Name(), ".system_generated", "logs")
			// The second is the first with its long texts cut, and all that older versions write.
			found := slices.Concat(Files(filepath.Join(folder, "transcript_full.jsonl")), Files(filepath.Join(folder, "transcript.jsonl")))
			if len(found) > 0 && wanted(antigravityFolder(found[0], history)) {
				logs = append(logs, found[0])
			}
		}
	}
	return logs
}

// antigravityHistory returns the workspace of each conversation that an application has listed.
func antigravityHistory(app string) map[string]string {
	workspaces := map[string]string{}
	eachLine(filepath.Join(app, "history.jsonl"), func(prompt gjson.Result) bool {
		workspaces[prompt.Get("conversationId").String()] = prompt.Get("workspace").String()
		return true
	})
	return workspaces
}

// antigravityFolder returns the folder of a transcript's session, which no step states. If
// the history does not list it, the folder of its first command stands in.
func antigravityFolder(log string, history map[string]string) string {
	dir := history[cmp.Or(AntigravityParent(log), filepath.Base(conversationFolder(log)))]
	eachLine(log, func(step gjson.Result) bool {
		dir = cmp.Or(dir, activity.Decoded(step.Get("tool_calls.#.args.Cwd|0")).Str)
		return dir == ""
	})
	return dir
}

// eachLine visits a file's JSON lines while visit asks for more. A file that cannot be read has none.
func eachLine(path string, visit func(gjson.Result) bool) {
	file, _ := open(path)
	if file == nil {
		return
	}
	defer file.Close()
	lines := bufio.NewScanner(file)
	lines.Buffer(nil, maxLineBytes)
	for more := true; more && lines.Scan(); {
		more = visit(gjson.ParseBytes(lines.Bytes()))
	}
}
