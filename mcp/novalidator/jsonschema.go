// Package jsonschema keeps a JSON Schema validator out of the ecc program; go.mod puts it in that module's place.
//
// mcp-go imports the validator for two options that ecc leaves off, since tool.read and the SQL functions check
// every argument. But it compiles its metaschemas when a program starts, which would be a quarter of the time of
// `ecc recall`. This package has only the names that mcp-go needs to compile, and every call fails.
// Delete it once the validator starts lazily.
package jsonschema

import (
	"errors"
	"io"
)

var errLeftOut = errors.New("ecc is built without a JSON Schema validator (see mcp/novalidator)")

// A Compiler compiles nothing.
type Compiler struct{}

// A Schema accepts nothing.
type Schema struct{}

// A ValidationError is never returned.
type ValidationError struct {
	error
	Causes           []*ValidationError
	InstanceLocation []string
	ErrorKind        interface{ LocalizedString(printer any) string }
}

// NewCompiler returns a Compiler.
func NewCompiler() *Compiler { return &Compiler{} }

// AddResource fails.
func (*Compiler) AddResource(string, any) error { return errLeftOut }

// Compile fails.
func (*Compiler) Compile(string) (*Schema, error) { return nil, errLeftOut }

// Validate fails.
func (*Schema) Validate(any) error { return errLeftOut }

// UnmarshalJSON fails.
func UnmarshalJSON(io.Reader) (any, error) { return nil, errLeftOut }
