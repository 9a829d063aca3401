// Registration, the fork guard and scalar functions. Every way into Go is in this file.

#include <string.h>
#include <unistd.h>

#include "_cgo_export.h"

int sqlite3_vec_init(sqlite3 *db, char **error, const sqlite3_api_routines *api);

static const char forked[] =
    "ecc cannot run in a forked process, because Go's threads do not survive fork "
    "(start the child with spawn or exec, or load ecc only after forking)";

static int first_pid;

__attribute__((constructor)) static void remember_pid(void) { first_pid = getpid(); }

// In a fork, Go would hang as soon as it needed another thread.
static int is_fork(void) { return getpid() != first_pid; }

int ecc_register(sqlite3 *db, char **error, const sqlite3_api_routines *api) {
  if (is_fork()) {
    *error = sqlite3_mprintf("%s", forked);
    return SQLITE_ERROR;
  }
  ecc_guard_checkpoints(db);
  int code = sqlite3_vec_init(db, error, api);
  if (code == SQLITE_OK && (code = eccDefine(db)) != SQLITE_OK) {
    *error = sqlite3_mprintf("ecc cannot define its functions: %s", sqlite3_errmsg(db));
  }
  return code;
}

ecc_result ecc_call(sqlite3 *db, int function, int as_table, int argc, sqlite3_value **argv) {
  ecc_result result = {0};
  if (is_fork()) {
    result.error = strdup(forked);
    result.code = SQLITE_ERROR;
    return result;
  }
  // ecc's own inserts must not change what the caller's last insert was.
  sqlite3_int64 rowid = sqlite3_last_insert_rowid(db);
  eccCall(db, function, as_table, argc, argv, &result);
  sqlite3_set_last_insert_rowid(db, rowid);
  return result;
}

void ecc_return(sqlite3_context *context, const ecc_cell *cell) {
  switch (cell->type) {
  case SQLITE_INTEGER:
    sqlite3_result_int64(context, cell->integer);
    break;
  case SQLITE_FLOAT:
    sqlite3_result_double(context, cell->real);
    break;
  case SQLITE_TEXT:
    sqlite3_result_text64(context, cell->bytes, cell->size, SQLITE_TRANSIENT, SQLITE_UTF8);
    break;
  case SQLITE_BLOB:
    sqlite3_result_blob64(context, cell->bytes, cell->size, SQLITE_TRANSIENT);
    break;
  default:
    sqlite3_result_null(context);
  }
}

void ecc_free_result(ecc_result *result) {
  for (int i = 0; i < result->count; i++) free(result->cells[i].bytes);
  free(result->cells);
  free(result->error);
  *result = (ecc_result){0};
}

static void scalar(sqlite3_context *context, int argc, sqlite3_value **argv) {
  int function = (intptr_t)sqlite3_user_data(context);
  ecc_result result = ecc_call(sqlite3_context_db_handle(context), function, 0, argc, argv);
  if (result.code != SQLITE_OK) {
    sqlite3_result_error(context, result.error, -1);
    sqlite3_result_error_code(context, result.code);
  } else {
    ecc_return(context, result.cells);
    // With this subtype, json_object() nests the result instead of quoting it.
    if (result.cells->is_json) sqlite3_result_subtype(context, 'J');
  }
  ecc_free_result(&result);
}

int ecc_define_scalar(sqlite3 *db, const char *name, int function, int is_pure) {
  int flags = SQLITE_UTF8 | SQLITE_RESULT_SUBTYPE | (is_pure ? SQLITE_INNOCUOUS : SQLITE_DIRECTONLY);
  return sqlite3_create_function_v2(db, name, -1, flags, (void *)(intptr_t)function, scalar, 0, 0, 0);
}

int ecc_bind(sqlite3_stmt *statement, int index, int type, const char *bytes, sqlite3_int64 size) {
  if (size == 0) bytes = ""; // A null pointer would bind NULL.
  if (type == SQLITE_BLOB) return sqlite3_bind_blob64(statement, index, bytes, size, SQLITE_TRANSIENT);
  return sqlite3_bind_text64(statement, index, bytes, size, SQLITE_TRANSIENT, SQLITE_UTF8);
}
