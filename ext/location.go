package main

/*
#cgo linux LDFLAGS: -ldl
#define _GNU_SOURCE
#ifdef _WIN32
#include <windows.h>
static const char *library_path(void) {
	static wchar_t wide[4096];
	static char path[3 * 4096];
	HMODULE self;
	DWORD flags = GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT;
	if (GetModuleHandleExW(flags, (LPCWSTR)path, &self) && GetModuleFileNameW(self, wide, 4096))
		WideCharToMultiByte(CP_UTF8, 0, wide, -1, path, sizeof path, NULL, NULL);
	return path;
}
#else
#include <dlfcn.h>
static const char *library_path(void) {
	static const char inside;
	Dl_info self;
	return dladdr(&inside, &self) ? self.dli_fname : "";
}
#endif
*/
import "C"

import (
	"path/filepath"

	"ecc/internal/beside"
)

// The path is as the host gave it, so it is made absolute before the host can change folder.
func init() {
	if path := C.GoString(C.library_path()); path != "" {
		beside.Library, _ = filepath.Abs(path)
	}
}
