package function

import (
	"ecc/core/brief"
	"ecc/core/review"
	"ecc/core/synthesis"
	"ecc/core/working"
)

func synthesize(c *call) (any, error) {
	var options synthesis.Options
	if err := c.options(&options); err != nil {
		return nil, err
	}
	h, err := synthesis.Synthesize(c.db, c.text("session"), options)
	if err == nil {
		err = review.Propose(c.db, h.Session, options.Root)
		working.Refresh(c.db)
	}
	return h, err
}

func writeBrief(c *call) (any, error) {
	var options brief.Options
	if err := c.options(&options); err != nil {
		return nil, err
	}
	return brief.Write(c.db, options)
}
