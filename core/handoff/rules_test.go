package handoff_test

import (
	"crypto/sha256"
	"fmt"
	"go/scanner"
	"go/token"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"ecc/core/handoff"
)

// foldDigests has, for each value of Rules, the digest of the fold's code. Never change a released one.
var foldDigests = map[int]string{
	4: "4b6839469fc61037",
}

// foldPackages are those whose code decides what a stored state holds.
var foldPackages = []string{".", "check", "quote", "../english/directive", "../english/prose"}

// A stored state is trusted for as long as Rules stays the same, so a change that leaves it would never reach old sessions.
// Samples could miss a changed rule, and folding again costs little, so every change to the code counts. Comments do not.
func TestTheFoldChangesOnlyWithItsNumber(t *testing.T) {
	digest := sha256.New()
	for _, folder := range foldPackages {
		files, _ := filepath.Glob(filepath.Join(folder, "*.go"))
		if len(files) == 0 {
			t.Fatalf("%s has no code", folder)
		}
		for _, file := range files {
			if !strings.HasSuffix(file, "_test.go") {
				fmt.Fprint(digest, tokensOf(t, file))
			}
		}
	}
	if got := fmt.Sprintf("%x", digest.Sum(nil))[:16]; got != foldDigests[handoff.Rules] {
		t.Errorf("the fold's code has changed: raise handoff.Rules, and then give it the digest in foldDigests (now %s)", got)
	}
}

func tokensOf(t *testing.T, file string) (tokens []string) {
	t.Helper()
	source, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile(file, -1, len(source)), source, nil, 0)
	for {
		_, kind, literal := s.Scan()
		if kind == token.EOF {
			return tokens
		}
		tokens = append(tokens, kind.String()+literal)
	}
}
