// Table-valued functions: a virtual table whose hidden columns are the arguments.
// xFilter calls Go once and keeps all the rows.

#include <string.h>

#include "bridge.h"

enum { max_args = 8 };

typedef struct {
  int function, columns, args;
  char declaration[];
} definition;

typedef struct {
  sqlite3_vtab base;
  sqlite3 *db;
  definition *of;
} table;

typedef struct {
  sqlite3_vtab_cursor base;
  definition *of;
  ecc_result result;
  int row;
} cursor;

static int connect_table(sqlite3 *db, void *of, int argc, const char *const *argv, sqlite3_vtab **out, char **error) {
  int code = sqlite3_declare_vtab(db, ((definition *)of)->declaration);
  if (code != SQLITE_OK) return code;
  sqlite3_vtab_config(db, SQLITE_VTAB_DIRECTONLY);
  table *t = calloc(1, sizeof *t);
  if (!t) return SQLITE_NOMEM;
  t->db = db;
  t->of = of;
  *out = &t->base;
  return SQLITE_OK;
}

static int disconnect_table(sqlite3_vtab *t) {
  free(t);
  return SQLITE_OK;
}

// best_index passes the given arguments in order, with a bit for each in idxNum.
static int best_index(sqlite3_vtab *base, sqlite3_index_info *plan) {
  definition *of = ((table *)base)->of;
  int passed = 0;
  for (int arg = 0; arg < of->args; arg++) {
    for (int i = 0; i < plan->nConstraint; i++) {
      const struct sqlite3_index_constraint *c = &plan->aConstraint[i];
      if (c->iColumn != of->columns + arg || c->op != SQLITE_INDEX_CONSTRAINT_EQ) continue;
      if (!c->usable) return SQLITE_CONSTRAINT; // Asks for a join order that has the argument.
      plan->aConstraintUsage[i].argvIndex = ++passed;
      plan->aConstraintUsage[i].omit = 1;
      plan->idxNum |= 1 << arg;
      break;
    }
  }
  // Each scan is a whole search, so the planner should make this the outer loop.
  plan->estimatedCost = 1e6;
  plan->estimatedRows = 10;
  return SQLITE_OK;
}

static int open_cursor(sqlite3_vtab *t, sqlite3_vtab_cursor **out) {
  cursor *c = calloc(1, sizeof *c);
  if (!c) return SQLITE_NOMEM;
  c->of = ((table *)t)->of;
  *out = &c->base;
  return SQLITE_OK;
}

static int close_cursor(sqlite3_vtab_cursor *c) {
  ecc_free_result(&((cursor *)c)->result);
  free(c);
  return SQLITE_OK;
}

static int filter(sqlite3_vtab_cursor *base, int given, const char *unused, int argc, sqlite3_value **argv) {
  cursor *c = (cursor *)base;
  table *t = (table *)base->pVtab;
  sqlite3_value *args[max_args] = {0};
  int count = 0;
  for (int arg = 0; arg < c->of->args; arg++) {
    if (!(given & 1 << arg)) continue;
    args[arg] = *argv++;
    count = arg + 1;
  }
  ecc_free_result(&c->result);
  c->row = 0;
  c->result = ecc_call(t->db, c->of->function, 1, count, args);
  if (c->result.code != SQLITE_OK) {
    sqlite3_free(t->base.zErrMsg);
    t->base.zErrMsg = sqlite3_mprintf("%s", c->result.error);
  }
  return c->result.code;
}

static int next(sqlite3_vtab_cursor *c) {
  ((cursor *)c)->row++;
  return SQLITE_OK;
}

static int eof(sqlite3_vtab_cursor *base) {
  cursor *c = (cursor *)base;
  return c->row * c->of->columns >= c->result.count;
}

static int column(sqlite3_vtab_cursor *base, sqlite3_context *context, int i) {
  cursor *c = (cursor *)base;
  if (i < c->of->columns) ecc_return(context, &c->result.cells[c->row * c->of->columns + i]);
  return SQLITE_OK;
}

static int rowid(sqlite3_vtab_cursor *c, sqlite3_int64 *out) {
  *out = ((cursor *)c)->row + 1;
  return SQLITE_OK;
}

static const sqlite3_module module = {
    .xConnect = connect_table,
    .xBestIndex = best_index,
    .xDisconnect = disconnect_table,
    .xOpen = open_cursor,
    .xClose = close_cursor,
    .xFilter = filter,
    .xNext = next,
    .xEof = eof,
    .xColumn = column,
    .xRowid = rowid,
};

int ecc_define_table(sqlite3 *db, const char *name, int function, const char *declaration, int columns, int args) {
  if (args > max_args) return SQLITE_MISUSE;
  definition *of = malloc(sizeof *of + strlen(declaration) + 1);
  if (!of) return SQLITE_NOMEM;
  *of = (definition){function, columns, args};
  strcpy(of->declaration, declaration);
  return sqlite3_create_module_v2(db, name, &module, of, free);
}
