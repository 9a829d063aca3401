package bridge

// #include "bridge.h"
import "C"

import (
	"errors"
	"unsafe"
)

// Register gives the functions to one of this program's connections, a sqlite3 pointer.
func Register(db unsafe.Pointer) error {
	var message *C.char
	if C.ecc_register((*C.sqlite3)(db), &message, nil) == C.SQLITE_OK {
		return nil
	}
	defer C.sqlite3_free(unsafe.Pointer(message))
	return errors.New(C.GoString(message))
}

// IsComplete reports whether sql ends with a finished statement.
func IsComplete(sql string) bool {
	text := C.CString(sql)
	defer C.free(unsafe.Pointer(text))
	return C.sqlite3_complete(text) != 0
}
