package store_test

import (
	"strings"
	"testing"

	"ecc/core/store"
	eccsql "ecc/sql"
)

func TestRowsAreReadByColumnName(t *testing.T) {
	type row struct{ FirstName, LastName string }
	var got row
	var unknown error
	db, _ := stored(t)
	store.Release(t, func(db *store.DB) (err error) { // A migration is the one way for a test to get a DB.
		_, _, unknown = store.One[row](db, "SELECT 'x' AS middle_name", nil)
		got, _, err = store.One[row](db, "SELECT 'last' AS last_name, 'first' AS first_name", nil)
		return err
	})
	if _, err := eccsql.Text(t.Context(), db, "SELECT ecc_status()"); err != nil {
		t.Fatal(err)
	}
	if want := (row{FirstName: "first", LastName: "last"}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if unknown == nil || !strings.Contains(unknown.Error(), "middle_name") {
		t.Errorf("a column without a field gave the error %v", unknown)
	}
}
