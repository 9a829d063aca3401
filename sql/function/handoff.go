package function

import (
	"ecc/core/brief"
	"ecc/core/handoff/synthesis"
	"ecc/core/upkeep"
)

func synthesize(c *call) (any, error) {
	var options synthesis.Options
	if err := c.options(&options); err != nil {
		return nil, err
	}
	return upkeep.Synthesize(c.db, c.text("session"), options)
}

func writeBrief(c *call) (any, error) {
	var options brief.Options
	if err := c.options(&options); err != nil {
		return nil, err
	}
	return brief.Write(c.db, options)
}
