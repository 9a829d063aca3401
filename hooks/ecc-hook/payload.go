package main

import (
	"encoding/json"
	"fmt"
	"io"
	"runtime/debug"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	inputDeadline   = 2 * time.Second // A host writes the payload at once.
	maxPayloadBytes = 64 << 20
	// largeBytes is where copies of a payload begin to cost more than the program itself.
	largeBytes = 1 << 20
	// largeGCPercent has the copies of a large payload collected as soon as they are dropped.
	largeGCPercent = 10
)

// readPayload returns as soon as one JSON value is complete: some hosts never close the pipe.
func readPayload(stdin io.Reader) ([]byte, error) {
	source := &meter{reader: stdin, large: make(chan struct{})}
	var payload borrowed
	done := make(chan error, 1)
	go func() {
		done <- json.NewDecoder(transform.NewReader(source, unicode.BOMOverride(transform.Nop))).Decode(&payload)
	}()
	var err error
	select {
	case err = <-done:
	case <-source.large: // It is arriving, and may take as long as the program has.
		err = <-done
		debug.SetGCPercent(largeGCPercent)
	case <-time.After(inputDeadline):
		err = fmt.Errorf("nothing complete had arrived after %s", inputDeadline)
	}
	if err != nil {
		return nil, fmt.Errorf("read the JSON payload on standard input: %w", err)
	}
	return payload, nil
}

var errTooLarge = fmt.Errorf("it is over the limit of %d MiB", maxPayloadBytes>>20)

// A meter counts what is read, closes large at largeBytes, and fails past the limit.
type meter struct {
	reader io.Reader
	count  int
	large  chan struct{}
}

func (m *meter) Read(buffer []byte) (int, error) {
	if m.count >= maxPayloadBytes {
		return 0, errTooLarge
	}
	n, err := m.reader.Read(buffer[:min(len(buffer), maxPayloadBytes-m.count)])
	if m.count < largeBytes && m.count+n >= largeBytes {
		close(m.large)
	}
	m.count += n
	return n, err
}

// borrowed is a JSON value that stays in the buffer of a decoder which reads no other.
type borrowed []byte

func (b *borrowed) UnmarshalJSON(value []byte) error {
	*b = value
	return nil
}
