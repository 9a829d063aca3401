// Package language gives ecc_synthesize and ecc_distill their language models, tiers 3 and 4, in
// any program that imports it. ecc-hook does not: it waits for no model, and an
// HTTP client would slow its every start.
package language

import (
	"ecc/core/handoff/refine"
	"ecc/core/handoff/synthesis"
	"ecc/core/note/distill"
	"ecc/core/note/distill/archivist"
)

func init() {
	synthesis.Models.Auto, synthesis.Models.Run = refine.Auto, refine.Run
	distill.Read = archivist.Read
}
