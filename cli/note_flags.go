package cli

import (
	"cmp"

	"github.com/spf13/cobra"

	"ecc/internal/shell"
	eccsql "ecc/sql"
)

// reading returns the options of a function that reads notes.
func (a *app) reading() eccsql.Options {
	return eccsql.Options{"root": a.checkout(), "reader": reader()}
}

// changeFlags adds the flags that every change to a note takes, and returns a way to read them.
func (a *app) changeFlags(c *cobra.Command) func() eccsql.Options {
	assistant := c.Flags().String("assistant", "", "the assistant that makes the change")
	session := c.Flags().String("session", "", "the session it is made in")
	revision := c.Flags().Int("if-revision", 0, "refuse unless the note is still at this revision")
	a.withJSON(c)
	return func() eccsql.Options {
		options := eccsql.Options{"root": a.checkout(), "assistant": cmp.Or(*assistant, shell.Assistant()), "session": *session}
		if c.Flags().Changed("if-revision") {
			options["if_revision"] = *revision
		}
		return options
	}
}

// editFlags adds the flags that set a note's fields, and returns a way to read those that were given.
// An empty value is kept, since it clears the field.
func editFlags(c *cobra.Command) func() map[string]any {
	texts := map[string]*string{}
	for _, name := range []string{"type", "summary", "detail", "reason"} {
		texts[name] = c.Flags().String(name, "", "the new "+name)
	}
	lists := map[string]*[]string{
		"tag": c.Flags().StringSlice("tag", nil, "the new tags"),
		"ref": c.Flags().StringSlice("ref", nil, "the new files it is about"),
	}
	return func() map[string]any {
		edits := map[string]any{}
		for name, value := range texts {
			if c.Flags().Changed(name) {
				edits[name] = *value
			}
		}
		for name, values := range lists {
			if c.Flags().Changed(name) {
				edits[name+"s"] = append([]string{}, *values...)
			}
		}
		return edits
	}
}
