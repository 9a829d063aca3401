package cli

import (
	"errors"
	"fmt"
	"io"
	neturl "net/url"
	"os"
	"path/filepath"

	"filippo.io/age"
	"github.com/spf13/cobra"

	"ecc/cli/remote"
	"ecc/internal/config"
	"ecc/internal/shell"
	"ecc/internal/text"
)

func remoteCommand(*app) *cobra.Command {
	c := &cobra.Command{
		Use:   "remote",
		Short: "Name the Git remote through which your machines share history",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			url := config.Load(nil).Remote
			if url == "" {
				return remote.ErrNotSet
			}
			say("%s", remote.Shown(url))
			return nil
		},
	}
	c.AddCommand(&cobra.Command{
		Use:   "set URL",
		Short: "Use a Git repository of your own for the history of all your projects",
		Long: "Use a Git repository of your own for the history of all your projects, and make a key if you have none.\n" +
			"Nothing is sent until ecc push. An empty URL turns it off again.",
		Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error { return setRemote(args[0]) },
	}, &cobra.Command{
		Use:   "key [KEY]",
		Short: "Print the key that encrypts your history, or take it from another machine",
		Long: "Print the key that encrypts your history, making one if you have none. Given another machine's key, save that.\n" +
			"The key - is read from standard input, and so stays out of your shell's history.",
		Args: cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			if err := shell.RequirePerson("see or change the key", "ecc remote key"); err != nil {
				return err
			}
			if len(args) == 1 {
				return takeKey(args[0])
			}
			key, _, err := ensureKey()
			if err == nil {
				say("%s", key)
			}
			return err
		},
	})
	return c
}

func setRemote(url string) error {
	if err := shell.RequirePerson("choose where history is sent", "ecc remote set URL"); err != nil {
		return err
	}
	if info, err := os.Stat(url); err == nil && info.IsDir() {
		url, _ = filepath.Abs(url) // It fails only without a current folder, and CheckURL then refuses "".
	} else if url == "" {
		return saveRemote("")
	}
	if err := remote.CheckURL(url); err != nil {
		return err
	}
	if hasPassword(url) {
		return errors.New("the URL holds a password, which would be saved as plain text (leave it to Git's credential helper, or set ECC_REMOTE)")
	}
	_, isNew, err := ensureKey()
	if err == nil {
		err = saveRemote(url)
	}
	if err == nil && isNew {
		say("Made a key in %s. Keep a copy: without it nobody can read the history.", remote.KeyFile())
		say("All your machines need the same one: ecc remote key prints it, and ecc remote key - takes it.")
	}
	return err
}

func hasPassword(address string) bool {
	parsed, err := neturl.Parse(address)
	if err != nil {
		return false // It is like host:path, which has no place for one.
	}
	_, has := parsed.User.Password()
	return has
}

func saveRemote(url string) error {
	setting, ok := userSetting("remote.url", url)
	if !ok {
		return errors.New("there is no home folder to save it in (set ECC_REMOTE instead)")
	}
	if os.Getenv("ECC_REMOTE") != "" {
		warn("ECC_REMOTE is set, and wins over the file")
	}
	return setting.save()
}

func ensureKey() (key *age.X25519Identity, isNew bool, err error) {
	if key, err = remote.LoadKey(); !errors.Is(err, remote.ErrNoKey) {
		return key, false, err
	}
	if key, err = age.GenerateX25519Identity(); err == nil {
		_, err = remote.SaveKey(key)
	}
	return key, true, err
}

func takeKey(given string) error {
	if given == "-" {
		if onTerminal() {
			fmt.Fprintln(os.Stderr, "Paste the key, then press Enter and Ctrl-D.")
		}
		data, err := io.ReadAll(os.Stdin)
		if err != nil {
			return err
		}
		given = text.Decode(data)
	}
	key, err := remote.ParseKey("that", given)
	if err != nil {
		return err
	}
	former, err := remote.SaveKey(key)
	if err != nil {
		return err
	}
	say("Saved the key in %s.", remote.KeyFile())
	if former != "" {
		say("The one that was there is now %s.", former)
	}
	if os.Getenv(remote.KeyVariable) != "" {
		warn("%s is set, and wins over the file", remote.KeyVariable)
	}
	return nil
}
