// Generate writes scanner.go from the rules of gitleaks. A table costs a hook
// nothing at start, where importing the scanner would parse 100 KB of TOML.
package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"go/format"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

const module = "github.com/zricethezav/gitleaks/v8@v8.30.1"

// replaced are the rules whose work ecc does in its own way.
var replaced = []string{"generic-api-key", "private-key", "curl-auth-header", "curl-auth-user"}

// forProse drops a leading part that only slows the search, and lets any
// punctuation end a secret, as it does in a sentence.
var forProse = strings.NewReplacer(
	`[\w.-]{0,50}?`, ``,
	`(?:[\x60'"\s;]|\\[nr]|$)`, `(?:\W|$)`,
)

func main() {
	if err := generate(); err != nil {
		log.Fatal(err)
	}
}

func generate() error {
	answer, err := exec.CommandContext(context.Background(), "go", "mod", "download", "-json", module).Output()
	if err != nil {
		return err
	}
	var download struct{ Dir string }
	if err := json.Unmarshal(answer, &download); err != nil {
		return err
	}
	source, err := os.ReadFile(filepath.Join(download.Dir, "config", "gitleaks.toml"))
	if err != nil {
		return err
	}
	licence, err := os.ReadFile(filepath.Join(download.Dir, "LICENSE"))
	if err != nil {
		return err
	}
	var config struct {
		Rules []struct {
			ID, Regex, Path string
			Keywords        []string
			Entropy         float64
		}
	}
	if err := toml.Unmarshal(source, &config); err != nil {
		return err
	}
	var out bytes.Buffer
	fmt.Fprintf(&out, "// Code generated from %s. DO NOT EDIT.\n\n/*\n%s*/\n\npackage redact\n\nvar scannerRules = []rule{\n", module, licence)
	for _, r := range config.Rules {
		// Rules for certain file names do not apply.
		if r.Path == "" && !slices.Contains(replaced, r.ID) {
			fmt.Fprintf(&out, "{%q, %#v, %#q, %v},\n", r.ID, r.Keywords, forProse.Replace(r.Regex), r.Entropy)
		}
	}
	formatted, err := format.Source(append(out.Bytes(), '}'))
	if err != nil {
		return err
	}
	return os.WriteFile("scanner.go", formatted, 0o600)
}
