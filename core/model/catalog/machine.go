package catalog

import (
	"fmt"
	"os"
	"runtime"

	"github.com/pbnjay/memory"
)

// A Machine is the hardware that a language model would run on.
type Machine struct {
	Memory uint64 `json:"memory"` // in bytes; 0 if unknown
	Cores  int    `json:"cores"`
	GPU    string `json:"gpu"` // empty if there is none that llama.cpp is known to use
}

// gpus gives, for each kind of GPU, a file that its compute driver provides.
var gpus = [...]struct{ name, file string }{
	{"NVIDIA", "/dev/nvidiactl"},
	{"NVIDIA", "/usr/lib/wsl/lib/libcuda.so.1"},
	{"NVIDIA", `C:\Windows\System32\nvcuda.dll`},
	{"AMD", "/dev/kfd"},
	{"AMD", `C:\Windows\System32\amdvlk64.dll`},
}

// Detect describes this machine. It runs no program.
func Detect() Machine {
	m := Machine{Memory: memory.TotalMemory(), Cores: runtime.GOMAXPROCS(0)}
	if runtime.GOOS == "darwin" && runtime.GOARCH == "arm64" {
		m.GPU = "Apple"
	}
	for _, gpu := range gpus {
		if _, err := os.Stat(gpu.file); err == nil {
			m.GPU = gpu.name
		}
	}
	return m
}

// String reads like "16 GB of memory, 8 cores, no GPU".
func (m Machine) String() string {
	gpu := "no GPU"
	if m.GPU != "" {
		gpu = "an " + m.GPU + " GPU"
	}
	return fmt.Sprintf("%.0f GB of memory, %d cores, %s", float64(m.Memory)/(1<<30), m.Cores, gpu)
}

// needs says what a model asks of a machine that is also running an editor and
// a build, largest first. Memory is a little under the size on the box, as systems report it.
var needs = [...]struct {
	tier      string
	gigabytes uint64
	cores     int // without a GPU
}{{"tier3b", 15, 8}, {"tier3c", 11, 6}, {"tier3", 7, 4}}

// Recommend returns the largest language model that suits the machine, or false if none does.
func (m Machine) Recommend() (Model, bool) {
	for _, need := range needs {
		if m.Memory >= need.gigabytes<<30 && (m.GPU != "" || m.Cores >= need.cores) {
			model, err := Find(need.tier)
			return model, err == nil
		}
	}
	return Model{}, false
}
