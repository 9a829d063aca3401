//go:build models

package models

import (
	"testing"

	"ecc/internal/project"
	eccsql "ecc/sql"
	"ecc/tests/manual"
)

func TestDocExamplesThatNeedAModel(t *testing.T) {
	t.Setenv("ECC_MODELS_DIR", built(t, "models"))
	dir := t.TempDir()
	db, err := eccsql.Create(&project.Project{Root: dir})
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	manual.Run(t, built(t, "ecc"), dir, "../../docs/sql.md", "sql model")
}
