package transcript

import (
	"bytes"

	"github.com/tidwall/gjson"

	"ecc/hooks/activity"
)

const (
	// maxTailBytes bounds one reading. Of more, the end is read, and the rest is left for an import.
	maxTailBytes = 8 << 20
	// maxRereadBytes bounds what is read again for the sake of a call that has not ended.
	maxRereadBytes = 512 << 10
)

// A Position is how far a growing transcript has been read. It holds nothing that was said.
type Position struct {
	File string `json:"file"` // A digest of its path.
	Read int64  `json:"read"` // The lines before this have given their events.
	// Resume is the last place at which the reader was waiting for nothing, and State what it knew there.
	Resume int64 `json:"resume"`
	State  State `json:"state"`
}

// State is what a reader needs to know to start in the middle of a file.
type State struct {
	Turn      string `json:"turn,omitempty"`
	Folder    string `json:"folder,omitempty"`
	Shown     bool   `json:"shown,omitempty"`
	Reviewing bool   `json:"reviewing,omitempty"`
	Turns     []Turn `json:"turns,omitempty"`
	Tree      Tree   `json:"tree,omitzero"`
	// Answered is set if the model has finished with the last prompt.
	Answered bool `json:"answered,omitempty"`
}

// A Tail is the new part of a transcript.
type Tail struct {
	Events []activity.Event
	Next   Position
	// First is set if the position was not one in this file, so that the events may go back any distance.
	First bool
}

// ReadTail returns what an assistant has added to a transcript since a position, in the checkout at root. A
// file that cannot be read, as before the session's first turn, is taken to be empty.
func ReadTail(assistant, path, root string, from Position) Tail {
	var tail Tail
	file, size := open(path)
	if name := activity.Digest(path); from.File != name || !from.isWithin(size) {
		from = Position{File: name}
		tail.First = true
	}
	tail.Next = from
	if file == nil {
		return tail
	}
	defer file.Close()
	offset := max(from.Resume, size-maxTailBytes)
	content := make([]byte, size-offset)
	if _, err := file.ReadAt(content, offset); err != nil {
		return tail
	}

	out := &output{Summary: Summary{Assistant: assistant}, path: path, roots: []string{root}}
	out.emit = func(entry Entry) error {
		if offset > from.Read {
			tail.Events = append(tail.Events, entry.Event)
		}
		return nil
	}
	reader := tailReaderOf(out)
	if offset > 0 {
		reader.resume(FirstLine(path), from.State)
	}
	for line := range bytes.Lines(content) {
		if !bytes.HasSuffix(line, []byte("\n")) && !gjson.ValidBytes(line) {
			break // It is still being written.
		}
		offset += int64(len(line))
		eachObject(line, func(object []byte) { reader.read(gjson.ParseBytes(object)) })
		reader.pause()
		if state, waiting := reader.state(); !waiting || offset-tail.Next.Resume > maxRereadBytes {
			tail.Next.Resume = offset
			tail.Next.State = state
		}
	}
	tail.Next.Read = offset
	return tail
}

func (p Position) isWithin(size int64) bool {
	return 0 <= p.Resume && p.Resume <= p.Read && p.Read <= size
}
