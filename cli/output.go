package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"ecc/internal/shell"
	"ecc/internal/text"
)

// withJSON gives a command that prints data its --json flag.
func (a *app) withJSON(c *cobra.Command) *cobra.Command {
	c.Flags().BoolVar(&a.json, "json", false, "print JSON")
	return c
}

// show runs a query that selects one JSON value. With --json it prints that;
// otherwise it passes the decoded value to human.
func show[T any](a *app, human func(T), query string, args ...any) error {
	result, err := a.text(query, args...)
	if err != nil {
		return err
	}
	if result == "" {
		result = "null"
	}
	if a.json {
		return printJSON(json.RawMessage(result))
	}
	var value T
	if err := json.Unmarshal([]byte(result), &value); err != nil {
		return err
	}
	human(value)
	return nil
}

func printJSON(value any) error {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return err
	}
	_, err := fmt.Print(text.Printable(out.String()))
	return err
}

// say prints a line. Stored text cannot put control sequences on the terminal through it.
func say(format string, args ...any) { fmt.Println(text.Printable(fmt.Sprintf(format, args...))) }

// warn prints a line that is no part of the result.
func warn(format string, args ...any) {
	fmt.Fprintln(os.Stderr, "ecc:", text.Printable(fmt.Sprintf(format, args...)))
}

// printTable prints rows in aligned columns.
func printTable(rows [][]string) {
	var out strings.Builder
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		fmt.Fprintln(table, text.Printable(strings.Join(row, "\t")))
	}
	table.Flush()
	for line := range strings.Lines(out.String()) {
		fmt.Println(strings.TrimRight(line, " \n"))
	}
}

// onTerminal reports whether a person can be asked. Off a terminal nothing prompts.
func onTerminal() bool {
	return term.IsTerminal(int(os.Stdin.Fd())) && term.IsTerminal(int(os.Stdout.Fd()))
}

// reader is the reader option: under approval: strict, only a person at a terminal sees unapproved notes.
func reader() string {
	if term.IsTerminal(int(os.Stdin.Fd())) && shell.Assistant() == "" {
		return "person"
	}
	return "assistant"
}

// forPerson returns a hint that names a person's command. Where an assistant may be reading, it says whose turn it is.
func forPerson(hint string) string {
	if reader() == "person" {
		return hint
	}
	return "for the user to approve or reject"
}

// joined joins the parts that are not empty.
func joined(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}

// count returns "1 note" or "2 notes".
func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// minute returns a time as the commands print it.
func minute(t time.Time) string { return t.Local().Format("2006-01-02 15:04") }
