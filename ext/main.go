// The loadable library. entry.c is its entry point, and forward.c gives it the
// host's SQLite; it carries none of its own.
package main

import "C"

import (
	"ecc/sql/bridge"
	"ecc/sql/function"
	_ "ecc/sql/language" // for tiers 3 and 4
)

func init() { bridge.Serve(function.All()) }

func main() {}
