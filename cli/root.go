// Package cli is the ecc program. Each command has a file, in which it turns its
// flags into SQL and prints the result. Start at commands, below.
package cli

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"regexp"
	"syscall"

	"github.com/spf13/cobra"

	"ecc"
	"ecc/internal/text"
)

type command = func(*app) *cobra.Command

// commands lists them as `ecc --help` does.
var commands = []struct {
	title string
	list  []command
}{
	{"Set up:", []command{setupCommand, pluginsCommand, doctorCommand, statusCommand, modelsCommand, importCommand, uninstallCommand}},
	{"Recall:", []command{
		recallCommand, searchCommand, listCommand, recentCommand, sessionsCommand, whyCommand, graphCommand,
		briefCommand, continueCommand, synthesizeCommand, remindCommand,
	}},
	{"Notes:", []command{
		uiCommand, rememberCommand, getCommand, reviewCommand, distillCommand, approveCommand, rejectCommand, undoCommand,
		updateCommand, linkCommand, unlinkCommand, retireCommand, judgeCommand, shareCommand, timelineCommand, auditCommand,
		syncCommand, verifyCommand, exportCommand,
	}},
	{"Other machines:", []command{remoteCommand, pushCommand, pullCommand}},
	{"Data:", []command{
		captureCommand, indexCommand, embedCommand, setVersionCommand, forgetCommand, pruneCommand, redactCommand, backupCommand,
		sqlCommand, pathCommand, mcpCommand, versionCommand, backgroundCommand,
	}},
}

// Main runs the command line and returns the exit code.
func Main() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // A second signal ends the program at once.
	a := &app{ctx: ctx}
	err := a.root().ExecuteContext(ctx)
	if a.opened != nil {
		a.opened.Close()
	}
	if err != nil {
		// People did not call the SQL function, so its name tells them nothing.
		message := regexp.MustCompile(`\becc_\w+: `).ReplaceAllString(err.Error(), "")
		fmt.Fprintln(os.Stderr, "ecc:", text.Printable(message))
		return 1
	}
	return 0
}

func (a *app) root() *cobra.Command {
	root := &cobra.Command{
		Use:           "ecc",
		Short:         "One local memory for every AI coding assistant on a project",
		Long:          "One local memory for every AI coding assistant on a project.\nStart with `ecc setup` in the project's folder.",
		Version:       ecc.Version,
		SilenceUsage:  true,
		SilenceErrors: true,

		PersistentPreRunE: a.fallBackOnPersonal,
	}
	root.PersistentFlags().StringVar(&a.dir, "project-dir", ".", "a folder in the project")
	root.SetFlagErrorFunc(func(c *cobra.Command, err error) error {
		return fmt.Errorf("%w (see %s --help)", err, c.CommandPath())
	})
	cobra.EnableCommandSorting = false
	for _, group := range commands {
		root.AddGroup(&cobra.Group{ID: group.title, Title: group.title})
		for _, build := range group.list {
			c := build(a)
			c.GroupID = group.title
			root.AddCommand(c)
			explainArgs(c)
		}
	}
	return root
}

// explainArgs adds the usage line to the error for a wrong number of arguments.
func explainArgs(c *cobra.Command) {
	if check := c.Args; check != nil {
		c.Args = func(c *cobra.Command, args []string) error {
			err := check(c, args)
			if err == nil {
				return nil
			}
			for fewer := 1; fewer < len(args); fewer++ {
				if check(c, args[:fewer]) == nil {
					return fmt.Errorf("%w (usage: %s; put quotes around a text that has spaces)", err, c.UseLine())
				}
			}
			return fmt.Errorf("%w (usage: %s)", err, c.UseLine())
		}
	}
	for _, child := range c.Commands() {
		explainArgs(child)
	}
}
