package redact

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/google/uuid"
)

//go:generate go run ./generate

// A rule finds one kind of secret: its pattern's last group that matched, or else the whole match.
type rule struct {
	name     string
	keywords []string // in lower case; the pattern is compiled and run only where one occurs
	pattern  string
	entropy  float64 // bits a character that a secret has at least
}

// ownRules cover what a scanner of source files leaves out: secrets in URLs,
// headers, commands and sentences, and tokens of a length it has not seen yet.
var ownRules = []rule{
	{name: "url-password", keywords: []string{"://"}, pattern: `://[^\s/:@]*:([^\s/]+)@`},
	{name: "authorization", keywords: []string{"authorization"}, pattern: `(?i)authorization["']?\s*[:=]\s*["']?(?:bearer|basic|token) +([\w.~+/=-]{8,})`},
	{name: "bearer", keywords: []string{"bearer "}, pattern: `(?i)\bbearer +([\w.~+/=-]*\d[\w.~+/=-]*)`, entropy: 3.5},
	{
		name: "prefixed-token", keywords: []string{"sk-", "k_live_", "k_test_", "ghp_", "gho_", "ghs_", "ghu_", "github_pat_", "glpat-", "xox", "akia"},
		pattern: `\b(?:sk-(?:ant|proj|or)-|sk-[A-Za-z0-9]{8}|[sr]k_(?:live|test)_|gh[posu]_|github_pat_|glpat-|xox[abprs]-|AKIA)[\w-]{16,}`,
	},
	{
		name: "named-secret", keywords: secretWords, entropy: 3,
		pattern: `(?i)(?:secret|token|credentials?|(?:api|access|private|secret|auth|signing|encryption)[_ -]?key)["']?(?:\s*(?::=|=>|[:=])\s*| is )["'\x60]?([\w+/=.~-]{12,})`,
	},
	{
		name: "password", keywords: []string{"passw", "passphrase", "_pwd", "_pass"},
		pattern: `(?i)(?:pass(?:word|wd|phrase)|_pwd|_pass)["']?(?:\s*(?::=|=>|[:=])\s*| is )(?:"([^"\n]{4,})"|'([^'\n]{4,})'|\x60?([^\s"'\x60,;()]{6,}))|--password[ =](\S+)`,
	},
}

var secretWords = []string{"secret", "token", "key", "credential", "passw"}

var compiled sync.Map // a rule's name to its *regexp.Regexp

func (r *rule) regexp() *regexp.Regexp {
	re, ok := compiled.Load(r.name)
	if !ok {
		re, _ = compiled.LoadOrStore(r.name, regexp.MustCompile(r.pattern))
	}
	return re.(*regexp.Regexp)
}

func containsAny(s string, words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(s, word) })
}

// secrets works line by line, so that a pattern never reads more than the lines that have its keyword.
func secrets(s string) string {
	lower := strings.ToLower(s)
	own := candidates(ownRules, lower)
	var scanner []*rule
	if hasToken(s) {
		scanner = candidates(scannerRules, lower)
	}
	if len(own)+len(scanner) == 0 {
		return s
	}
	var out strings.Builder
	for line := range strings.Lines(s) {
		lower := strings.ToLower(line)
		if hasToken(line) {
			line = apply(scanner, line, lower)
		}
		out.WriteString(apply(own, line, lower))
	}
	return out.String()
}

func candidates(rules []rule, lower string) []*rule {
	var found []*rule
	for i := range rules {
		if containsAny(lower, rules[i].keywords) {
			found = append(found, &rules[i])
		}
	}
	return found
}

func apply(rules []*rule, line, lower string) string {
	for _, r := range rules {
		if containsAny(lower, r.keywords) {
			line = r.replace(line)
		}
	}
	return line
}

func (r *rule) replace(line string) string {
	var out strings.Builder
	done := 0
	for _, match := range r.regexp().FindAllStringSubmatchIndex(line, -1) {
		start, end := match[0], match[1]
		for i := 2; i < len(match); i += 2 {
			if match[i] >= 0 && match[i+1]-match[i] >= 4 {
				start, end = match[i], match[i+1]
			}
		}
		if start < done || !r.isSecret(line[start:end], line[match[0]:start]) {
			continue
		}
		for end < len(line) && isTokenByte(line[end]) { // The token may be longer than the pattern knows.
			end++
		}
		out.WriteString(line[done:start] + secretMark)
		done = end
	}
	return out.String() + line[done:]
}

// isSecret tells a secret from a name or an id in the same place. The label is what the match had before it.
func (r *rule) isSecret(value, label string) bool {
	switch {
	case entropy(value) < r.entropy, isPlaceholder(value):
		return false
	case isHashOrUUID(value):
		return containsAny(strings.ToLower(label), secretWords) || r.name == "url-password" || r.name == "authorization"
	case r.name == "named-secret":
		return strings.ContainsAny(value, "0123456789+/")
	case r.name == "password":
		// In "password: string" and "the password is hashed" a bare word is no password; in PASSWORD=word it is.
		isWord := strings.Trim(strings.ToLower(value), "abcdefghijklmnopqrstuvwxyz_.[]?:") == ""
		isAssigned := strings.HasSuffix(label, "=") && !strings.Contains(label, " ") && !strings.Contains(value, ".")
		return !isWord || isAssigned || strings.ContainsAny(label[len(label)-1:], `"'`) || strings.HasPrefix(label, "--")
	}
	return true
}

func isPlaceholder(value string) bool {
	return strings.HasPrefix(value, secretMark) || strings.HasPrefix(value, privateMark) ||
		strings.HasPrefix(value, "${") || strings.HasPrefix(value, "{{") || value[0] == '$' && value == strings.ToUpper(value)
}

func isHashOrUUID(value string) bool {
	isHash := (len(value) == 40 || len(value) == 64) && strings.Trim(value, "0123456789abcdef") == ""
	return isHash || len(value) == 36 && uuid.Validate(value) == nil
}

func isTokenByte(b byte) bool {
	return b >= '0' && b <= '9' || b >= 'a' && b <= 'z' || b >= 'A' && b <= 'Z' || b == '_' || b == '-' || b == '+' || b == '='
}

// hasToken reports whether s has a run of characters that could be a generated
// secret. Most text has none, and is spared the scanner's rules.
func hasToken(s string) bool {
	const withDigit, lettersOnly = 14, 30
	run, digit := 0, false
	for i := range len(s) {
		if !isTokenByte(s[i]) {
			run, digit = 0, false
			continue
		}
		run++
		digit = digit || s[i] >= '0' && s[i] <= '9'
		if run >= lettersOnly || digit && run >= withDigit {
			return true
		}
	}
	return false
}

func entropy(s string) float64 {
	var counts [256]float64
	for i := range len(s) {
		counts[s[i]]++
	}
	bits := 0.0
	for _, n := range counts {
		if p := n / float64(len(s)); n > 0 {
			bits -= p * math.Log2(p)
		}
	}
	return bits
}
