package project

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"

	"ecc/internal/text"
)

// maxFileBytes is far above any note or setting, and keeps a cloned repository from filling memory.
const maxFileBytes = 4 << 20

// Files returns the checkout's files. No name or symbolic link leads out of
// them, which matters because a cloned repository is not trusted. Close it.
func (c Checkout) Files() (*os.Root, error) { return os.OpenRoot(c.Dir) }

// ReadText returns the text of a file in the checkout.
func (c Checkout) ReadText(name string) (string, error) {
	file, err := os.OpenInRoot(c.Dir, name)
	if err != nil {
		return "", err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxFileBytes+1))
	if err == nil && len(data) > maxFileBytes {
		err = fmt.Errorf("%s is over the limit of %d bytes", name, maxFileBytes)
	}
	return text.Decode(data), err
}

// Replace writes a file in the checkout whole or not at all, making its folder.
// It does not wait for the disk, so it suits files that can be made again.
func (c Checkout) Replace(name string, data []byte, mode fs.FileMode) error {
	files, err := c.Files()
	if err != nil {
		return err
	}
	defer files.Close()
	if err := files.MkdirAll(path.Dir(name), 0o755); err != nil {
		return err
	}
	draft := name + "." + rand.Text() + ".tmp"
	if err = files.WriteFile(draft, data, mode); err == nil {
		err = files.Rename(draft, name)
	}
	if err != nil {
		_ = files.Remove(draft)
	}
	return err
}

// createOnce writes a file unless it is there.
func (c Checkout) createOnce(name, content string) error {
	if _, err := c.ReadText(name); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return c.Replace(name, []byte(content), 0o644)
}
