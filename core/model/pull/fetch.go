package pull

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
)

// chunkBytes is how much is copied between two reports of progress.
const chunkBytes = 256 << 10

// fetch completes the file at path from a source and checks it. A file that is
// merely short stays, to be resumed; a wrong one is removed.
func fetch(ctx context.Context, from source, path string, report func(done int64)) error {
	var have int64
	if info, err := os.Stat(path); err == nil && from.sha256 != "" {
		have = info.Size()
	}
	if have < from.size {
		if err := extend(ctx, from, path, have, report); err != nil {
			return err
		}
	}
	wrong := verify(path, from.size, from.sha256)
	if wrong == nil {
		return nil
	}
	if err := os.Remove(path); err != nil {
		return err
	}
	if have > 0 { // What was kept may have been part of another file.
		return fetch(ctx, from, path, report)
	}
	return fmt.Errorf("%s is not the expected file, and was not installed: %w", from.name, wrong)
}

func extend(ctx context.Context, from source, path string, have int64, report func(done int64)) error {
	body, done, err := from.open(have)
	if err != nil {
		return err
	}
	defer body.Close()
	flags := os.O_WRONLY | os.O_CREATE | os.O_APPEND
	if done == 0 {
		flags |= os.O_TRUNC
	}
	file, err := os.OpenFile(path, flags, 0o644)
	if err != nil {
		return err
	}
	// One byte too many is enough for verify to refuse a source that never ends.
	rest := io.LimitReader(body, from.size-done+1)
	for err == nil {
		var n int64
		n, err = io.CopyN(file, rest, chunkBytes)
		done += n
		report(min(done, from.size))
		if ctx.Err() != nil {
			err = ctx.Err()
		}
	}
	if !errors.Is(err, io.EOF) {
		return errors.Join(fmt.Errorf("%s stopped after %d of %d bytes (pull again to resume): %w", from.name, done, from.size, err), file.Close())
	}
	return errors.Join(file.Sync(), file.Close())
}

// verify checks a file's size and, unless want is empty, its SHA-256.
func verify(path string, size int64, want string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	sum := sha256.New()
	n, err := io.Copy(sum, file)
	switch got := hex.EncodeToString(sum.Sum(nil)); {
	case err != nil:
		return err
	case n != size:
		return fmt.Errorf("its size is not %d bytes", size)
	case want != "" && got != want:
		return fmt.Errorf("its SHA-256 is %s, not %s", got, want)
	}
	return nil
}
