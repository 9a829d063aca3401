package hooks

import (
	"bytes"
	"io"
	"os"
	"slices"

	"github.com/tidwall/gjson"
)

// tailBytes bounds a hook's reading of a transcript, however long the session.
const tailBytes = 512 << 10

// lastLines returns the complete JSON lines near the end of a transcript that
// contain all the words, oldest first. A transcript only adds to what a payload
// says, so one that cannot be read has no lines.
func lastLines(path string, words ...string) []gjson.Result {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || slices.Contains(words, "") {
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	tail := make([]byte, min(info.Size(), tailBytes))
	if _, err := io.ReadFull(io.NewSectionReader(file, info.Size()-int64(len(tail)), tailBytes), tail); err != nil {
		return nil
	}
	var lines []gjson.Result
	for line := range bytes.Lines(tail) {
		lacks := func(word string) bool { return !bytes.Contains(line, []byte(word)) }
		if !slices.ContainsFunc(words, lacks) && gjson.ValidBytes(line) {
			lines = append(lines, gjson.ParseBytes(line))
		}
	}
	return lines
}
