// Package config reads settings: the user's file, then the project's, then ECC_*
// variables. A cloned repository is not trusted, so the project's file may set
// only what the table in settings.go allows.
package config

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"ecc/internal/project"
	"ecc/internal/text"
)

// Config is the settings in force.
type Config struct {
	Budget        int    // characters of a brief
	HotBudget     int    // bytes of a brief for a hot resume
	Strict        bool   // assistants never see unapproved notes
	Tier          string // compression.tier
	Embed         bool
	ModelsDir     string
	ONNXRuntime   string // the library's path, if the user named one
	LlamaServer   string // the program's path, if the user named one
	GGUF          string // a model file for tier 3, if the user named one
	External      External
	ModelSeconds  int    // compression.timeout
	RetentionDays int    // 0 keeps events for ever
	Remote        string // the Git remote for history, if the user named one
	AutoPush      bool   // the background worker pushes to it at a session's end

	// Problems names each file that could not be read and each setting that was
	// left out, with the fix. Bad settings never stop a hook.
	Problems []string
}

// External is the OpenAI-compatible endpoint of tier 4.
type External struct {
	URL, Model string
	KeyEnv     string // the name of the variable that holds the key
}

// ModelTimeout is how long a language model may take to load, or to give one answer.
func (c Config) ModelTimeout() time.Duration { return time.Duration(c.ModelSeconds) * time.Second }

// UserFile returns the path of the user's own settings, or "" without a home folder.
func UserFile() string {
	dir, err := os.UserConfigDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "ecc", "config.yaml")
}

// Load returns the settings for p, which may be nil.
func Load(p *project.Project) Config {
	c := Config{Budget: 4000, HotBudget: 9000, Tier: "auto", ModelSeconds: 300, Embed: true}
	if data := DataDir(); data != "" {
		c.ModelsDir = filepath.Join(data, "models")
	}
	data, err := os.ReadFile(UserFile())
	c.applyFile(UserFile(), text.Decode(data), err, true)
	if p != nil {
		source, err := p.Main().ReadText(project.ConfigFile)
		c.applyFile(project.ConfigFile, source, err, false)
	}
	for _, s := range settings {
		if value := os.Getenv(s.env); value != "" {
			c.note(s.env, s.set(&c, value))
		}
	}
	return c
}

func (c *Config) applyFile(name, source string, err error, trusted bool) {
	if errors.Is(err, fs.ErrNotExist) {
		return
	}
	var tree map[string]any
	if err == nil {
		err = yaml.Unmarshal([]byte(source), &tree)
	}
	if err != nil {
		c.Strict = true // The file may ask for this, and guessing otherwise would leak.
		c.note(name, fmt.Errorf("%w (approval is strict until the file is mended)", err))
		return
	}
	values := map[string]string{}
	flatten("", tree, values)
	for _, key := range slices.Sorted(maps.Keys(values)) {
		c.note(name, c.apply(key, values[key], trusted))
	}
}

// flatten gives nested and dotted keys one spelling: lower case, with _ between words.
func flatten(prefix string, tree map[string]any, into map[string]string) {
	for key, value := range tree {
		key = prefix + strings.NewReplacer("-", "_", " ", "_").Replace(strings.ToLower(key))
		if branch, ok := value.(map[string]any); ok {
			flatten(key+".", branch, into)
		} else if value != nil {
			into[key] = strings.TrimSpace(fmt.Sprint(value))
		}
	}
}

func (c *Config) note(where string, err error) {
	if err != nil {
		c.Problems = append(c.Problems, where+": "+text.Line(err.Error(), 300))
	}
}
