// Package person makes the tests that import it act as a person, even when an assistant's shell started them.
package person

import (
	"os"

	"ecc/internal/shell"
)

func init() {
	for _, mark := range shell.Marks {
		_ = os.Unsetenv(mark.Variable) // It fails only for an invalid name.
	}
}
