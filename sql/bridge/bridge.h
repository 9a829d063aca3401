#pragma once

#include <stdint.h>
#include <stdlib.h>
#include <sqlite3.h>

// One SQL value in C memory. Results are copied into cells, so that SQLite
// reads a table's rows without entering Go again.
typedef struct {
  int type; // SQLITE_NULL, SQLITE_INTEGER, SQLITE_FLOAT, SQLITE_TEXT or SQLITE_BLOB
  int is_json;
  sqlite3_int64 integer;
  double real;
  void *bytes; // from malloc
  sqlite3_int64 size;
} ecc_cell;

// What a call gives back: cells, row after row, or an error. All from malloc.
typedef struct {
  ecc_cell *cells;
  int count;
  char *error;
  int code;
} ecc_result;

// ecc_register adds ecc's functions and sqlite-vec's to a connection.
int ecc_register(sqlite3 *db, char **error, const sqlite3_api_routines *api);

// ecc_guard_checkpoints keeps a connection's automatic checkpoints from corrupting a project's database.
void ecc_guard_checkpoints(sqlite3 *db);

int ecc_define_scalar(sqlite3 *db, const char *name, int function, int is_pure);
int ecc_define_table(sqlite3 *db, const char *name, int function, const char *declaration, int columns, int args);

// ecc_call runs a function in Go, unless this process is a fork.
ecc_result ecc_call(sqlite3 *db, int function, int as_table, int argc, sqlite3_value **argv);
void ecc_return(sqlite3_context *context, const ecc_cell *cell);
void ecc_free_result(ecc_result *result);

int ecc_bind(sqlite3_stmt *statement, int index, int type, const char *bytes, sqlite3_int64 size);
