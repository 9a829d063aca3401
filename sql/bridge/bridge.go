// Package bridge joins Go functions to SQLite's C interface. It keeps cgo out of core.
//
// It calls SQLite by its plain names. In a program those are go-sqlite3's; in the
// loadable library, ext defines them to forward to the host.
package bridge

// #cgo CFLAGS: -Wall
// #include "bridge.h"
import "C"

import (
	"errors"
	"fmt"
	"strings"
	"unsafe"

	_ "github.com/asg017/sqlite-vec-go-bindings/cgo" // ecc_register calls its sqlite3_vec_init.

	"ecc/core/store"
	"ecc/internal/refusal"
)

// Function is a SQL function: a scalar, a table, or both under one name.
// Values are those of store.Conn; a result may also be JSON.
type Function struct {
	Name string
	Args []string
	// Pure functions may be used in views and triggers. All others are direct-only.
	Pure    bool
	Scalar  func(conn store.Conn, args []any) (any, error)
	Columns []string
	// Table returns the cells of all rows, row after row.
	Table func(conn store.Conn, args []any) ([]any, error)
}

// JSON is text that SQLite's JSON functions take as JSON.
type JSON string

var functions []Function

// Serve sets the functions that each connection gets. Call it once, before the first.
func Serve(all []Function) { functions = all }

//export eccDefine
func eccDefine(db *C.sqlite3) C.int {
	for i, f := range functions {
		if code := define(db, C.int(i), f); code != C.SQLITE_OK {
			return code
		}
	}
	return C.SQLITE_OK
}

func define(db *C.sqlite3, index C.int, f Function) C.int {
	name := C.CString(f.Name)
	defer C.free(unsafe.Pointer(name))
	if f.Scalar != nil {
		if code := C.ecc_define_scalar(db, name, index, truth(f.Pure)); code != C.SQLITE_OK {
			return code
		}
	}
	if f.Table == nil {
		return C.SQLITE_OK
	}
	columns := `"` + strings.Join(f.Columns, `", "`) + `"`
	for _, arg := range f.Args {
		columns += ", arg_" + arg + " HIDDEN"
	}
	declaration := C.CString("CREATE TABLE x(" + columns + ")")
	defer C.free(unsafe.Pointer(declaration))
	return C.ecc_define_table(db, name, index, declaration, C.int(len(f.Columns)), C.int(len(f.Args)))
}

//export eccCall
func eccCall(db *C.sqlite3, index, asTable, argc C.int, argv **C.sqlite3_value, result *C.ecc_result) {
	f := functions[index]
	err := call(db, f, asTable != 0, unsafe.Slice(argv, argc), result)
	if err == nil {
		return
	}
	result.code = C.int(resultCode(err))
	result.error = C.CString(f.Name + ": " + err.Error())
}

func resultCode(err error) int {
	cause, isSQLites := errors.AsType[*store.Error](err)
	switch {
	case refusal.Of(err) != 0:
		return int(refusal.Of(err))
	case isSQLites:
		return cause.Code
	}
	return store.CodeError
}

func call(db *C.sqlite3, f Function, asTable bool, argv []*C.sqlite3_value, result *C.ecc_result) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error, please report it: %v", cause)
		}
	}()
	c := &conn{db: db}
	defer c.close()
	args := make([]any, len(argv))
	for i, value := range argv {
		args[i] = fromValue(value)
	}
	cells := []any{nil}
	if asTable {
		cells, err = f.Table(c, args)
	} else {
		cells[0], err = f.Scalar(c, args)
	}
	if err != nil {
		return err
	}
	return fill(result, cells)
}

func truth(b bool) C.int {
	if b {
		return 1
	}
	return 0
}
