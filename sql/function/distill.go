package function

import "ecc/core/note/distill"

func distillPage(c *call) (any, error) {
	var o distill.Options
	if err := c.options(&o); err != nil {
		return nil, err
	}
	return distill.Next(c.db, o)
}
