// Checkpoints in a host whose SQLite has the WAL-reset bug (sqlite.org/wal.html#walresetbug).
//
// There, a checkpoint corrupts the database if another connection starts the log again just
// as it begins. Only a writer starts the log again, so a checkpoint is safe while the write
// lock is held. SQLite's automatic checkpoint does not hold it, and is replaced by one that does.

#include <string.h>

#include "bridge.h"

static int has_reset_bug(int version) {
  int is_mended_344 = version >= 3044006 && version < 3045000;
  int is_mended_350 = version >= 3050007 && version < 3051000;
  return version < 3051003 && !is_mended_344 && !is_mended_350;
}

// The host's other databases are checkpointed as ever: a second connection may not be able to open them.
static int is_projects(const char *path) {
  static const char name[] = "ecc.db";
  size_t length = path ? strlen(path) : 0;
  return length >= strlen(name) && strcmp(path + length - strlen(name), name) == 0;
}

// If another connection is writing, the checkpoint is left to it or to the next commit.
static void checkpoint_locked(sqlite3 *db, const char *schema, const char *path) {
  sqlite3 *holder = 0;
  int code = sqlite3_open_v2(path, &holder, SQLITE_OPEN_READWRITE, 0);
  if (code == SQLITE_OK && sqlite3_exec(holder, "BEGIN IMMEDIATE", 0, 0, 0) == SQLITE_OK) {
    sqlite3_wal_checkpoint(db, schema);
  }
  sqlite3_close(holder);
}

static int after_commit(void *threshold, sqlite3 *db, const char *schema, int pages) {
  if (pages < (intptr_t)threshold) return SQLITE_OK;
  const char *path = sqlite3_db_filename(db, schema);
  if (is_projects(path)) {
    checkpoint_locked(db, schema, path);
  } else {
    sqlite3_wal_checkpoint(db, schema);
  }
  return SQLITE_OK;
}

static int read_number(void *into, int count, char **values, char **names) {
  *(intptr_t *)into = atoi(values[0]);
  return SQLITE_OK;
}

void ecc_guard_checkpoints(sqlite3 *db) {
  if (!has_reset_bug(sqlite3_libversion_number())) return;
  intptr_t threshold = 0; // It stays 0 if the host has turned them off, or has a hook of its own.
  sqlite3_exec(db, "PRAGMA wal_autocheckpoint", read_number, &threshold, 0);
  if (threshold > 0) sqlite3_wal_hook(db, after_commit, (void *)threshold);
}
