package cli

import (
	"github.com/spf13/cobra"

	eccsql "ecc/sql"
)

func captureCommand(a *app) *cobra.Command {
	var session, assistant, at, key, path, output, branch string
	var exit int
	c := &cobra.Command{
		Use:   "capture KIND [TEXT]",
		Short: "Record an event, as a hook would",
		Long: "Record an event, as a hook would. KIND is prompt, reply, plan, answer, message, read, edit, command,\n" +
			"todo, tool, start, compact, stop or end. The text - reads standard input.",
		Example: `  ecc capture command "go test ./..." --exit 1 --output "FAIL: TestTotal"`,
		Args:    cobra.RangeArgs(1, 2),
		RunE: func(c *cobra.Command, args []string) (err error) {
			event := eccsql.Options{
				"kind": args[0], "session": session, "assistant": assistant, "time": at,
				"key": key, "path": path, "output": output, "branch": branch, "root": a.checkout(),
			}
			if len(args) == 2 {
				if event["text"], err = argumentOrInput(args[1]); err != nil {
					return err
				}
			}
			if c.Flags().Changed("exit") {
				event["exit"] = exit
			}
			return show(a, func(result struct{ ID string }) {
				if result.ID == "" {
					warn("nothing was stored: the path is ignored, or the text is all private")
					return
				}
				say("%s", result.ID)
			}, "SELECT json_object('id', ecc_capture(?))", event.String())
		},
	}
	c.Flags().StringVar(&session, "session", "", "the session it belongs to")
	c.Flags().StringVar(&assistant, "assistant", "", "the assistant it came from")
	c.Flags().StringVar(&at, "time", "", "when it happened, in RFC 3339 (default now)")
	c.Flags().StringVar(&key, "key", "", "names the event within its session, so that it is stored once")
	c.Flags().StringVar(&path, "path", "", "the file read or edited, relative to the project")
	c.Flags().StringVar(&output, "output", "", "what a command or tool printed")
	c.Flags().StringVar(&branch, "branch", "", "its Git branch (default, without --time, the one checked out)")
	c.Flags().IntVar(&exit, "exit", 0, "a command's exit code")
	return a.withJSON(c)
}
