package checkout

import "ecc/core/store"

// Uncompared returns the ids of up to limit notes that have arrived or changed as files, here
// or in the personal folder, and have not been compared with the other notes since.
func (c *Checkout) Uncompared(limit int) ([]string, error) {
	if ready, err := c.db.Ready(); !ready {
		return nil, err
	}
	return store.All[string](c.db, queries.Named("uncompared"), store.Args{"checkout": c.name, "limit": limit})
}

// MarkCompared takes a note off that list. Call it inside Write.
func (c *Checkout) MarkCompared(id string) error {
	return c.db.Exec(queries.Named("drop-uncompared"), store.Args{"checkout": c.name, "id": id})
}

// IsMain reports whether these are the files of the main checkout.
func (c *Checkout) IsMain() bool { return c.name == "" }
