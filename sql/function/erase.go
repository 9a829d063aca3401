package function

import "ecc/core/erase"

func forget(c *call) (any, error) { return erase.Forget(c.db, c.text("id")) }

func prune(c *call) (any, error) {
	var o erase.PruneOptions
	if err := c.options(&o); err != nil {
		return nil, err
	}
	return erase.Prune(c.db, o)
}
