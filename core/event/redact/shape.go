package redact

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"
)

//go:generate go run ./generate

// A rule finds one kind of secret: its pattern's last group that matched, or else the whole match.
type rule struct {
	name     string
	keywords []string // in lower case; the pattern is compiled and run only where one occurs
	pattern  string
	entropy  float64 // bits a character that a secret has at least
}

// ownRules cover the tokens that the scanner leaves out, or knows at only one length.
var ownRules = []rule{
	{
		name: "prefixed-token", keywords: []string{"sk-", "k_live_", "k_test_", "ghp_", "gho_", "ghs_", "ghu_", "github_pat_", "glpat-", "xox", "akia", "whsec_", "gsk_", "ya29.", "dckr_pat_", "hvs."},
		pattern: `\b(?:sk-(?:ant|proj|or)-|sk-[A-Za-z0-9]{8}|[sr]k_(?:live|test)_|gh[posu]_|github_pat_|glpat-|xox[abprs]-|AKIA|whsec_|gsk_|ya29\.|dckr_pat_|hvs\.)[\w-]{16,}`,
	},
	{name: "webhook", keywords: []string{"/api/webhooks/", "hooks.slack.com/"}, pattern: `(?:/api/webhooks/\d+|hooks\.slack\.com/services/\w+/\w+)/([\w-]{16,})`},
}

var compiled sync.Map // a rule's name to its *regexp.Regexp

func (r *rule) regexp() *regexp.Regexp {
	re, ok := compiled.Load(r.name)
	if !ok {
		re, _ = compiled.LoadOrStore(r.name, regexp.MustCompile(r.pattern))
	}
	return re.(*regexp.Regexp)
}

// shapedTokens finds the tokens that need no name, because their makers give them a shape.
// It works line by line, so that a pattern never reads more than the lines that have its keyword.
func shapedTokens(s string) []Span {
	var found []Span
	start := 0
	for line := range strings.Lines(s) {
		if hasToken(line) {
			found = append(found, tokensInLine(line, start)...)
		}
		start += len(line)
	}
	return found
}

func tokensInLine(line string, offset int) []Span {
	var found []Span
	lower := strings.ToLower(line)
	for _, rules := range [][]rule{ownRules, scannerRules} {
		for i := range rules {
			if !containsAny(lower, rules[i].keywords...) {
				continue
			}
			for _, secret := range rules[i].find(line) {
				found = append(found, Span{offset + secret.Start, offset + secret.End})
			}
		}
	}
	return found
}

func (r *rule) find(line string) []Span {
	var found []Span
	done := 0
	for _, match := range r.regexp().FindAllStringSubmatchIndex(line, -1) {
		secret := Span{match[0], match[1]}
		for i := 2; i < len(match); i += 2 {
			if match[i] >= 0 && match[i+1]-match[i] >= minPassword {
				secret = Span{match[i], match[i+1]}
			}
		}
		if secret.Start < done || !r.isSecret(secret.of(line), line[match[0]:secret.Start]) {
			continue
		}
		secret.End = skip(line, secret.End, isTokenByte) // The token may be longer than the pattern knows.
		found = append(found, secret)
		done = secret.End
	}
	return found
}

// isSecret tells a token from a name or an id of the same length. The label is what the match had before it.
func (r *rule) isSecret(value, label string) bool {
	switch {
	case entropy(value) < r.entropy:
		return false
	case isHashOrUUID(value):
		return mentionsSecret(label)
	}
	const fewWords = 3
	words := pieces(value)
	hasLongNumber := slices.ContainsFunc(words, func(word string) bool { return len(word) > 2 && isDigit(word[0]) })
	isIdentifier := len(words) > fewWords && !hasLongNumber && !isGenerated(value)
	return !isIdentifier
}

func isTokenByte(b byte) bool {
	return isNameByte(b) || b == '+' || b == '='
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
		digit = digit || isDigit(s[i])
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
