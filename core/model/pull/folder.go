package pull

import (
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"

	"ecc/core/model/catalog"
)

// inFolder finds f in a folder: a copy of the model's repository, another
// machine's models directory, or just the files.
func inFolder(folder string, m catalog.Model, f catalog.File) (source, error) {
	for _, name := range []string{filepath.Join(folder, f.Remote), m.Path(folder, f), filepath.Join(folder, path.Base(f.Remote))} {
		info, err := os.Stat(name)
		if err != nil {
			continue
		}
		size := f.Size
		if size == 0 {
			// No checksum is known for this file, but the usual wrong ones are not GGUF.
			if err := catalog.CheckGGUF(name); err != nil {
				return source{}, err
			}
			size = info.Size()
		}
		open := func(int64) (io.ReadCloser, int64, error) {
			file, err := os.Open(name)
			return file, 0, err
		}
		return source{name: name, size: size, sha256: f.SHA256, open: open}, nil
	}
	return source{}, fmt.Errorf("%s has no %s (it is in the Hugging Face repository %s)", folder, f.Remote, m.Repository)
}
