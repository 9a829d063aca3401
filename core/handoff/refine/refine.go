// Package refine lets a language model improve a handoff: tiers 3, 3b, 3c and 4.
//
// The model is not trusted. It is shown numbered lines and can only point at
// some and restate them, so every claim has its evidence, and a restatement is
// used only if it says what its line says (faithful.go). It never sees a tool's
// output, and has no way to drop an item or close an error. Start at Run;
// tasks.go has what is asked.
package refine

import (
	"cmp"
	"context"
	"errors"
	"time"

	"ecc/core/event"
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

// Run returns what a tier's model makes of h, given the session's events in order.
// It takes seconds or minutes, so the caller must hold no lock.
func Run(cfg config.Config, tier string, h handoff.Handoff, events []event.Event) (w handoff.Wording, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), maxJob)
	defer cancel()
	job := func(client *llm.Client) error {
		w, err = word(ctx, client, h, events)
		return err
	}
	if tier == "tier4" {
		client, err := llm.External(cfg)
		if err == nil {
			err = job(client)
		}
		return w, err
	}
	gguf, err := modelFile(cfg, tier)
	if err == nil {
		err = llm.Serve(ctx, cfg, gguf, job)
	}
	return w, err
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

func word(ctx context.Context, client *llm.Client, h handoff.Handoff, events []event.Event) (handoff.Wording, error) {
	a := asker{ctx: ctx, client: client}
	last := lastReply(h, events)
	w := handoff.Wording{
		Decisions: claims(standing(a.ask(findDecisions, unrecorded(h, events)), events)),
		NextSteps: claims(a.ask(findNextSteps, statements(last))),
		Questions: claims(a.ask(findQuestions, questions(last))),
		Reworded:  map[string]string{},
	}
	for _, p := range a.ask(reword, items(h, events)) {
		if p.wording != "" && p.wording != p.text {
			w.Reworded[p.text] = p.wording
		}
	}
	for _, p := range a.ask(summarise, task(h)) {
		w.Headline = p.wording
	}
	if a.err == nil && a.asked == 0 {
		return w, errors.New("the session has no prompt or reply for a model to read")
	}
	return w, a.err
}

// claims falls back on the speaker's own sentence where the model's was not faithful.
func claims(picks []pick) []handoff.Claim {
	var claims []handoff.Claim
	for _, p := range picks {
		claims = append(claims, handoff.Claim{Text: cmp.Or(p.wording, p.text), Events: []string{p.event}})
	}
	return claims
}
