package shortrun

// glibc gives each thread a heap of its own, and grows it by a system call for every
// page that SQLite reads. This must run before Go starts its threads.

// #include <malloc.h>
// #ifdef M_ARENA_MAX
// __attribute__((constructor)) static void share_one_heap(void) { mallopt(M_ARENA_MAX, 1); }
// #endif
import "C"
