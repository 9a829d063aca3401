// The entry point: check the host, register, and stay loaded.

#define SQLITE_CORE // Keeps sqlite3ext.h from turning SQLite's names into macros.
#include <sqlite3ext.h>

// The oldest SQLite that the tests run in. An older host's routine table is
// shorter than the header's, so nothing else in it is touched before this check.
enum { oldest_host = 3040000 };

extern const sqlite3_api_routines *ecc_host;
int ecc_register(sqlite3 *db, char **error, const sqlite3_api_routines *api);

#ifdef _WIN32
__declspec(dllexport)
#endif
int sqlite3_ecc_init(sqlite3 *db, char **error, const sqlite3_api_routines *host) {
  if (host->libversion_number() < oldest_host) {
    *error = host->mprintf("ecc needs SQLite 3.40 or later, and this is %s (use a newer host, or ecc sql)", host->libversion());
    return SQLITE_ERROR;
  }
  if (host->compileoption_used && !host->compileoption_used("ENABLE_FTS5")) {
    *error = host->mprintf("ecc needs a SQLite built with FTS5 (use another host, or ecc sql)");
    return SQLITE_ERROR;
  }
  // The forwarders can serve one SQLite only; handing a connection to another would corrupt it.
  const sqlite3_api_routines *first = 0;
  if (!__atomic_compare_exchange_n(&ecc_host, &first, host, 0, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST) && first != host) {
    *error = host->mprintf("ecc is already loaded into another copy of SQLite in this process (use one SQLite library)");
    return SQLITE_ERROR;
  }
  int code = ecc_register(db, error, host);
  return code == SQLITE_OK ? SQLITE_OK_LOAD_PERMANENTLY : code; // Go cannot be unloaded.
}
