package vector

import (
	"ecc/core/model/embed"
	"ecc/core/store"
)

// A Description says how recall searches, and how much of the database it can search that way.
type Description struct {
	embed.Description
	Pending int `json:"pending"` // records that Index has yet to embed
}

// Describe reports on the best tier that is installed, without opening ONNX Runtime.
func Describe(db *store.DB) (Description, error) {
	d := Description{Description: embed.Describe(db.Config())}
	ready, err := db.Ready()
	if tier := Tier(d.Tier); ready && (tier == Static || tier == Semantic) {
		var docs []int64
		docs, err = tier.waiting(db)
		d.Pending = len(docs)
	}
	return d, err
}

// Check returns the error that says why the tier's model cannot be used, if it cannot.
func (t Tier) Check(db *store.DB) error {
	_, err := t.model(db)
	return err
}
