package bridge

// #include "bridge.h"
import "C"

import "unsafe"

// Auto gives the functions to every connection that this program opens from now on.
func Auto() { C.sqlite3_auto_extension((*[0]byte)(C.ecc_register)) }

// IsComplete reports whether sql ends with a finished statement.
func IsComplete(sql string) bool {
	text := C.CString(sql)
	defer C.free(unsafe.Pointer(text))
	return C.sqlite3_complete(text) != 0
}
