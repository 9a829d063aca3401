//go:build clients && linux

package clients

import (
	"bufio"
	"fmt"
	"io"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
)

// A cue is the person's side of a client that an editor drives with JSON lines.
type cue struct {
	After string // The text to wait for in the client's output, if any.
	// Send is the line to send then, if any. In it, <<PATH>> is that value in the client's latest line that has one.
	Send string
	// Framed, on the first cue, says that both sides put a length before each message in place of a line end after it.
	Framed bool
}

var placeholder = regexp.MustCompile(`<<[\w.]+>>`)

// play follows the cues, closes the client's input, and returns all that the client printed.
func play(cues []cue, input io.WriteCloser, output io.Reader) string {
	var lines []string
	scanner := bufio.NewScanner(output)
	scanner.Buffer(nil, 16<<20)
	framed := cues[0].Framed
	if framed {
		scanner.Split(frames)
	}
	latest := func(name string) string {
		for _, line := range slices.Backward(lines) {
			if value := gjson.Get(line, strings.Trim(name, "<>")); value.Exists() {
				return value.Raw
			}
		}
		return "null"
	}
	for _, c := range cues {
		for seen := c.After == ""; !seen && scanner.Scan(); {
			lines = append(lines, scanner.Text())
			seen = strings.Contains(scanner.Text(), c.After)
		}
		switch line := placeholder.ReplaceAllStringFunc(c.Send, latest); {
		case line == "":
		case framed:
			fmt.Fprintf(input, "Content-Length: %d\r\n\r\n%s", len(line), line)
		default:
			fmt.Fprintln(input, line)
		}
	}
	input.Close()
	for scanner.Scan() {
		lines = append(lines, scanner.Text())
	}
	return strings.Join(lines, "\n")
}

var frameHeader = regexp.MustCompile(`Content-Length: (\d+)\r\n\r\n`)

func frames(data []byte, _ bool) (advance int, message []byte, err error) {
	header := frameHeader.FindSubmatchIndex(data)
	if header == nil {
		return 0, nil, nil
	}
	size, err := strconv.Atoi(string(data[header[2]:header[3]]))
	if end := header[1] + size; end <= len(data) {
		return end, data[header[1]:end], err
	}
	return 0, nil, err
}

// converse runs a client to its end, and returns all that it printed.
func converse(client *exec.Cmd, cues []cue) (string, error) {
	if cues == nil {
		output, err := client.CombinedOutput()
		return string(output), err
	}
	input, err := client.StdinPipe()
	if err != nil {
		return "", err
	}
	output, printed := io.Pipe()
	client.Stdout = printed
	client.Stderr = printed
	played := make(chan string)
	go func() { played <- play(cues, input, output) }()
	err = client.Run()
	printed.Close()
	return <-played, err
}
