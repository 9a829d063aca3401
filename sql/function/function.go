// Package function is the SQL surface: the table of functions in table.go, and
// for each a few lines that read its arguments and call core.
package function

import (
	"fmt"
	"strings"
	"time"

	"ecc/core/store"
	"ecc/core/store/option"
	"ecc/sql/bridge"
)

// maxArgumentBytes leaves room for a batch with several 10 MB tool outputs, which are then clipped.
const maxArgumentBytes = 64 << 20

type function struct {
	name string
	// args names the arguments; a trailing ? marks one that may be left out.
	args []string
	// scalar returns nil, a number, a string or []byte as that SQL value, and anything else as JSON.
	scalar func(*call) (any, error)
	// table returns a slice of structs. Each column is the field with that JSON name.
	table   func(*call) (any, error)
	columns []string
	pure    bool
}

// All returns the functions in the form that the bridge serves.
func All() []bridge.Function {
	all := make([]bridge.Function, len(functions))
	for i, f := range functions {
		all[i] = bridge.Function{Name: f.name, Args: f.argNames(), Pure: f.pure, Columns: f.columns}
		if f.scalar != nil {
			all[i].Scalar = func(conn store.Conn, args []any) (any, error) {
				result, err := f.run(f.scalar, conn, args)
				if err != nil {
					return nil, err
				}
				return scalarValue(result)
			}
		}
		if f.table != nil {
			all[i].Table = func(conn store.Conn, args []any) ([]any, error) {
				rows, err := f.run(f.table, conn, args)
				if err != nil {
					return nil, err
				}
				return tableCells(rows, f.columns)
			}
		}
	}
	return all
}

func (f function) argNames() []string {
	names := make([]string, len(f.args))
	for i, arg := range f.args {
		names[i] = strings.TrimSuffix(arg, "?")
	}
	return names
}

func (f function) run(body func(*call) (any, error), conn store.Conn, values []any) (any, error) {
	usage := func() string { return fmt.Sprintf("(call it as %s(%s))", f.name, strings.Join(f.args, ", ")) }
	if len(values) > len(f.args) {
		return nil, fmt.Errorf("too many arguments %s", usage())
	}
	c := &call{db: store.New(conn, store.At(time.Now())), args: map[string]string{}, count: len(values)}
	for i, name := range f.argNames() {
		if i >= len(values) || values[i] == nil {
			if name == f.args[i] {
				return nil, fmt.Errorf("the argument %s is missing or NULL %s", name, usage())
			}
			continue
		}
		value := asText(values[i])
		if len(value) > maxArgumentBytes {
			return nil, fmt.Errorf("the argument %s has %d bytes, over the limit of %d (send it in parts)", name, len(value), maxArgumentBytes)
		}
		c.args[name] = strings.ToValidUTF8(value, "\uFFFD")
	}
	return body(c)
}

// A call is one use of a function.
type call struct {
	db    *store.DB
	args  map[string]string
	count int // arguments given, NULLs included
}

// text returns an argument as text; one left out or NULL is "".
func (c *call) text(name string) string { return c.args[name] }

// options fills the struct that into points to from the options argument.
func (c *call) options(into any) error { return option.Decode("option", c.text("options"), into) }
