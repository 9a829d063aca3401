// Package refine lets a language model summarise a handoff: tiers 3, 3b, 3c and 4.
//
// The model is not trusted. It sees only what the person and the assistant said, never a tool's output, and what
// it writes is kept apart from what ecc claims. Start at Run.
package refine

import (
	"context"
	"time"

	"ecc/core/handoff"
	"ecc/core/model/catalog"
	"ecc/core/model/llm"
	"ecc/internal/config"
)

// maxJob ends a job whose every answer comes just in time.
const maxJob = 20 * time.Minute

// Auto returns the tier of the user's own GGUF file or else of the largest
// language model installed, or "". It never returns tier4.
func Auto(cfg config.Config) string {
	if cfg.GGUF != "" {
		return "tier3"
	}
	tier := ""
	for _, m := range catalog.Language {
		if m.Check(cfg.ModelsDir) == nil {
			tier = m.Tier
		}
	}
	return tier
}

// Run returns what a tier's model makes of a session's work.
func Run(cfg config.Config, tier string, work handoff.Work) (w handoff.Wording, err error) {
	err = Employ(cfg, tier, func(ctx context.Context, client *llm.Client) error {
		w.Summary, err = summarise(ctx, client, work)
		return err
	})
	return w, err
}

// Employ gives a job a tier's model. It takes seconds or minutes, so the caller must hold no lock.
func Employ(cfg config.Config, tier string, job func(context.Context, *llm.Client) error) error {
	ctx, cancel := context.WithTimeout(context.Background(), maxJob)
	defer cancel()
	if tier == "tier4" {
		client, err := llm.External(cfg)
		if err != nil {
			return err
		}
		return job(ctx, client)
	}
	gguf, err := modelFile(cfg, tier)
	if err != nil {
		return err
	}
	return llm.Serve(ctx, cfg, gguf, func(client *llm.Client) error { return job(ctx, client) })
}

// modelFile returns a local tier's GGUF file. The user's own takes the place of tier3's.
func modelFile(cfg config.Config, tier string) (string, error) {
	if tier == "tier3" && cfg.GGUF != "" {
		return cfg.GGUF, nil
	}
	m, err := catalog.Find(tier)
	if err != nil {
		return "", err
	}
	return m.Path(cfg.ModelsDir, m.Files[0]), m.Check(cfg.ModelsDir)
}
