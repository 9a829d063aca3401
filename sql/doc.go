// Package eccsql opens ecc for Go programs, which link the functions statically because two
// Go runtimes cannot share a process. Build with -tags sqlite_fts5.
//
// The API is [Open], [OpenProject], [DefaultWait], [ErrNotSetUp], [IsBusy], [Options], [Text], [Rows] and
// [Objects], and through them the SQL functions of docs/sql.md. Only the databases that it opens have
// those functions: the program's other SQLite connections stay as they are.
//
// All else that this package exports, and every other package of the module, serves ecc's own
// programs and may change in any release.
package eccsql
