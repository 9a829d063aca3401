// sqlite-vec and the bridge call SQLite by its plain names, and most hosts do not
// export those. So each is defined here, hidden, to go through the routine table
// that the host gave the entry point. A name missing here fails the link.

#define SQLITE_CORE // Keeps sqlite3ext.h from turning SQLite's names into macros.
#ifdef _WIN32
#define HIDDEN
#else
#define HIDDEN __attribute__((visibility("hidden")))
#endif
#define SQLITE_API HIDDEN
#include <sqlite3ext.h>

HIDDEN const sqlite3_api_routines *ecc_host;

#define FORWARD(type, name, routine, params, args) \
  type name params { return ecc_host->routine args; }
#define FORWARD_VOID(name, routine, params, args) \
  void name params { ecc_host->routine args; }

FORWARD(int, sqlite3_auto_extension, auto_extension, (void (*a)(void)), (a))
FORWARD(int, sqlite3_bind_blob64, bind_blob64, (sqlite3_stmt *a, int b, const void *c, sqlite3_uint64 d, void (*e)(void *)), (a, b, c, d, e))
FORWARD(int, sqlite3_bind_double, bind_double, (sqlite3_stmt *a, int b, double c), (a, b, c))
FORWARD(int, sqlite3_bind_int, bind_int, (sqlite3_stmt *a, int b, int c), (a, b, c))
FORWARD(int, sqlite3_bind_int64, bind_int64, (sqlite3_stmt *a, int b, sqlite3_int64 c), (a, b, c))
FORWARD(int, sqlite3_bind_null, bind_null, (sqlite3_stmt *a, int b), (a, b))
FORWARD(int, sqlite3_bind_parameter_count, bind_parameter_count, (sqlite3_stmt *a), (a))
FORWARD(const char *, sqlite3_bind_parameter_name, bind_parameter_name, (sqlite3_stmt *a, int b), (a, b))
FORWARD(int, sqlite3_bind_text, bind_text, (sqlite3_stmt *a, int b, const char *c, int d, void (*e)(void *)), (a, b, c, d, e))
FORWARD(int, sqlite3_bind_text64, bind_text64, (sqlite3_stmt *a, int b, const char *c, sqlite3_uint64 d, void (*e)(void *), unsigned char f), (a, b, c, d, e, f))
FORWARD(int, sqlite3_bind_value, bind_value, (sqlite3_stmt *a, int b, const sqlite3_value *c), (a, b, c))
FORWARD(int, sqlite3_bind_zeroblob, bind_zeroblob, (sqlite3_stmt *a, int b, int c), (a, b, c))
FORWARD(int, sqlite3_bind_zeroblob64, bind_zeroblob64, (sqlite3_stmt *a, int b, sqlite3_uint64 c), (a, b, c))
FORWARD(int, sqlite3_blob_bytes, blob_bytes, (sqlite3_blob *a), (a))
FORWARD(int, sqlite3_blob_close, blob_close, (sqlite3_blob *a), (a))
FORWARD(int, sqlite3_blob_open, blob_open, (sqlite3 *a, const char *b, const char *c, const char *d, sqlite3_int64 e, int f, sqlite3_blob **g), (a, b, c, d, e, f, g))
FORWARD(int, sqlite3_blob_read, blob_read, (sqlite3_blob *a, void *b, int c, int d), (a, b, c, d))
FORWARD(int, sqlite3_blob_reopen, blob_reopen, (sqlite3_blob *a, sqlite3_int64 b), (a, b))
FORWARD(int, sqlite3_blob_write, blob_write, (sqlite3_blob *a, const void *b, int c, int d), (a, b, c, d))
FORWARD(int, sqlite3_busy_timeout, busy_timeout, (sqlite3 *a, int b), (a, b))
FORWARD(int, sqlite3_cancel_auto_extension, cancel_auto_extension, (void (*a)(void)), (a))
FORWARD(int, sqlite3_clear_bindings, clear_bindings, (sqlite3_stmt *a), (a))
FORWARD(int, sqlite3_close, close, (sqlite3 *a), (a))
FORWARD(const void *, sqlite3_column_blob, column_blob, (sqlite3_stmt *a, int b), (a, b))
FORWARD(int, sqlite3_column_bytes, column_bytes, (sqlite3_stmt *a, int b), (a, b))
FORWARD(int, sqlite3_column_count, column_count, (sqlite3_stmt *a), (a))
FORWARD(sqlite3_int64, sqlite3_column_int64, column_int64, (sqlite3_stmt *a, int b), (a, b))
FORWARD(const char *, sqlite3_column_name, column_name, (sqlite3_stmt *a, int b), (a, b))
FORWARD(const unsigned char *, sqlite3_column_text, column_text, (sqlite3_stmt *a, int b), (a, b))
FORWARD(int, sqlite3_column_type, column_type, (sqlite3_stmt *a, int b), (a, b))
FORWARD(sqlite3_value *, sqlite3_column_value, column_value, (sqlite3_stmt *a, int b), (a, b))
FORWARD(int, sqlite3_complete, complete, (const char *a), (a))
FORWARD(sqlite3 *, sqlite3_context_db_handle, context_db_handle, (sqlite3_context *a), (a))
FORWARD(int, sqlite3_create_function_v2, create_function_v2, (sqlite3 *a, const char *b, int c, int d, void *e, void (*f)(sqlite3_context *, int, sqlite3_value **), void (*g)(sqlite3_context *, int, sqlite3_value **), void (*h)(sqlite3_context *), void (*i)(void *)), (a, b, c, d, e, f, g, h, i))
FORWARD(int, sqlite3_create_module_v2, create_module_v2, (sqlite3 *a, const char *b, const sqlite3_module *c, void *d, void (*e)(void *)), (a, b, c, d, e))
FORWARD(sqlite3_filename, sqlite3_db_filename, db_filename, (sqlite3 *a, const char *b), (a, b))
FORWARD(sqlite3 *, sqlite3_db_handle, db_handle, (sqlite3_stmt *a), (a))
FORWARD(sqlite3_mutex *, sqlite3_db_mutex, db_mutex, (sqlite3 *a), (a))
FORWARD(int, sqlite3_declare_vtab, declare_vtab, (sqlite3 *a, const char *b), (a, b))
FORWARD(const char *, sqlite3_errmsg, errmsg, (sqlite3 *a), (a))
FORWARD(int, sqlite3_exec, exec, (sqlite3 *a, const char *b, int (*c)(void *, int, char **, char **), void *d, char **e), (a, b, c, d, e))
FORWARD(int, sqlite3_extended_errcode, extended_errcode, (sqlite3 *a), (a))
FORWARD(int, sqlite3_finalize, finalize, (sqlite3_stmt *a), (a))
FORWARD_VOID(sqlite3_free, free, (void *a), (a))
FORWARD(int, sqlite3_get_autocommit, get_autocommit, (sqlite3 *a), (a))
FORWARD(sqlite3_int64, sqlite3_last_insert_rowid, last_insert_rowid, (sqlite3 *a), (a))
FORWARD(int, sqlite3_libversion_number, libversion_number, (void), ())
FORWARD(void *, sqlite3_malloc, malloc, (int a), (a))
FORWARD_VOID(sqlite3_mutex_enter, mutex_enter, (sqlite3_mutex *a), (a))
FORWARD_VOID(sqlite3_mutex_leave, mutex_leave, (sqlite3_mutex *a), (a))
FORWARD(sqlite3_stmt *, sqlite3_next_stmt, next_stmt, (sqlite3 *a, sqlite3_stmt *b), (a, b))
FORWARD(int, sqlite3_open_v2, open_v2, (const char *a, sqlite3 **b, int c, const char *d), (a, b, c, d))
FORWARD(int, sqlite3_prepare_v2, prepare_v2, (sqlite3 *a, const char *b, int c, sqlite3_stmt **d, const char **e), (a, b, c, d, e))
FORWARD(void *, sqlite3_realloc64, realloc64, (void *a, sqlite3_uint64 b), (a, b))
FORWARD(int, sqlite3_reset, reset, (sqlite3_stmt *a), (a))
FORWARD_VOID(sqlite3_result_blob, result_blob, (sqlite3_context *a, const void *b, int c, void (*d)(void *)), (a, b, c, d))
FORWARD_VOID(sqlite3_result_blob64, result_blob64, (sqlite3_context *a, const void *b, sqlite3_uint64 c, void (*d)(void *)), (a, b, c, d))
FORWARD_VOID(sqlite3_result_double, result_double, (sqlite3_context *a, double b), (a, b))
FORWARD_VOID(sqlite3_result_error, result_error, (sqlite3_context *a, const char *b, int c), (a, b, c))
FORWARD_VOID(sqlite3_result_error_code, result_error_code, (sqlite3_context *a, int b), (a, b))
FORWARD_VOID(sqlite3_result_error_nomem, result_error_nomem, (sqlite3_context *a), (a))
FORWARD_VOID(sqlite3_result_int, result_int, (sqlite3_context *a, int b), (a, b))
FORWARD_VOID(sqlite3_result_int64, result_int64, (sqlite3_context *a, sqlite3_int64 b), (a, b))
FORWARD_VOID(sqlite3_result_null, result_null, (sqlite3_context *a), (a))
FORWARD_VOID(sqlite3_result_pointer, result_pointer, (sqlite3_context *a, void *b, const char *c, void (*d)(void *)), (a, b, c, d))
FORWARD_VOID(sqlite3_result_subtype, result_subtype, (sqlite3_context *a, unsigned int b), (a, b))
FORWARD_VOID(sqlite3_result_text, result_text, (sqlite3_context *a, const char *b, int c, void (*d)(void *)), (a, b, c, d))
FORWARD_VOID(sqlite3_result_text64, result_text64, (sqlite3_context *a, const char *b, sqlite3_uint64 c, void (*d)(void *), unsigned char e), (a, b, c, d, e))
FORWARD_VOID(sqlite3_result_value, result_value, (sqlite3_context *a, sqlite3_value *b), (a, b))
FORWARD_VOID(sqlite3_set_last_insert_rowid, set_last_insert_rowid, (sqlite3 *a, sqlite3_int64 b), (a, b))
FORWARD(int, sqlite3_step, step, (sqlite3_stmt *a), (a))
FORWARD(int, sqlite3_stmt_busy, stmt_busy, (sqlite3_stmt *a), (a))
FORWARD(int, sqlite3_stmt_readonly, stmt_readonly, (sqlite3_stmt *a), (a))
FORWARD_VOID(sqlite3_str_appendall, str_appendall, (sqlite3_str *a, const char *b), (a, b))
FORWARD_VOID(sqlite3_str_appendchar, str_appendchar, (sqlite3_str *a, int b, char c), (a, b, c))
FORWARD(char *, sqlite3_str_finish, str_finish, (sqlite3_str *a), (a))
FORWARD(int, sqlite3_str_length, str_length, (sqlite3_str *a), (a))
FORWARD(sqlite3_str *, sqlite3_str_new, str_new, (sqlite3 *a), (a))
FORWARD(int, sqlite3_stricmp, stricmp, (const char *a, const char *b), (a, b))
FORWARD(int, sqlite3_strnicmp, strnicmp, (const char *a, const char *b, int c), (a, b, c))
FORWARD(int, sqlite3_txn_state, txn_state, (sqlite3 *a, const char *b), (a, b))
FORWARD(void *, sqlite3_user_data, user_data, (sqlite3_context *a), (a))
FORWARD(const void *, sqlite3_value_blob, value_blob, (sqlite3_value *a), (a))
FORWARD(int, sqlite3_value_bytes, value_bytes, (sqlite3_value *a), (a))
FORWARD(double, sqlite3_value_double, value_double, (sqlite3_value *a), (a))
FORWARD(sqlite3_value *, sqlite3_value_dup, value_dup, (const sqlite3_value *a), (a))
FORWARD_VOID(sqlite3_value_free, value_free, (sqlite3_value *a), (a))
FORWARD(int, sqlite3_value_int, value_int, (sqlite3_value *a), (a))
FORWARD(sqlite3_int64, sqlite3_value_int64, value_int64, (sqlite3_value *a), (a))
FORWARD(int, sqlite3_value_nochange, value_nochange, (sqlite3_value *a), (a))
FORWARD(void *, sqlite3_value_pointer, value_pointer, (sqlite3_value *a, const char *b), (a, b))
FORWARD(unsigned int, sqlite3_value_subtype, value_subtype, (sqlite3_value *a), (a))
FORWARD(const unsigned char *, sqlite3_value_text, value_text, (sqlite3_value *a), (a))
FORWARD(int, sqlite3_value_type, value_type, (sqlite3_value *a), (a))
FORWARD(char *, sqlite3_vmprintf, vmprintf, (const char *a, va_list b), (a, b))
FORWARD(int, sqlite3_vtab_in, vtab_in, (sqlite3_index_info *a, int b, int c), (a, b, c))
FORWARD(int, sqlite3_vtab_in_first, vtab_in_first, (sqlite3_value *a, sqlite3_value **b), (a, b))
FORWARD(int, sqlite3_vtab_in_next, vtab_in_next, (sqlite3_value *a, sqlite3_value **b), (a, b))
FORWARD(int, sqlite3_vtab_nochange, vtab_nochange, (sqlite3_context *a), (a))
FORWARD(int, sqlite3_wal_checkpoint, wal_checkpoint, (sqlite3 *a, const char *b), (a, b))
FORWARD(void *, sqlite3_wal_hook, wal_hook, (sqlite3 *a, int (*b)(void *, sqlite3 *, const char *, int), void *c), (a, b, c))

// Variadic calls go through their va_list forms.

char *sqlite3_mprintf(const char *format, ...) {
  va_list args;
  va_start(args, format);
  char *text = ecc_host->vmprintf(format, args);
  va_end(args);
  return text;
}

void sqlite3_str_appendf(sqlite3_str *text, const char *format, ...) {
  va_list args;
  va_start(args, format);
  ecc_host->str_vappendf(text, format, args);
  va_end(args);
}

// This one has no such form. ecc uses only the operations that take no value.
int sqlite3_vtab_config(sqlite3 *db, int operation, ...) { return ecc_host->vtab_config(db, operation); }
