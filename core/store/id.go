package store

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/base32"
	"fmt"
	"strings"
)

// idLength characters carry 60 bits: among a million ids, the odds that any two
// are the same are below one in two million.
const idLength = 12

// NewID returns a random id such as "n-k3j5w2mzq7xa".
func NewID(prefix string) string { return shortID(prefix, rand.Text()) }

// DerivedID returns the id that parts always give, on any machine.
func DerivedID(prefix string, parts ...string) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%+q", parts))
	return shortID(prefix, base32.StdEncoding.EncodeToString(sum[:]))
}

// IsID reports whether NewID or DerivedID could have given id.
func IsID(prefix, id string) bool {
	rest, hasPrefix := strings.CutPrefix(id, prefix+"-")
	return hasPrefix && len(rest) == idLength && strings.Trim(rest, "abcdefghijklmnopqrstuvwxyz234567") == ""
}

func shortID(prefix, base32Text string) string {
	return prefix + "-" + strings.ToLower(base32Text[:idLength])
}
