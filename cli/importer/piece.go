package importer

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"ecc/hooks/activity"
)

// pattern compiles an expression at its first use, so that other commands do not pay for it.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

var (
	// A list under a heading like this is a list of rules, however they are worded.
	rulesHeading = pattern(`(?i)\b(rules?|conventions?|style|guidelines?|standards?|principles?|requirements?|practices?|` +
		`polic(y|ies)|constraints?|preferences?|memories|always|never|avoid|do|don['’]?ts?)\b`)
	// An order opens a sentence, or has a word that obliges.
	order = pattern(`(?i)(^|[.:;!] +)(always|never|do not|don['’]t|avoid|prefer|use|keep|follow|ensure|make sure|only)\b|\b(must|should)\b`)
	// These say only what the file is, or pull in another.
	preamble = pattern(`(?i)^this (file|document) (provides|contains|gives) [^.]*(\.\S[^.]*)*\.?$|^(@\S+ ?)+$`)
	// An entry of a list of commands, files or links opens with one.
	entry     = pattern("^[*_]*(`|\\[[^]]*\\]\\()")
	indexLine = pattern(`^\[[^]]*\]\([^):]*\.md\)`)
	code      = pattern("`[^`]*`")
	bullet    = pattern(`(?m)^[ \t>]*([-*+]|\d+[.)]) +(\[[ xX]\] +)?`)
	// bold matches code too, so that the stars of a pattern such as `**/*.go` stay.
	bold = pattern("(`[^`]*`)|\\*\\*([^*/\\s][^*]*)\\*\\*")
)

// A piece is one rule of a file of instructions, or what else one section says.
type piece struct {
	noteType string
	context  []string // The heading and the lead-in that it stands under.
	source   string   // As the file has it.
}

// summary returns the piece in one line that stands alone, after the words for where it holds.
func (p piece) summary(scope string) string {
	const maxContextBytes = 120
	var parts []string
	for _, part := range slices.Concat([]string{scope}, p.context) {
		if part = strings.TrimRight(part, ": "); part != "" {
			parts = append(parts, excerpt(part, maxContextBytes))
		}
	}
	return strings.Join(append(parts, excerpt(plain(p.source), maxSummaryBytes)), ": ")
}

// excerpt cuts at a word or, in a script without spaces, at a character.
func excerpt(words string, limit int) string {
	if cut := activity.Excerpt(words, limit); len(cut) > limit/2 || len(words) <= limit {
		return cut
	}
	return strings.ToValidUTF8(words[:limit], "") + " …"
}

// detail returns the piece as it was written, unless the summary has all of it.
func (p piece) detail() string {
	isProse := !strings.Contains(p.source, "```") && len(bullet().FindAllString(p.source, 2)) < 2
	if isProse && len(plain(p.source)) <= maxSummaryBytes {
		return ""
	}
	return p.source
}

// plain returns Markdown as one line, without its bullets, fences and bold type.
func plain(source string) string {
	var words []string
	for line := range strings.Lines(source) {
		line = strings.TrimLeft(line, " \t>")
		if strings.HasPrefix(line, "```") || strings.Trim(line, "|-: \n") == "" {
			continue
		}
		marker := bullet().FindString(line)
		if last := len(words) - 1; marker != "" && last >= 0 && strings.TrimRight(words[last], ".:;,") == words[last] {
			words[last] += ";"
		}
		words = append(words, strings.Fields(bold().ReplaceAllString(line[len(marker):], "$1$2"))...)
	}
	return strings.Join(words, " ")
}

func isOrder(words string) bool {
	return !entry().MatchString(words) && order().MatchString(code().ReplaceAllString(words, "code"))
}

// isSentence tells an item that can stand alone from a name or a command with its label.
func isSentence(words string) bool {
	const fewestWords = 3
	return !entry().MatchString(words) && len(strings.Fields(code().ReplaceAllString(words, ""))) >= fewestWords
}

// isLeadIn reports whether a paragraph introduces what follows, or serves as its heading.
func isLeadIn(words string) bool {
	const headingWords = 6
	isHeading := len(strings.Fields(words)) <= headingWords && strings.TrimRight(words, ".!?") == words
	return strings.HasSuffix(words, ":") || isHeading
}

func isCommands(source string) bool {
	opening, _, _ := strings.Cut(source, "\n")
	return slices.Contains([]string{"```sh", "```bash", "```shell", "```console", "```zsh", "```powershell"}, opening)
}

// scopeOf words where a file's instructions hold, if that is not everywhere.
func scopeOf(folder string, fields map[string]string) string {
	globs := strings.Trim(cmp.Or(fields["globs"], fields["paths"], fields["applyto"]), ", ")
	isEverywhere := fields["alwaysapply"] == "true" || slices.Contains([]string{"", "*", "**", "**/*", "**/*.*", "*.*"}, globs)
	switch {
	case folder != "":
		return "In " + folder + "/"
	case isEverywhere:
		return ""
	}
	return "For " + globs
}
