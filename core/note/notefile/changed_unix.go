//go:build unix

package notefile

import (
	"time"

	"golang.org/x/sys/unix"
)

// changeTime is the file's ctime, which a move or a copy that keeps times cannot set back.
func changeTime(path string) (time.Time, error) {
	var info unix.Stat_t
	err := unix.Lstat(path, &info)
	return time.Unix(info.Ctim.Unix()), err
}
