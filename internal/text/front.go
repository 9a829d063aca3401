package text

import (
	"slices"
	"strings"
	"unicode"
)

// FrontMatter finds the fences of a Markdown file's front matter among its lines. Each is -1 if it is not there.
func FrontMatter(lines []string) (opening, closing int) {
	opening = slices.IndexFunc(lines, func(line string) bool { return strings.TrimSpace(line) != "" })
	if opening < 0 || strings.TrimSpace(lines[opening]) != "---" {
		return -1, -1
	}
	for i := opening + 1; i < len(lines); i++ {
		if end := strings.TrimRightFunc(lines[i], unicode.IsSpace); end == "---" || end == "..." {
			return opening, i
		}
	}
	return opening, -1
}
