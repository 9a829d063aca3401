// Redaction counts what ecc redacts in real transcripts, and prints a sample to read.
// docs/measurements/redaction.md has the method and the figures.
package main

import (
	"compress/gzip"
	"context"
	"errors"
	"flag"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ecc/core/event/redact"
	"ecc/hooks/transcript"
	"ecc/internal/text"
)

// surroundings is how many bytes on each side of a redaction the sample shows.
const surroundings = 50

type tally struct {
	sessions, events, bytes, changed, redactions int
	// places holds each distinct value, in the first place where it stood.
	places map[string]string
	times  map[string]int
}

func main() {
	data := flag.String("data", "", "a folder of transcripts, which may be compressed with gzip")
	sample := flag.Int("sample", 0, "print this many distinct redacted values, each in its place")
	flag.Parse()
	if err := run(*data, *sample); err != nil {
		fmt.Fprintln(os.Stderr, "redaction:", err)
		os.Exit(1)
	}
}

func run(data string, sample int) error {
	if data == "" {
		return errors.New("give a folder of transcripts with -data")
	}
	t := tally{places: map[string]string{}, times: map[string]int{}}
	err := filepath.WalkDir(data, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		return t.read(path)
	})
	if err != nil {
		return err
	}
	// The order of their checksums is arbitrary, and the same at every run.
	values := slices.Sorted(maps.Keys(t.places))
	slices.SortStableFunc(values, func(a, b string) int {
		return int(crc32.ChecksumIEEE([]byte(a))) - int(crc32.ChecksumIEEE([]byte(b)))
	})
	for _, value := range values[:min(sample, len(values))] {
		fmt.Printf("%d\t%s\n", t.times[value], t.places[value])
	}
	fmt.Printf("%d transcripts, %d events, %.1f MB of text\n", t.sessions, t.events, float64(t.bytes)/1e6)
	fmt.Printf("%d redactions of %d distinct values, in %d events\n", t.redactions, len(values), t.changed)
	return nil
}

// read passes over a file that is no transcript.
func (t *tally) read(path string) error {
	if strings.HasSuffix(path, ".gz") {
		plain, err := unpack(path)
		if err != nil {
			return err
		}
		defer os.Remove(plain)
		path = plain
	}
	_, err := transcript.Read(context.Background(), transcript.Source{Path: path}, func(e transcript.Entry) error {
		before := t.redactions
		t.count(e.Text)
		t.count(e.Output)
		t.events++
		if t.redactions > before {
			t.changed++
		}
		return nil
	})
	if errors.Is(err, transcript.ErrUnrecognised) {
		return nil
	}
	t.sessions++
	return err
}

func (t *tally) count(s string) {
	s = text.Printable(s)
	t.bytes += len(s)
	for _, secret := range redact.Secrets(s) {
		value := s[secret.Start:secret.End]
		t.redactions++
		if t.times[value]++; t.times[value] == 1 {
			before := s[max(secret.Start-surroundings, 0):secret.Start]
			after := s[secret.End:min(secret.End+surroundings/2, len(s))]
			t.places[value] = text.Line(before+"⟦"+text.Line(value, surroundings)+"⟧"+after, 3*surroundings)
		}
	}
}

func unpack(path string) (string, error) {
	packed, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer packed.Close()
	content, err := gzip.NewReader(packed)
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	plain, err := os.CreateTemp("", "transcript")
	if err != nil {
		return "", err
	}
	_, err = io.Copy(plain, content)
	return plain.Name(), errors.Join(err, plain.Close())
}
