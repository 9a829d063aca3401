package wiring

import (
	_ "embed"
	"errors"
	"fmt"
	"strings"
)

var (
	//go:embed instructions.md
	instructions string
	//go:embed plugin.js
	pluginSource string
)

// A block is a passage between two marker lines in a text file.
type block struct{ begin, body, end string }

func instructionBlock() block {
	return block{"<!-- ecc:begin -->", strings.TrimSpace(unixLines(instructions)), "<!-- ecc:end -->"}
}

func ignoreBlock(pattern string) block {
	return block{"# ecc:begin", pattern, "# ecc:end"}
}

// find returns the block's extent, or -1 when text has none. A marker counts
// only on a line of its own, so prose may mention it.
func (b block) find(text string) (start, end int, err error) {
	start, offset := -1, 0
	for line := range strings.Lines(text) {
		switch marker := strings.TrimRight(line, blanks); {
		case marker == b.begin && start < 0:
			start = offset
		case marker == b.end && start >= 0:
			return start, offset + len(trimNewline(line)), nil
		}
		offset += len(line)
	}
	if start >= 0 {
		return 0, 0, fmt.Errorf("it has the line %q but no %q after it", b.begin, b.end)
	}
	return -1, -1, nil
}

func (b block) add(text string) (string, error) {
	start, end, err := b.find(text)
	if err != nil {
		return "", err
	}
	lines := b.begin + "\n" + b.body + "\n" + b.end
	if start < 0 {
		return appendLines(text, lines), nil
	}
	if unixLines(text[start:end]) == lines {
		return text, nil
	}
	return text[:start] + strings.ReplaceAll(lines, "\n", newline(text)) + text[end:], nil
}

func (b block) remove(text string) (string, error) {
	start, end, err := b.find(text)
	if err != nil || start < 0 {
		return text, err
	}
	return cutLines(text[:start], text[end:]), nil
}

// A plugin is the OpenCode plugin, with the arguments that it gives ecc-hook before the event. The file is wholly ecc's.
type plugin string

// pluginMark opens every version of the plugin.
const pluginMark = "// Written by `ecc setup`"

func (p plugin) add(text string) (string, error) {
	if text != "" && !strings.HasPrefix(text, pluginMark) {
		return "", errors.New("it is not the plugin that ecc writes")
	}
	source := strings.Replace(unixLines(pluginSource), `const assistant = "opencode"`, "const assistant = "+quote(string(p)), 1)
	if unixLines(text) == source { // Git may have changed its line endings
		return text, nil
	}
	return source, nil
}

func (p plugin) remove(text string) (string, error) {
	if strings.HasPrefix(text, pluginMark) {
		return "", nil
	}
	return text, nil
}

func unixLines(text string) string {
	return strings.ReplaceAll(text, "\r\n", "\n")
}
