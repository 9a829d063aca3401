package function

import (
	"ecc/core/curate"
	"ecc/core/erase"
	"ecc/core/working"
)

// forget records no assistant or session, since the journal is erased too.
func forget(c *call, o curate.Options) (erase.Forgotten, error) {
	return erase.Forget(c.db, c.text("id"), o.IfRevision)
}

func prune(c *call) (any, error) {
	var o erase.PruneOptions
	if err := c.options(&o); err != nil {
		return nil, err
	}
	pruned, err := erase.Prune(c.db, o)
	if err == nil && pruned.Events > 0 && !o.DryRun {
		working.Refresh(c.db)
	}
	return pruned, err
}
