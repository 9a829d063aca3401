//go:build clients && linux

package clients

import (
	"bufio"
	"fmt"
	"io"
	"os/exec"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// A cue is the person's side of a client that an editor drives with JSON lines.
type cue struct {
	After string // The text to wait for in the client's output, if any.
	// Send is the line to send then, if any. In it, <<PATH>> is that value in the client's latest line that has one.
	Send string
}

var placeholder = regexp.MustCompile(`<<[\w.]+>>`)

// play follows the cues, closes the client's input, and returns all that the client printed.
func play(cues []cue, input io.WriteCloser, output io.Reader) string {
	var lines []string
	scanner := bufio.NewScanner(output)
	scanner.Buffer(nil, 16<<20)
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
		if c.Send != "" {
			fmt.Fprintln(input, placeholder.ReplaceAllStringFunc(c.Send, latest))
		}
	}
	input.Close()
	for scanner.Scan() {
		lines = append(lines, scanner.Text())
	}
	return strings.Join(lines, "\n")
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
