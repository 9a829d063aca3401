package transcript

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"ecc/hooks/activity"
)

var errFound = errors.New("found")

// CodexRevert returns the rewind that a rollout stands for, if any. Codex goes on in a new
// file after one, and that file's header says how much of an older one still counts.
func CodexRevert(rollout string, header gjson.Result) []activity.Event {
	thread := header.Get("payload.id").Str
	if !strings.Contains(filepath.Base(rollout), thread+"_") {
		return nil
	}
	base := header.Get("payload.history_base")
	older := findRollout(filepath.Dir(rollout), cmp.Or(base.Get("thread_id").Str, thread))
	keys := firstPromptAfter(older, base.Get("end_byte_offset").Int())
	if keys == "" {
		return nil
	}
	rewind := activity.Rewound(keys)
	rewind.Time = activity.Time(header.Get("timestamp"))
	return []activity.Event{rewind}
}

// findRollout looks in a folder and in those of the other days, and returns "" if there is none with the id.
func findRollout(folder, id string) string {
	if idTime(id).IsZero() || strings.ContainsAny(id, `*?[/\`) {
		return ""
	}
	name := "rollout-*" + id + ".jsonl"
	for _, place := range [][2]string{{folder, name}, {filepath.Join(folder, "..", "..", ".."), "[0-9]*/[0-9]*/[0-9]*/" + name}} {
		if found, _ := fs.Glob(os.DirFS(place[0]), place[1]); len(found) > 0 { // Only a bad pattern is an error.
			return filepath.Join(place[0], found[0])
		}
	}
	return ""
}

// firstPromptAfter returns the [activity.Event.Keys] of a rollout's first prompt or plan from an offset on, or "".
func firstPromptAfter(rollout string, offset int64) (keys string) {
	file, size := open(rollout)
	if file == nil {
		return ""
	}
	defer file.Close()
	out := &output{emit: func(e Entry) error {
		if e.Kind != activity.Prompt && e.Kind != activity.Plan {
			return nil
		}
		keys = e.Keys()
		return errFound
	}}
	header := strings.NewReader(FirstLine(rollout).Raw + "\n")
	_ = readLines(io.MultiReader(header, io.NewSectionReader(file, offset, size)), out) // What cannot be read has no prompt.
	return keys
}
