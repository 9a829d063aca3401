package function

import (
	"encoding/binary"

	"ecc/core/embed"
	"ecc/core/option"
)

// embedText never falls back to the other model, whose vectors cannot be compared with this one's.
func embedText(c *call) (any, error) {
	var options struct {
		Mode string `json:"mode"`
	}
	if err := c.options(&options); err != nil {
		return nil, err
	}
	if err := option.OneOf("mode", options.Mode, "semantic", "static"); err != nil {
		return nil, err
	}
	open := embed.Semantic
	if options.Mode == "static" {
		open = embed.Static
	}
	model, err := open(c.db.Config())
	if err != nil {
		return nil, err
	}
	vectors, err := model.Embed([]string{c.text("text")})
	if err != nil {
		return nil, err
	}
	return binary.Append(nil, binary.LittleEndian, vectors[0])
}
