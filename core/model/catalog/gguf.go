package catalog

import (
	"fmt"
	"io"
	"os"
)

// CheckGGUF reports whether the file at path begins as a GGUF model does.
func CheckGGUF(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	var magic [4]byte
	if _, err := io.ReadFull(file, magic[:]); err != nil || string(magic[:]) != "GGUF" {
		return fmt.Errorf("%s is not a GGUF model (a Git LFS pointer or a saved web page is not the model itself)", path)
	}
	return nil
}
