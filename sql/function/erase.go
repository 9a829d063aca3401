package function

import (
	"ecc/core/note/curate"
	"ecc/core/upkeep"
	"ecc/core/upkeep/erase"
)

// forget records no assistant or session, since the journal is erased too.
func forget(c *call, o curate.Options) (erase.Forgotten, error) {
	return erase.Forget(c.db, c.text("id"), o)
}

func prune(c *call) (any, error) {
	var o erase.PruneOptions
	if err := c.options(&o); err != nil {
		return nil, err
	}
	return erase.Prune(c.db, o)
}

func rebuild(c *call) (any, error) { return upkeep.Rebuild(c.db) }
