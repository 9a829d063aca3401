// Package language gives ecc_synthesize its language models, tiers 3 and 4, in
// any program that imports it. ecc-hook does not: it waits for no model, and an
// HTTP client would slow its every start.
package language

import (
	"ecc/core/handoff/refine"
	"ecc/core/handoff/synthesis"
)

func init() { synthesis.Models.Auto, synthesis.Models.Run = refine.Auto, refine.Run }
