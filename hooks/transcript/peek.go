package transcript

import (
	"bufio"
	"bytes"
	"io"
	"os"
	"slices"

	"github.com/tidwall/gjson"
)

// peekBytes bounds a hook's reading of a transcript, however long the session.
const peekBytes = 512 << 10

// LastLines returns the complete JSON lines near the end of a transcript that
// contain all the words, oldest first. A transcript only adds to what a payload
// says, so one that cannot be read has no lines.
func LastLines(path string, words ...string) []gjson.Result {
	file, size := open(path)
	if file == nil {
		return nil
	}
	defer file.Close()
	if slices.Contains(words, "") {
		return nil
	}
	tail := make([]byte, min(size, peekBytes))
	if _, err := io.ReadFull(io.NewSectionReader(file, size-int64(len(tail)), peekBytes), tail); err != nil {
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

// FirstLine returns a transcript's first record, which is empty if it cannot be read.
func FirstLine(path string) gjson.Result {
	file, _ := open(path)
	if file == nil {
		return gjson.Result{}
	}
	defer file.Close()
	line, _ := bufio.NewReader(io.LimitReader(file, peekBytes)).ReadBytes('\n') // What there is of it will do.
	return gjson.ParseBytes(line)
}

// PlanFile returns the start of the file in which an assistant keeps a plan, or "" if it cannot be read.
func PlanFile(path string) string {
	file, _ := open(path)
	if file == nil {
		return ""
	}
	defer file.Close()
	plan, _ := io.ReadAll(decoded(io.LimitReader(file, peekBytes))) // What there is of it will do.
	return string(plan)
}

// open returns nil for anything but a readable file: opening a pipe would wait.
func open(path string) (file *os.File, size int64) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return nil, 0
	}
	if file, err = os.Open(path); err != nil {
		return nil, 0
	}
	return file, info.Size()
}
