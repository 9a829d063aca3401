// This program links ecc's functions, since Go cannot load a library written in Go.
// Build it with `make build/example`, and run it in a project's folder with a question.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"

	eccsql "ecc/sql"
)

func main() {
	if err := run(context.Background(), strings.Join(os.Args[1:], " ")); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, question string) error {
	db, err := eccsql.OpenProject(".", eccsql.DefaultWait) // a *sql.DB
	if err != nil {
		return err
	}
	defer db.Close()

	if _, err := eccsql.Text(ctx, db, "SELECT ecc_remember('fact', ?)", "The billing service is written in Go"); err != nil {
		return err
	}
	_, rows, err := eccsql.Rows(ctx, db, "SELECT type, text FROM ecc_recall(?)", question)
	for _, row := range rows {
		fmt.Printf("%s: %s\n", row...)
	}
	return err
}
