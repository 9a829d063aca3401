package text

import (
	"encoding/json"
	"strings"
)

// JSON returns value as compact JSON, with <, > and & left readable.
func JSON(value any) (string, error) {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return strings.TrimSuffix(out.String(), "\n"), err
}
