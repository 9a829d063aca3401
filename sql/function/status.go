package function

import (
	"ecc"
	"ecc/core/upkeep/status"
)

func version(*call) (any, error) { return ecc.Version, nil }

func describe(c *call) (any, error) { return status.Of(c.db) }
