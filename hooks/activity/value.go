package activity

import (
	"encoding/json"
	"net/url"
	"path"
	"strconv"
	"strings"
	"unicode"

	"github.com/tidwall/gjson"
)

// Field returns the first of the named fields that is present and not null.
// Assistants spell the same field in several ways, across versions too.
func Field(object gjson.Result, names ...string) gjson.Result {
	for _, name := range names {
		if value := object.Get(name); value.Type != gjson.Null {
			return value
		}
	}
	return gjson.Result{}
}

// Decoded returns the JSON inside a string, or the value itself if there is none.
func Decoded(value gjson.Result) gjson.Result {
	text := strings.TrimSpace(value.Str)
	if text != "" && strings.ContainsRune(`{["`, rune(text[0])) && json.Valid([]byte(text)) {
		return gjson.Parse(text)
	}
	return value
}

// Text returns a string, or the text blocks of a content array, one a line.
func Text(content gjson.Result) string {
	if content.Type == gjson.String {
		return content.Str
	}
	var blocks []string
	for _, block := range content.Array() {
		if block.Type == gjson.String {
			blocks = append(blocks, block.Str)
		} else if text := block.Get("text").Str; text != "" && !block.Get("thought").Bool() {
			blocks = append(blocks, text)
		}
	}
	return strings.Join(blocks, "\n")
}

// Code returns an exit code, or nil if the value is not a number.
func Code(value gjson.Result) *int {
	if value.Type != gjson.Number {
		return nil
	}
	return new(int(value.Int()))
}

// CodeAfter returns the number that follows the last marker in text, or nil.
func CodeAfter(text, marker string) *int {
	at := strings.LastIndex(text, marker)
	if at < 0 {
		return nil
	}
	rest := text[at+len(marker):]
	digits := rest[:len(rest)-len(strings.TrimLeft(rest, "-0123456789"))]
	code, err := strconv.Atoi(digits)
	if err != nil {
		return nil
	}
	return &code
}

// Excerpt keeps whole words up to limit bytes. It never splits one, because
// half a secret would no longer be recognised and redacted.
func Excerpt(text string, limit int) string {
	text = strings.TrimSpace(text)
	if len(text) <= limit {
		return text
	}
	return text[:max(0, strings.LastIndexFunc(text[:limit], unicode.IsSpace))] + " …"
}

// Resolve makes a path absolute, given the folder it was relative to. Both may
// come from another system, as in a transcript written on Windows.
func Resolve(dir, file string) string {
	if dir == "" || file == "" || isAbs(file) {
		return file
	}
	return path.Join(Slashed(dir), file)
}

// Slashed writes a Windows path with forward slashes and leaves others alone.
func Slashed(file string) string {
	if hasDrive(file) {
		return strings.ReplaceAll(file, `\`, "/")
	}
	return file
}

func isAbs(file string) bool {
	return strings.HasPrefix(file, "/") || strings.HasPrefix(file, `\\`) || hasDrive(file)
}

func hasDrive(file string) bool {
	return len(file) > 2 && file[1] == ':' && (file[2] == '\\' || file[2] == '/')
}

func baseName(file string) string { return file[strings.LastIndexAny(file, `/\`)+1:] }

// fromURL returns the path of a file: URL, and any other text as it is.
func fromURL(location string) string {
	rest, isURL := strings.CutPrefix(location, "file://")
	file, err := url.PathUnescape(rest)
	if !isURL || err != nil {
		return location
	}
	if bare := strings.TrimPrefix(file, "/"); hasDrive(bare) {
		return bare
	}
	return file
}
