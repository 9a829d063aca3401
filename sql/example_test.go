package eccsql_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"

	eccsql "ecc/sql"
)

func ExampleOpen() {
	ctx := context.Background()
	db := eccsql.Open(":memory:", eccsql.DefaultWait)
	defer db.Close()

	options := eccsql.Options{"reason": "floats lost cents"}
	if _, err := db.ExecContext(ctx, "SELECT ecc_remember('decision', ?, ?)", "Store prices as integers", options.String()); err != nil {
		log.Print(err)
	}
	kind, err := eccsql.Text(ctx, db, "SELECT type FROM ecc_recall(?)", "how do we store prices?")
	fmt.Println(kind, err)
	// Output: decision <nil>
}

func ExampleOpenProject() {
	clone, _ := os.MkdirTemp("", "clone")
	defer os.RemoveAll(clone)
	_, err := eccsql.OpenProject(clone, eccsql.DefaultWait)
	fmt.Println(errors.Is(err, eccsql.ErrNotSetUp))

	// A clone of a project that uses ecc has its approved notes.
	notes := filepath.Join(clone, ".engram-cc", "memory")
	_ = os.MkdirAll(notes, 0o755)
	_ = os.WriteFile(filepath.Join(notes, "tags.md"), []byte("# Every tag is signed"), 0o644)
	db, err := eccsql.OpenProject(notes, eccsql.DefaultWait) // Any folder in the project will do.
	if err != nil {
		log.Print(err)
		return
	}
	defer db.Close()
	_, rows, err := eccsql.Rows(context.Background(), db, "SELECT status, summary FROM ecc_notes")
	fmt.Println(rows, err)
	// Output:
	// true
	// [[approved Every tag is signed]] <nil>
}

// One file can hold the memory of many users.
func Example_users() {
	ctx := context.Background()
	db := eccsql.Open(":memory:", eccsql.DefaultWait)
	defer db.Close()

	for user, text := range map[string]string{"u1": "My invoice is late", "u2": "Where is the invoice for March?"} {
		event := eccsql.Options{"kind": "prompt", "text": text, "user": user, "session": user + "/1"}
		if _, err := db.ExecContext(ctx, "SELECT ecc_capture(?)", event.String()); err != nil {
			log.Print(err)
		}
	}
	_, rows, err := eccsql.Rows(ctx, db, "SELECT text FROM ecc_recall('invoice', ?)", eccsql.Options{"user": "u1"}.String())
	fmt.Println(rows, err)
	// Output: [[My invoice is late]] <nil>
}
