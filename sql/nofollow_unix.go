//go:build unix

package eccsql

import "syscall"

const noFollow = syscall.O_NOFOLLOW
