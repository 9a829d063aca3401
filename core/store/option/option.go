// Package option reads the JSON arguments of SQL functions, with errors that
// name the key and the fix.
package option

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"

	"ecc/internal/text"
)

// maxItems is the most values that one argument may hold, at any depth. A few
// bytes of JSON can stand for a large struct, so bytes alone do not bound memory.
const maxItems = 1_000_000

// Decode fills the struct, or slice of structs, that into points to. Empty
// source leaves it as it is. An unknown key is an error. The noun says what a
// key is called in messages: "option" or "field".
func Decode(noun, source string, into any) error {
	if strings.TrimSpace(source) == "" {
		return nil
	}
	if len(source) > 2*maxItems && countItems(source) > maxItems {
		return fmt.Errorf("the JSON is over the limit of %d values (send it in parts)", maxItems)
	}
	decoder := json.NewDecoder(strings.NewReader(source))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(into); err != nil {
		return explain(noun, err, reflect.TypeOf(into))
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return fmt.Errorf("the %ss have text after the end of their JSON", noun)
	}
	return nil
}

// countItems counts the commas outside strings.
func countItems(source string) (items int) {
	inString := false
	for i := 0; i < len(source); i++ {
		switch c := source[i]; {
		case c == '\\':
			i++
		case c == '"':
			inString = !inString
		case c == ',' && !inString:
			items++
		}
	}
	return items
}

func explain(noun string, err error, target reflect.Type) error {
	if key, ok := strings.CutPrefix(err.Error(), "json: unknown field "); ok {
		return text.Unknown(noun, strings.Trim(key, `"`), keys(target))
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if mismatch.Field == "" {
			return fmt.Errorf("the %ss must be a JSON object, not a JSON %s", noun, mismatch.Value)
		}
		key := mismatch.Field[strings.LastIndex(mismatch.Field, ".")+1:]
		return fmt.Errorf("the %s %q must be %s, not a JSON %s", noun, key, describe(mismatch.Type), mismatch.Value)
	}
	if _, ok := errors.AsType[*json.SyntaxError](err); ok || errors.Is(err, io.ErrUnexpectedEOF) {
		return fmt.Errorf("the %ss are not valid JSON: %w (json_object() builds it safely)", noun, err)
	}
	return err
}

func keys(t reflect.Type) []string {
	for t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice {
		t = t.Elem()
	}
	var names []string
	for _, field := range reflect.VisibleFields(t) {
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" && name != "-" {
			names = append(names, name)
		}
	}
	return names
}

func describe(t reflect.Type) string {
	if _, isText := reflect.New(t).Interface().(interface{ UnmarshalText([]byte) error }); isText {
		return "text"
	}
	switch t.Kind() {
	case reflect.String:
		return "text"
	case reflect.Bool:
		return "true or false"
	case reflect.Slice:
		return "a list"
	case reflect.Struct, reflect.Map:
		return "an object"
	case reflect.Float64:
		return "a number"
	default:
		return "a whole number"
	}
}
