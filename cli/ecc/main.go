// Command ecc is the command line of Engram Context Continuum.
package main

import (
	"os"

	"ecc/cli"
)

func main() { os.Exit(cli.Main()) }
