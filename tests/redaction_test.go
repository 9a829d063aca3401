package tests

import (
	"crypto/sha256"
	"fmt"
	"go/scanner"
	"go/token"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"ecc"
)

// ruleDigests has the digest of the rules' source under each number since they have had one.
var ruleDigests = map[int]string{
	2: "d45bc9d2ad32bdba",
}

func TestTheRedactionRulesHaveTheirNumber(t *testing.T) {
	digest := sha256.New()
	for _, pattern := range []string{"core/event/redact/*.go", "core/event/withhold/*.go", "internal/project/credentials.gitignore"} {
		paths, _ := filepath.Glob("../" + pattern)
		if len(paths) == 0 {
			t.Fatalf("nothing matches %s", pattern)
		}
		for _, path := range paths {
			if !strings.HasSuffix(path, "_test.go") {
				fmt.Fprint(digest, withoutComments(t, path))
			}
		}
	}
	if got := fmt.Sprintf("%.8x", digest.Sum(nil)); got != ruleDigests[ecc.RedactionRules] {
		t.Errorf("the rules have changed: raise ecc.RedactionRules, and add its digest %q to ruleDigests "+
			"(only if no text can come out otherwise, replace the last digest instead)", got)
	}
}

// withoutComments returns a Go file's tokens, or the words of another file.
func withoutComments(t *testing.T, path string) []string {
	t.Helper()
	source, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if filepath.Ext(path) != ".go" {
		return strings.Fields(string(source))
	}
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile(path, -1, len(source)), source, nil, 0)
	var tokens []string
	for {
		_, kind, literal := s.Scan()
		if kind == token.EOF {
			return tokens
		}
		tokens = append(tokens, kind.String()+literal)
	}
}
