package transcript

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"ecc/hooks/activity"
)

// maxPending is far more calls than run at once. Older ones were abandoned.
const maxPending = 256

// pending holds the calls whose results have not been read yet, oldest first.
type pending []activity.Call

func (p *pending) add(call activity.Call) {
	// Copies let go of the line that the call was cut from.
	call.ID, call.Name, call.Dir = strings.Clone(call.ID), strings.Clone(call.Name), strings.Clone(call.Dir)
	call.Input = gjson.Parse(strings.Clone(call.Input.Raw))
	if len(*p) == maxPending {
		*p = slices.Delete(*p, 0, 1)
	}
	*p = append(*p, call)
}

// take removes and returns the latest call with that id. A call that was never
// seen has no name, and so no events.
func (p *pending) take(id string) activity.Call {
	for i, call := range slices.Backward(*p) {
		if call.ID == id {
			*p = slices.Delete(*p, i, i+1)
			return call
		}
	}
	return activity.Call{}
}
