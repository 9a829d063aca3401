// Command ecc is the command line of Engram Context Continuum.
package main

import (
	"os"

	"ecc/cli"
	_ "ecc/internal/shortrun"
	_ "ecc/sql/language" // for tiers 3 and 4
)

func main() { os.Exit(cli.Main()) }
