package function

import (
	"cmp"
	"errors"

	"ecc/core/brief"
	"ecc/core/brief/remind"
	"ecc/core/index/vector"
	"ecc/core/recall"
	"ecc/core/recall/when"
	"ecc/core/store"
)

func recallResult(c *call) (any, error) {
	if c.count == 0 {
		return brief.Write(c.db, brief.Options{Detail: "full"})
	}
	return search(c)
}

func recallRows(c *call) (any, error) {
	result, err := search(c)
	return result.Hits, err
}

func search(c *call) (recall.Result, error) {
	if _, given := c.args["query"]; !given {
		return recall.Result{}, errors.New("the query is missing or NULL (for the brief, use SELECT ecc_recall(); to list, ecc_list)")
	}
	var options recall.Options
	if err := c.options(&options); err != nil {
		return recall.Result{}, err
	}
	return recall.Search(c.db, c.text("query"), options)
}

func reminder(c *call) (any, error) {
	var options remind.Options
	if err := c.options(&options); err != nil {
		return nil, err
	}
	text, err := remind.Write(c.db, c.text("text"), options)
	if text == "" {
		return nil, err
	}
	return text, err
}

func index(c *call) (any, error) { return vector.Index(c.db) }

func setVersion(c *call) (any, error) {
	var options struct {
		Time store.Time `json:"time"`
	}
	if err := c.options(&options); err != nil {
		return nil, err
	}
	return when.SetVersion(c.db, c.text("version"), cmp.Or(options.Time, c.db.Now))
}
