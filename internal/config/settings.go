package config

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"ecc/internal/text"
)

// Tiers are the values of compression.tier.
var Tiers = []string{"auto", "tier1", "tier2", "tier3", "tier3b", "tier3c", "tier4"}

type setting struct {
	key, env string
	// shared settings may come from the project. The others name a program, a
	// library, a folder or a URL, or they send or delete data.
	shared bool
	set    func(c *Config, value string) error
}

var settings = []setting{
	{"brief.budget", "ECC_BRIEF_BUDGET", true, func(c *Config, v string) error { return count(&c.Budget, v) }},
	{"brief.hot_budget", "ECC_BRIEF_HOT_BUDGET", true, func(c *Config, v string) error { return count(&c.HotBudget, v) }},
	{"approval", "ECC_APPROVAL", true, approval},
	{"compression.tier", "ECC_TIER", true, func(c *Config, v string) error { return choice(&c.Tier, "tier", v, Tiers...) }},
	{"embed", "ECC_EMBED", true, func(c *Config, v string) error { return toggle(&c.Embed, v) }},
	{"models_dir", "ECC_MODELS_DIR", false, func(c *Config, v string) error { return path(&c.ModelsDir, v) }},
	{"onnx_runtime", "ECC_ONNX_RUNTIME", false, func(c *Config, v string) error { return path(&c.ONNXRuntime, v) }},
	{"compression.llama_server", "ECC_LLAMA_SERVER", false, func(c *Config, v string) error { return path(&c.LlamaServer, v) }},
	{"compression.gguf", "ECC_GGUF", false, func(c *Config, v string) error { return path(&c.GGUF, v) }},
	{"compression.external.url", "ECC_EXTERNAL_URL", false, func(c *Config, v string) error { c.External.URL = v; return nil }},
	{"compression.external.model", "ECC_EXTERNAL_MODEL", false, func(c *Config, v string) error { c.External.Model = v; return nil }},
	{"compression.external.key_env", "ECC_EXTERNAL_KEY_ENV", false, func(c *Config, v string) error { c.External.KeyEnv = v; return nil }},
	{"compression.timeout", "ECC_MODEL_TIMEOUT", false, func(c *Config, v string) error { return count(&c.ModelSeconds, v) }},
	{"retention_days", "ECC_RETENTION_DAYS", false, func(c *Config, v string) error { return count(&c.RetentionDays, v) }},
	{"remote.url", "ECC_REMOTE", false, func(c *Config, v string) error { c.Remote = v; return nil }},
	{"remote.auto_push", "ECC_AUTO_PUSH", false, func(c *Config, v string) error { return toggle(&c.AutoPush, v) }},
}

func (c *Config) apply(key, value string, trusted bool) error {
	var known []string
	for _, s := range settings {
		known = append(known, s.key)
	}
	i := slices.Index(known, key)
	if i < 0 {
		return text.Unknown("setting", key, known)
	}
	if s := settings[i]; !trusted && (!s.shared || strings.EqualFold(value, "tier4")) {
		return fmt.Errorf("%s is ignored here, since a cloned repository is not trusted (set it in your own ecc/config.yaml, or set %s)", key, s.env)
	}
	if err := settings[i].set(c, value); err != nil {
		return fmt.Errorf("%s: %w", key, err)
	}
	return nil
}

// approval treats a word that it does not know as strict, the side that cannot leak.
func approval(c *Config, value string) error {
	mode := "strict"
	err := choice(&mode, "mode", value, "label", "strict")
	c.Strict = mode == "strict"
	return err
}

func choice(into *string, noun, value string, allowed ...string) error {
	if !slices.Contains(allowed, strings.ToLower(value)) {
		return text.Unknown(noun, value, allowed)
	}
	*into = strings.ToLower(value)
	return nil
}

func toggle(into *bool, value string) error {
	switch strings.ToLower(value) {
	case "on", "true", "yes", "1":
		*into = true
	case "off", "false", "no", "0":
		*into = false
	default:
		return fmt.Errorf("%q is neither on nor off", value)
	}
	return nil
}

func count(into *int, value string) error {
	n, err := strconv.Atoi(value)
	if err != nil || n < 0 {
		return fmt.Errorf("%q is not a whole number (write digits only, like 4000)", value)
	}
	*into = n
	return nil
}

func path(into *string, value string) error {
	if rest, ok := strings.CutPrefix(filepath.ToSlash(value), "~/"); ok {
		home, err := os.UserHomeDir()
		if err != nil {
			return err
		}
		value = filepath.Join(home, rest)
	}
	absolute, err := filepath.Abs(value)
	*into = absolute
	return err
}

// CaptureIsOff reports whether ECC_CAPTURE keeps this run out of the memory. No file can set it.
// A value that is neither on nor off counts as off, since a slip must not store what was meant to stay out.
func CaptureIsOff() bool {
	value := strings.TrimSpace(os.Getenv("ECC_CAPTURE"))
	var isOn bool
	return value != "" && (toggle(&isOn, value) != nil || !isOn)
}
