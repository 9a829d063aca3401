package transcript

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"sync"

	"github.com/tidwall/gjson"
)

// maxLineBytes bounds memory. Only a line of embedded images or dumps is longer.
const maxLineBytes = 16 << 20

// buffers are shared by the files of an import, since clearing a new one takes as long as reading a small file.
var buffers = sync.Pool{New: func() any { return bufio.NewReaderSize(nil, maxLineBytes) }}

// A lineReader follows one assistant's log, a record at a time.
type lineReader interface {
	read(record gjson.Result)
	// finish gives what is left at the end of a session's file.
	finish()
}

// A tailReader can also follow a log that is still growing, from where it last stopped.
type tailReader interface {
	lineReader
	// pause gives what is held back only because the file may say more of it.
	pause()
	// state reports too whether the reader is waiting for more, as for the result of a call.
	state() (s State, waiting bool)
	// resume starts in the middle of a file that begins with the header.
	resume(header gjson.Result, s State)
}

// lineFormats are the logs that have one JSON object a line. The first record
// that one of them recognises settles the format.
var lineFormats = []struct {
	assistant  string
	recognises func(record gjson.Result) bool
	open       func(*output) lineReader
}{
	{"codex", isCodex, newCodex},
	{"copilot", isCopilot, newCopilot},
	{"gemini-cli", isGemini, newGemini},
	{"antigravity", isAntigravity, newAntigravity},
	{"cursor", isCursor, newCursor},
	{"claude-code", isClaudeCode, newClaudeCode},
}

// tailReaderOf returns the reader for the output's assistant, whose log must be one that can be followed.
func tailReaderOf(out *output) tailReader {
	for _, format := range lineFormats {
		if format.assistant == out.Assistant {
			return format.open(out).(tailReader)
		}
	}
	panic(out.Assistant + " keeps no log of lines")
}

func readLines(r io.Reader, out *output) error {
	var reader lineReader
	read := func(object []byte) {
		record := gjson.ParseBytes(object)
		for _, format := range lineFormats {
			if reader == nil && format.recognises(record) {
				out.Assistant, reader = format.assistant, format.open(out)
			}
		}
		if reader != nil {
			reader.read(record)
		}
	}
	buffered := buffers.Get().(*bufio.Reader)
	defer buffers.Put(buffered)
	buffered.Reset(r)
	for number := 1; out.err == nil; number++ {
		line, err := buffered.ReadSlice('\n')
		tooLong := false
		for errors.Is(err, bufio.ErrBufferFull) {
			tooLong = true
			_, err = buffered.ReadSlice('\n')
		}
		if tooLong || !eachObject(line, read) {
			out.bad(number)
		}
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
	}
	if reader != nil {
		reader.finish()
	}
	return nil
}

// eachObject reads the objects on a line: two writers can leave more than one.
// It reports whether the line held nothing else.
func eachObject(line []byte, read func([]byte)) bool {
	line = bytes.TrimSpace(line)
	if len(line) > 0 && line[0] == '{' && json.Valid(line) {
		read(line)
		return true
	}
	for decoder := json.NewDecoder(bytes.NewReader(line)); ; {
		var object json.RawMessage
		if err := decoder.Decode(&object); err != nil || object[0] != '{' {
			return errors.Is(err, io.EOF)
		}
		read(object)
	}
}
