package onnx

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestOldRuntimeIsNamed(t *testing.T) {
	name, versioned := "libonnxruntime.so.1", "libonnxruntime.so.1.21.0"
	if runtime.GOOS == "darwin" {
		name, versioned = "libonnxruntime.dylib", "libonnxruntime.1.21.0.dylib"
	}
	folder := t.TempDir()
	if err := errors.Join(os.WriteFile(filepath.Join(folder, versioned), nil, 0o600), os.Symlink(versioned, filepath.Join(folder, name))); err != nil {
		t.Fatal(err)
	}
	if _, err := FindRuntime(folder); err == nil || !strings.Contains(err.Error(), versioned+" is too old") {
		t.Errorf("FindRuntime: %v", err)
	}
}

func TestAWorkersPanicIsAnError(t *testing.T) {
	err := Each(100, func(i int) error {
		if i == 50 {
			panic("out of range")
		}
		return nil
	})
	if err == nil || !strings.Contains(err.Error(), "out of range") {
		t.Errorf("Each: %v", err)
	}
}
