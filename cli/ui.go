package cli

import (
	"fmt"
	"net"
	"strconv"

	"github.com/pkg/browser"
	"github.com/spf13/cobra"

	"ecc/cli/ui"
	"ecc/internal/shell"
)

func uiCommand(a *app) *cobra.Command {
	var port uint16
	var noOpen bool
	c := &cobra.Command{
		Use:   "ui",
		Short: "Review, search and explore the memory in a browser",
		Long: "Serve a page on 127.0.0.1 until interrupted, and print its address.\n" +
			"Whoever has that address can read and change the memory, so keep it to yourself.",
		Example: "  ecc ui\n  ecc ui --no-open --port 7411",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			p, checkout, err := a.project()
			if err != nil {
				return err
			}
			memory, err := ui.Open(p, checkout.Dir)
			if err != nil {
				return err
			}
			defer memory.Close()
			listener, err := net.Listen("tcp", "127.0.0.1:"+strconv.Itoa(int(port)))
			if err != nil {
				return fmt.Errorf("%w (choose another --port, or leave it out to get a free one)", err)
			}
			server := ui.NewServer(memory, listener)
			say("%s", server.Address())
			warn("serving %s; press Ctrl-C to stop", checkout.Dir)
			if err := shell.RequirePerson("approve on the page", "ecc ui"); err != nil {
				warn("%v", err)
			}
			if !noOpen {
				go openBrowser(server.Address()) // Some openers return only when the browser exits.
			}
			return server.Serve(a.ctx)
		},
	}
	c.Flags().Uint16Var(&port, "port", 0, "the port to listen on (default a free one)")
	c.Flags().BoolVar(&noOpen, "no-open", false, "only print the address")
	return c
}

func openBrowser(address string) {
	browser.Stdout, browser.Stderr = nil, nil // An opener's chatter would bury the address.
	if err := browser.OpenURL(address); err != nil {
		warn("open the address yourself, since no browser would start: %v", err)
	}
}
