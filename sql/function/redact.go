package function

import "ecc/core/upkeep/redaction"

func redactStored(c *call) (any, error) {
	var o redaction.Options
	if err := c.options(&o); err != nil {
		return nil, err
	}
	return redaction.Redact(c.db, o)
}
