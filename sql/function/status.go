package function

import (
	"ecc"
	"ecc/core/store"
	"ecc/core/upkeep/status"
	"ecc/internal/refusal"
)

func version(*call) (any, error) { return ecc.Version, nil }

func describe(c *call) (any, error) {
	report, err := status.Of(c.db)
	if store.Code(err) == store.CodeError {
		err = refusal.BadSchema.Mark(err)
	}
	return report, err
}
