package transcript

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ecc/hooks/activity"
)

func summed(e activity.Event) string {
	return fmt.Sprint(e.Key, e.Kind, e.Text, e.Output, e.Failed(), e.Time.UnixMilli())
}

// readAsItGrows follows a transcript that is written in pieces of a size, which end in the middle of lines.
func readAsItGrows(t *testing.T, assistant, content string, size int) (events []string, whole []string) {
	t.Helper()
	path := write(t, filepath.Join(t.TempDir(), "log"), "")
	file, err := os.OpenFile(path, os.O_APPEND|os.O_WRONLY, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	var position Position
	for piece := range slices.Chunk([]byte(content), size) {
		if _, err := file.Write(piece); err != nil {
			t.Fatal(err)
		}
		tail := ReadTail(assistant, path, "", position)
		position = tail.Next
		for _, e := range tail.Events {
			events = append(events, summed(e))
		}
	}
	_, err = Read(t.Context(), Source{Path: path}, func(e Entry) error {
		whole = append(whole, summed(e.Event))
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return events, whole
}

func TestTailsAddUpToTheWholeTranscript(t *testing.T) {
	for _, name := range []string{"claude-code/transcript.jsonl", "codex/transcript.jsonl", "codex/transcript-codemode.jsonl", "copilot-cli/transcript.jsonl"} {
		for _, size := range []int{300, 5000} {
			if got, want := readAsItGrows(t, realTranscripts[name].assistant, sample(t, name), size); !slices.Equal(got, want) {
				t.Errorf("%s in pieces of %d:\n got %q\nwant %q", name, size, got, want)
			}
		}
	}
}

func TestTailIsBounded(t *testing.T) {
	call := claudeLine("assistant", `[{"type":"tool_use","id":"never ends","name":"Bash"}]`, "")
	filler := claudeLine("system", `"`+strings.Repeat("x", 1<<16)+`"`, "")
	content := claudeLine("assistant", `"Early"`, "") + strings.Repeat(filler, maxTailBytes>>16) +
		call + strings.Repeat(filler, 20) + claudeLine("assistant", `"Late"`, "")
	tail := ReadTail("claude-code", write(t, filepath.Join(t.TempDir(), "log"), content), "", Position{})
	if len(tail.Events) != 1 || tail.Events[0].Text != "Late" {
		t.Errorf("got %+v", tail.Events)
	}
	if again := int64(len(content)) - tail.Next.Resume; again > maxRereadBytes {
		t.Errorf("%d bytes would be read again", again)
	}
}

func TestTailOfAFileThatWasReplaced(t *testing.T) {
	path := write(t, filepath.Join(t.TempDir(), "log"), claudeLine("user", `"A long first prompt"`, ""))
	position := ReadTail("claude-code", path, "", Position{}).Next
	write(t, path, claudeLine("user", `"Short"`, ""))
	if tail := ReadTail("claude-code", path, "", position); !tail.First || len(tail.Events) != 1 {
		t.Errorf("got %+v", tail)
	}
}
