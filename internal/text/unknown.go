package text

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Unknown returns the error for a word that is not among the known ones. It
// offers the nearest if the word looks like a typing mistake, and otherwise all.
func Unknown(noun, word string, known []string) error {
	word = Line(word, 60)
	nearest, least := "", min(len(word)/2, 2)+1
	for _, candidate := range known {
		if distance := levenshtein.ComputeDistance(strings.ToLower(word), candidate); distance < least {
			nearest, least = candidate, distance
		}
	}
	switch {
	case nearest != "":
		return fmt.Errorf("unknown %s %q (did you mean %s?)", noun, word, nearest)
	case len(known) == 0:
		return fmt.Errorf("unknown %s %q (there are none)", noun, word)
	}
	return fmt.Errorf("unknown %s %q (use one of: %s)", noun, word, strings.Join(known, ", "))
}
