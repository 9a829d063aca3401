// Command ecc-mcp is what `ecc mcp` runs. It is a program of its own because the protocol's library is slow to
// start, and every other command would wait for it.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"ecc/mcp"
)

func main() {
	dir := flag.String("project-dir", ".", "a folder in the project")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := mcp.Serve(ctx, *dir, os.Stdin, os.Stdout)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "ecc:", err)
		os.Exit(1)
	}
}
