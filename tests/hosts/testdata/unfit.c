// usage: unfit LIBRARY VERSION. A host without FTS5 whose routine table has only
// what the checks may touch, so anything more would crash.

#define SQLITE_CORE
#define _GNU_SOURCE
#include <dlfcn.h>
#include <sqlite3ext.h>
#include <stdio.h>
#include <stdlib.h>

static const char *version;

static int version_number(void) { return atoi(version); }
static const char *version_text(void) { return version; }
static int no_option(const char *name) { return 0; }

static char *format(const char *pattern, ...) {
  va_list args;
  va_start(args, pattern);
  char *text;
  int length = vasprintf(&text, pattern, args);
  va_end(args);
  return length < 0 ? 0 : text;
}

int main(int argc, char **argv) {
  version = argv[2];
  sqlite3_api_routines host = {
      .libversion_number = version_number, .libversion = version_text, .compileoption_used = no_option, .mprintf = format};
  sqlite3_loadext_entry entry = dlsym(dlopen(argv[1], RTLD_NOW), "sqlite3_ecc_init");
  char *error = "";
  int code = entry(0, &error, &host);
  puts(error);
  return code != SQLITE_ERROR;
}
