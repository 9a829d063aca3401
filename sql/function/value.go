package function

import (
	"fmt"
	"reflect"
	"strings"

	"ecc/core/store"
	"ecc/sql/bridge"
)

// asText reads a BLOB as text too, since that is what the shell's readfile() gives.
func asText(value any) string {
	switch v := value.(type) {
	case string:
		return v
	case []byte:
		return string(v)
	}
	return fmt.Sprint(value)
}

func scalarValue(result any) (any, error) {
	value, err := store.Encode(result)
	if text, isText := value.(string); isText && reflect.Indirect(reflect.ValueOf(result)).Kind() != reflect.String {
		return bridge.JSON(text), err
	}
	return value, err
}

// tableCells flattens a slice of structs into the named columns. Empty text, an empty list and a zero time are NULL.
func tableCells(rows any, columns []string) ([]any, error) {
	if rows == nil {
		return nil, nil
	}
	slice := reflect.ValueOf(rows)
	fields := map[string][]int{}
	for _, field := range reflect.VisibleFields(slice.Type().Elem()) {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		fields[name] = field.Index
	}
	cells := make([]any, 0, slice.Len()*len(columns))
	for i := range slice.Len() {
		for _, column := range columns {
			if fields[column] == nil {
				return nil, fmt.Errorf("%T has no field for the column %s", rows, column)
			}
			cell, err := tableCell(slice.Index(i).FieldByIndex(fields[column]).Interface())
			if err != nil {
				return nil, err
			}
			cells = append(cells, cell)
		}
	}
	return cells, nil
}

func tableCell(value any) (any, error) {
	if v := reflect.ValueOf(value); value == "" || value == store.Time(0) || v.Kind() == reflect.Slice && v.Len() == 0 {
		value = nil
	}
	if t, isTime := value.(store.Time); isTime {
		value = t.String()
	}
	return store.Encode(value)
}
