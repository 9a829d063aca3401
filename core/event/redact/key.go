package redact

import (
	"encoding/base64"
	"strings"
)

const (
	// minKeyLine is the shortest run of base64 that counts as a line of a key.
	minKeyLine = 16
	// maxKeyGap is how much may stand between two lines of a key: a line number, grep's path, or a PEM header.
	maxKeyGap = 120
)

// A block is lines of base64 that follow each other.
type block struct {
	Span
	fullLines int // those of the width that PEM or OpenSSH writes
}

// keyBlocks finds private keys, and the parts of one that head, tail, sed or grep leave.
func keyBlocks(s string) []Span {
	var keys []Span
	for _, b := range base64Blocks(s) {
		if key, isKey := b.privateKey(s); isKey {
			keys = append(keys, key)
		}
	}
	return merged(keys)
}

func isBase64(b byte) bool { return isAlphanumeric(b) || b == '+' || b == '/' || b == '=' }

func base64Blocks(s string) []block {
	var blocks []block
	for run := range runs(s, isBase64) {
		line := run.of(s)
		if len(line) < minKeyLine {
			continue
		}
		last := len(blocks) - 1
		continues := last >= 0 && run.Start-blocks[last].End <= maxKeyGap && !strings.Contains(s[blocks[last].End:run.Start], "-----")
		isFull := isFullLine(line)
		isEncoded := has(line, isUpper) && !all(line, isUpper) && (isFull || isGenerated(line))
		followsMarker := strings.HasSuffix(strings.TrimRight(s[max(run.Start-8, 0):run.Start], "\\rn \n"), "-----")
		if !isEncoded && !followsMarker {
			continue
		}
		if !continues {
			blocks = append(blocks, block{Span: run})
			last++
		}
		blocks[last].End = run.End
		if isFull && standsAlone(s, run) {
			blocks[last].fullLines++
		}
	}
	return blocks
}

// isFullLine allows for the + that a diff puts before a line.
func isFullLine(line string) bool {
	const pem, openSSH = 64, 70
	width := len(line)
	if line[0] == '+' && width%2 == 1 {
		width--
	}
	return (width == pem || width == openSSH) && has(line, isLower)
}

func standsAlone(s string, run Span) bool {
	return at(s, run.End) == '\n' || isEscape(s, run.End)
}

// privateKey returns the block with its BEGIN and END lines, and whether it is of a private key.
func (b block) privateKey(s string) (Span, bool) {
	const longestMarker = 50
	key := b.Span
	from := max(b.Start-maxKeyGap-longestMarker, 0)
	before := s[from:b.Start]
	after := s[b.End:min(b.End+maxKeyGap+longestMarker, len(s))]
	isPrivate := startsAsKey(b.of(s)) || strings.Contains(before, "Private-Lines:")
	isMarked := false
	if i := strings.LastIndex(before, "-----BEGIN"); i >= 0 && !strings.Contains(before[i:], "-----END") {
		isMarked = true
		if strings.Contains(before[i:], "PRIVATE KEY") {
			isPrivate = true
			key.Start = from + i
		}
	}
	if i := strings.Index(after, "-----END"); i >= 0 && !strings.Contains(after[:i], "-----BEGIN") {
		isMarked = true
		label, _, isWhole := strings.Cut(after[i+len("-----"):], "-----")
		if isWhole && strings.Contains(label, "PRIVATE KEY") {
			isPrivate = true
			key.End += i + len(label) + 2*len("-----")
		}
	}
	// Without a marker, nothing tells the middle of a key from that of a certificate.
	return key, isPrivate || !isMarked && b.fullLines >= 2
}

// startsAsKey knows the first bytes of the usual encodings, and a PEM file that was encoded once more.
func startsAsKey(encoded string) bool {
	const head = 48
	if i := strings.Index(encoded[:min(len(encoded), maxKeyGap)], "LS0tLS1CRUdJTi"); i >= 0 {
		decoded, _ := base64.StdEncoding.DecodeString(encoded[i:min(len(encoded), i+head)]) // What precedes a fault is enough.
		return strings.Contains(string(decoded), "PRIVATE")
	}
	isRSA := strings.HasPrefix(encoded, "MII") && hasAnyPrefix(encoded[len("MIIEvQ"):], "IBADAN", "IBAAK")
	return isRSA || hasAnyPrefix(encoded, "b3BlbnNzaC1rZXktdjE", "MHcCAQEE", "MIGHAgEA", "MC4CAQAw")
}
