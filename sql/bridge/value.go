package bridge

// #include "bridge.h"
import "C"

import (
	"errors"
	"fmt"
	"unsafe"
)

// fromValue copies a SQL value into Go. A missing argument is nil, like NULL.
func fromValue(v *C.sqlite3_value) any {
	if v == nil {
		return nil
	}
	switch C.sqlite3_value_type(v) {
	case C.SQLITE_INTEGER:
		return int64(C.sqlite3_value_int64(v))
	case C.SQLITE_FLOAT:
		return float64(C.sqlite3_value_double(v))
	case C.SQLITE_TEXT:
		text := (*C.char)(unsafe.Pointer(C.sqlite3_value_text(v)))
		return C.GoStringN(text, C.sqlite3_value_bytes(v))
	case C.SQLITE_BLOB:
		blob := C.sqlite3_value_blob(v)
		return C.GoBytes(blob, C.sqlite3_value_bytes(v))
	default:
		return nil
	}
}

// fill copies values into C memory, which ecc_free_result releases.
func fill(result *C.ecc_result, values []any) error {
	result.cells = (*C.ecc_cell)(C.calloc(C.size_t(len(values)+1), C.sizeof_ecc_cell))
	if result.cells == nil {
		return errors.New("out of memory")
	}
	result.count = C.int(len(values))
	cells := unsafe.Slice(result.cells, len(values))
	for i, value := range values {
		switch v := value.(type) {
		case nil:
			cells[i]._type = C.SQLITE_NULL
		case int64:
			cells[i]._type, cells[i].integer = C.SQLITE_INTEGER, C.sqlite3_int64(v)
		case float64:
			cells[i]._type, cells[i].real = C.SQLITE_FLOAT, C.double(v)
		case string:
			setBytes(&cells[i], C.SQLITE_TEXT, v)
		case JSON:
			setBytes(&cells[i], C.SQLITE_TEXT, string(v))
			cells[i].is_json = 1
		case []byte:
			setBytes(&cells[i], C.SQLITE_BLOB, string(v))
		default:
			return fmt.Errorf("cannot return %T", value)
		}
	}
	return nil
}

func setBytes(cell *C.ecc_cell, kind C.int, bytes string) {
	cell._type, cell.bytes, cell.size = kind, unsafe.Pointer(C.CString(bytes)), C.sqlite3_int64(len(bytes))
}

func bind(statement *C.sqlite3_stmt, index C.int, value any) C.int {
	switch v := value.(type) {
	case nil:
		return C.sqlite3_bind_null(statement, index)
	case int64:
		return C.sqlite3_bind_int64(statement, index, C.sqlite3_int64(v))
	case float64:
		return C.sqlite3_bind_double(statement, index, C.double(v))
	case string:
		return C.ecc_bind(statement, index, C.SQLITE_TEXT, (*C.char)(unsafe.Pointer(unsafe.StringData(v))), C.sqlite3_int64(len(v)))
	case []byte:
		return C.ecc_bind(statement, index, C.SQLITE_BLOB, (*C.char)(unsafe.Pointer(unsafe.SliceData(v))), C.sqlite3_int64(len(v)))
	default:
		return C.SQLITE_MISMATCH
	}
}
