package function

import (
	"encoding/binary"

	"ecc/core/model/embed"
)

func embedText(c *call) (any, error) {
	var options embed.Options
	if err := c.options(&options); err != nil {
		return nil, err
	}
	vector, err := embed.Text(c.db.Config(), c.text("text"), options)
	if err != nil {
		return nil, err
	}
	return binary.Append(nil, binary.LittleEndian, vector)
}
