package bridge

// #include "bridge.h"
import "C"

import (
	"unsafe"

	"ecc/core/store"
)

// conn is the calling connection, for the length of one call. It keeps prepared
// statements only that long, since one left over would stop the host's sqlite3_close.
type conn struct {
	db   *C.sqlite3
	idle map[string]*statement
}

type statement struct {
	handle *C.sqlite3_stmt
	params []string
	names  []string // of the columns, once there has been a row
}

func (c *conn) Query(sql string, value func(string) (any, error), row func([]string, []any) error) error {
	s, err := c.take(sql)
	if err != nil {
		return err
	}
	defer c.release(sql, s)
	for i, name := range s.params {
		v, err := value(name)
		if err != nil {
			return err
		}
		if code := bind(s.handle, C.int(i+1), v); code != C.SQLITE_OK {
			return c.lastError()
		}
	}
	var columns []any
	for {
		switch C.sqlite3_step(s.handle) {
		case C.SQLITE_DONE:
			return nil
		case C.SQLITE_ROW:
			if columns == nil {
				columns = make([]any, len(s.columnNames()))
			}
			for i := range columns {
				// The caller holds the connection's mutex, which makes this value safe to read.
				columns[i] = fromValue(C.sqlite3_column_value(s.handle, C.int(i)))
			}
			if err := row(s.names, columns); err != nil {
				return err
			}
		default:
			return c.lastError()
		}
	}
}

// columnNames is called after a step, since SQLite prepares a statement again if the schema has changed.
func (s *statement) columnNames() []string {
	if count := int(C.sqlite3_column_count(s.handle)); count != len(s.names) {
		s.names = make([]string, count)
		for i := range s.names {
			s.names[i] = C.GoString(C.sqlite3_column_name(s.handle, C.int(i)))
		}
	}
	return s.names
}

// take removes a statement from the idle ones, so that a query may run inside itself.
func (c *conn) take(sql string) (*statement, error) {
	if s, ok := c.idle[sql]; ok {
		delete(c.idle, sql)
		return s, nil
	}
	text := C.CString(sql)
	defer C.free(unsafe.Pointer(text))
	var handle *C.sqlite3_stmt
	if C.sqlite3_prepare_v2(c.db, text, -1, &handle, nil) != C.SQLITE_OK {
		return nil, c.lastError()
	}
	s := &statement{handle: handle, params: make([]string, C.sqlite3_bind_parameter_count(handle))}
	for i := range s.params {
		s.params[i] = C.GoString(C.sqlite3_bind_parameter_name(handle, C.int(i+1)))[1:]
	}
	return s, nil
}

func (c *conn) release(sql string, s *statement) {
	C.sqlite3_reset(s.handle)
	if other, ok := c.idle[sql]; ok {
		C.sqlite3_finalize(other.handle)
	}
	if c.idle == nil {
		c.idle = map[string]*statement{}
	}
	c.idle[sql] = s
}

func (c *conn) close() {
	for _, s := range c.idle {
		C.sqlite3_finalize(s.handle)
	}
}

func (c *conn) Script(sql string) error {
	text := C.CString(sql)
	defer C.free(unsafe.Pointer(text))
	if C.sqlite3_exec(c.db, text, nil, nil, nil) != C.SQLITE_OK {
		return c.lastError()
	}
	return nil
}

func (c *conn) Apart(sql string) error {
	const waitMillis = 5000
	// A snapshot held here would block the other connection's checkpoint, and be too old to write from afterwards.
	if C.sqlite3_txn_state(c.db, nil) != C.SQLITE_TXN_NONE {
		return &store.Error{Code: store.CodeLocked, Message: "the calling statement is still reading the database"}
	}
	path := C.CString(c.Filename())
	defer C.free(unsafe.Pointer(path))
	var handle *C.sqlite3
	code := C.sqlite3_open_v2(path, &handle, C.SQLITE_OPEN_READWRITE, nil)
	defer C.sqlite3_close(handle)
	other := &conn{db: handle}
	if code != C.SQLITE_OK {
		return other.lastError()
	}
	C.ecc_guard_checkpoints(handle)
	C.sqlite3_busy_timeout(handle, waitMillis)
	return other.Script(sql)
}

func (c *conn) InTransaction() bool { return C.sqlite3_get_autocommit(c.db) == 0 }

func (c *conn) InWritingStatement() bool {
	for s := C.sqlite3_next_stmt(c.db, nil); s != nil; s = C.sqlite3_next_stmt(c.db, s) {
		if C.sqlite3_stmt_busy(s) != 0 && C.sqlite3_stmt_readonly(s) == 0 {
			return true
		}
	}
	return false
}

func (c *conn) Filename() string {
	main := C.CString("main")
	defer C.free(unsafe.Pointer(main))
	return C.GoString((*C.char)(C.sqlite3_db_filename(c.db, main)))
}

func (c *conn) lastError() error {
	return &store.Error{Code: int(C.sqlite3_extended_errcode(c.db)), Message: C.GoString(C.sqlite3_errmsg(c.db))}
}
