package option

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"ecc/internal/text"
)

// List is an option that takes one text or a list of them.
type List []string

// UnmarshalJSON reads "a" as ["a"]. Text that is a JSON list, which is what json_object() makes
// of one without json(), is that list.
func (l *List) UnmarshalJSON(data []byte) error {
	var one string
	if json.Unmarshal(data, &one) != nil {
		return json.Unmarshal(data, (*[]string)(l))
	}
	if isList := strings.HasPrefix(one, "[") && json.Unmarshal([]byte(one), (*[]string)(l)) == nil; one != "" && !isList {
		*l = List{one}
	}
	return nil
}

// Flag is true or false, which SQL's json_object() writes as 1 or 0.
type Flag bool

// UnmarshalJSON reads true, false, 1 and 0.
func (f *Flag) UnmarshalJSON(data []byte) error {
	if s := string(data); s == "0" || s == "1" {
		*f = s == "1"
		return nil
	}
	return json.Unmarshal(data, (*bool)(f))
}

// OneOf returns an error unless value is empty or allowed.
func OneOf(name, value string, allowed ...string) error {
	if value == "" || slices.Contains(allowed, value) {
		return nil
	}
	return text.Unknown(name, value, allowed)
}

// Between returns an error unless low <= value <= high.
func Between(name string, value, low, high int) error {
	if value < low || value > high {
		return fmt.Errorf("%s must be from %d to %d, not %d", name, low, high, value)
	}
	return nil
}
