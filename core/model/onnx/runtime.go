package onnx

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"

	ort "github.com/yalue/onnxruntime_go"

	"ecc/internal/beside"
)

// oldestRuntime is the minor version of the oldest ONNX Runtime that onnxruntime_go can open.
const oldestRuntime = 24

const runtimeHint = "put it beside ecc, or name its library in ECC_ONNX_RUNTIME"

// FindRuntime returns the path of the ONNX Runtime library: the one that the
// user named, else one beside ecc, else the system's. The working directory is
// never searched, since it may be a cloned repository.
func FindRuntime(setting string) (string, error) {
	folders := append(beside.Folders(), systemFolders()...)
	if setting != "" {
		info, err := os.Stat(setting)
		if err != nil {
			return "", fmt.Errorf("the ONNX Runtime setting (ECC_ONNX_RUNTIME): %w", err)
		}
		if !info.IsDir() {
			return filepath.Abs(setting)
		}
		folders = []string{setting}
	}
	failure := fmt.Errorf("ONNX Runtime 1.%d or later was not found (%s)", oldestRuntime, runtimeHint)
	for _, folder := range folders {
		path, err := runtimeIn(folder)
		if err == nil {
			return path, nil
		}
		if !errors.Is(err, os.ErrNotExist) {
			failure = err
		}
	}
	return "", failure
}

// runtimeIn returns the library in folder, unless its file name shows it to be too old.
func runtimeIn(folder string) (string, error) {
	name := "libonnxruntime.so"
	switch runtime.GOOS {
	case "darwin":
		name = "libonnxruntime.dylib"
	case "windows":
		name = "onnxruntime.dll"
	}
	path, err := filepath.EvalSymlinks(filepath.Join(folder, name))
	if err != nil {
		// Without its development package, a Linux system has only this name.
		if path, err = filepath.EvalSymlinks(filepath.Join(folder, name+".1")); err != nil {
			return "", os.ErrNotExist
		}
	}
	_, version, _ := strings.Cut(filepath.Base(path), ".1.")
	var minor int
	if _, err := fmt.Sscanf(version, "%d", &minor); err == nil && minor < oldestRuntime {
		return "", fmt.Errorf("%s is too old: ONNX Runtime 1.%d or later is needed (%s)", path, oldestRuntime, runtimeHint)
	}
	return filepath.Abs(path)
}

func systemFolders() []string {
	if runtime.GOOS == "windows" {
		return nil // Windows carries a private, old copy.
	}
	var folders []string
	for _, folder := range filepath.SplitList(os.Getenv("LD_LIBRARY_PATH")) {
		if filepath.IsAbs(folder) {
			folders = append(folders, folder)
		}
	}
	debian := "/usr/lib/x86_64-linux-gnu"
	if runtime.GOARCH == "arm64" {
		debian = "/usr/lib/aarch64-linux-gnu"
	}
	return append(folders, "/opt/homebrew/lib", "/usr/local/lib", debian, "/usr/lib64", "/usr/lib")
}

var runtimeMutex sync.Mutex

// openRuntime loads ONNX Runtime, once a process, with its telemetry off.
func openRuntime(path string) error {
	runtimeMutex.Lock()
	defer runtimeMutex.Unlock()
	if ort.IsInitialized() {
		return nil
	}
	// Recent builds report while they start, before the call below could stop them.
	if err := os.Setenv("ORT_DISABLE_TELEMETRY", "1"); err != nil {
		return err
	}
	ort.SetSharedLibraryPath(path)
	if err := ort.InitializeEnvironment(ort.WithLogLevelFatal()); err != nil {
		return fmt.Errorf("%s is not a working ONNX Runtime 1.%d or later (%s): %w", path, oldestRuntime, runtimeHint, err)
	}
	return ort.DisableTelemetry()
}
