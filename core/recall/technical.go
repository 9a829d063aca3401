package recall

import (
	"regexp"
	"strings"
	"sync"
)

// codeWord matches a path, a flag, a call, an identifier or a constant.
var codeWord = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`[/\\_={}\[\]]|^--?\w|\w\(|[a-z][.:]+\w|[a-z][A-Z]|^[A-Z]{6,}`)
})

// errorLabel matches how tools announce a failure, as in "TypeError: " and "fatal: ".
var errorLabel = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)(?:error|exception|fatal|panic|fail|failed|warning)(?:\[\w+\])?:`)
})

// isTechnical reports whether a query looks like an error, a command or a path, and so is as likely to
// be answered by what a tool printed as by what someone said.
func isTechnical(query string) bool {
	if strings.Contains(query, ":") && errorLabel().MatchString(query) {
		return true
	}
	words := strings.Fields(query)
	code := 0
	for _, word := range words {
		if codeWord().MatchString(word) {
			code++
		}
	}
	return 3*code >= len(words) && !strings.HasSuffix(strings.TrimSpace(query), "?")
}
