package transcript

import (
	"io"
	"strings"

	"github.com/klauspost/compress/zstd"
)

// maxWindowBytes bounds memory, at the most that the zstd program accepts unasked.
const maxWindowBytes = 128 << 20

// isCompressed reports whether a file is named as a rollout that Codex has compressed.
func isCompressed(path string) bool { return strings.HasSuffix(path, ".jsonl.zst") }

func decompressed(r io.Reader) (io.ReadCloser, error) {
	decoder, err := zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxWindowBytes))
	if err != nil {
		return nil, err
	}
	return decoder.IOReadCloser(), nil
}
