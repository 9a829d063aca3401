package store

import (
	"encoding/json"
	"fmt"
	"reflect"

	"ecc/internal/text"
)

// Encode turns a Go value into one of SQLite's five, as Args describes.
func Encode(value any) (any, error) {
	switch value.(type) {
	case nil, int64, float64, string, []byte:
		return value, nil
	}
	switch v := reflect.ValueOf(value); {
	case v.Kind() == reflect.Pointer && v.IsNil():
		return Encode(nil)
	case v.Kind() == reflect.Pointer:
		return Encode(v.Elem().Interface())
	case v.CanInt():
		return v.Int(), nil
	case v.CanFloat():
		return v.Float(), nil
	case v.Kind() == reflect.String:
		return v.String(), nil
	case v.Kind() == reflect.Bool && v.Bool():
		return int64(1), nil
	case v.Kind() == reflect.Bool:
		return int64(0), nil
	case v.Kind() == reflect.Slice && v.Len() == 0:
		return "[]", nil
	}
	return text.JSON(value)
}

func decode(column any, into reflect.Value) error {
	if column == nil {
		return nil
	}
	if into.Kind() == reflect.Pointer {
		into.Set(reflect.New(into.Type().Elem()))
		into = into.Elem()
	}
	from := reflect.ValueOf(column)
	switch {
	case from.Type().AssignableTo(into.Type()):
		into.Set(from)
	case from.Kind() == into.Kind(), isNumber(from) && isNumber(into):
		into.Set(from.Convert(into.Type()))
	case from.CanInt() && into.Kind() == reflect.Bool:
		into.SetBool(from.Int() != 0)
	case column == "[]" && into.Kind() == reflect.Slice: // Most stored lists are empty.
		into.Set(reflect.MakeSlice(into.Type(), 0, 0))
	case from.Kind() == reflect.String:
		return json.Unmarshal([]byte(from.String()), into.Addr().Interface())
	default:
		return fmt.Errorf("cannot read %T as %s", column, into.Type())
	}
	return nil
}

func isNumber(v reflect.Value) bool { return v.CanInt() || v.CanFloat() }
