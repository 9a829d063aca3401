// Package catalog lists the models that ecc knows, says where they are kept and
// whether they are whole, and recommends one for this machine.
// Package pull installs them.
package catalog

import (
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// A Model is a set of files, kept in a folder of the model's name.
type Model struct {
	Name      string
	Title     string
	Tier      string // the recall mode or compression tier that it serves
	Licence   string
	Megabytes int // roughly, on disk
	// Repository and Revision place the files on a Hugging Face hub.
	Repository, Revision string
	Files                []File
}

// A File is one file of a model. Where its size and sums are not pinned here,
// a download is checked against those that the hub states.
type File struct {
	Remote string // its path in the repository
	Size   int64
	SHA256 string // checked when the file is installed
	CRC32  uint32 // cheap enough to check at every load
	// MadeFrom is set for a file that the repository lacks, and that ecc converts from another.
	MadeFrom *File
}

// The embedding model and its files.
var (
	Weights = File{
		Remote: "onnx/model.onnx", Size: 90387606, CRC32: 0xd89d07a7,
		SHA256: "759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e",
	}
	QuantisedWeights = File{
		Remote: "onnx/model_quantized.onnx", Size: 22972370, CRC32: 0xdf4d1c08,
		SHA256: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
	}
	Vocabulary = File{
		Remote: "vocab.txt", Size: 231508, CRC32: 0xe3084609,
		SHA256: "07eced375cec144d27c900241f3e339478dec958f92fddbc551f295c992038a3",
	}
	MiniLM = Model{
		Name: "minilm", Title: "all-MiniLM-L6-v2", Tier: "semantic", Licence: "Apache-2.0", Megabytes: 114,
		Repository: "Xenova/all-MiniLM-L6-v2", Revision: "751bff37182d3f1213fa05d7196b954e230abad9",
		Files: []File{Vocabulary, Weights, QuantisedWeights},
	}
)

// The reranker and its graph. It has MiniLM's vocabulary.
var (
	RerankerGraph = File{
		Remote: "reranker.onnx", Size: 23613094, CRC32: 0x519a8052,
		SHA256: "1d0f984cacaa38c506fc368b4d0d4968acc003d2398009ae7ae2215cd1e2ae4b",
		MadeFrom: &File{
			Remote: "model.safetensors", Size: 90870598, CRC32: 0x1b030849,
			SHA256: "821d1aa69520101d6e0737f78a042ae25b19e5cb9160701909d10434f4aeb0ae",
		},
	}
	Reranker = Model{
		Name: "reranker", Title: "ms-marco-MiniLM-L6-v2", Tier: "semantic", Licence: "Apache-2.0", Megabytes: 24,
		Repository: "cross-encoder/ms-marco-MiniLM-L6-v2", Revision: "233902d25c440f23af6f7d6e94d2946bac0bee0a",
		Files: []File{Vocabulary, RerankerGraph},
	}
)

// Static has no repository: it is computed from MiniLM when it is pulled.
var Static = Model{
	Name: "static", Title: "Word vectors derived from all-MiniLM-L6-v2", Tier: "static", Licence: "Apache-2.0", Megabytes: 12,
	Files: []File{{Remote: "table.bin"}},
}

// Recall lists the models that search uses, which a pull with no name installs.
var Recall = []Model{MiniLM, Static, Reranker}

// Language lists the models that can refine a handoff, smallest first.
var Language = []Model{
	{
		Name: "llama-3.2-3b", Title: "Llama 3.2 3B Instruct Q5_K_M", Tier: "tier3", Licence: "Llama 3.2 Community", Megabytes: 2320,
		Repository: "bartowski/Llama-3.2-3B-Instruct-GGUF", Revision: "main",
		Files: []File{{Remote: "Llama-3.2-3B-Instruct-Q5_K_M.gguf"}},
	},
	{
		Name: "gemma-3-4b", Title: "Gemma 3 4B QAT Q4_0", Tier: "tier3c", Licence: "Gemma Terms of Use", Megabytes: 2530,
		Repository: "ggml-org/gemma-3-4b-it-qat-GGUF", Revision: "main",
		Files: []File{{Remote: "gemma-3-4b-it-qat-Q4_0.gguf"}},
	},
	{
		Name: "qwen3.5-4b", Title: "Qwen3.5 4B Q4_K_M", Tier: "tier3b", Licence: "Apache-2.0", Megabytes: 2750,
		Repository: "unsloth/Qwen3.5-4B-GGUF", Revision: "main",
		Files: []File{{Remote: "Qwen3.5-4B-Q4_K_M.gguf"}},
	},
}

// ErrMissing marks a model that has not been pulled.
var ErrMissing = errors.New("not installed")

// ErrNoDirectory is returned in place of looking in the working directory, which is not trusted.
var ErrNoDirectory = errors.New("there is no home folder to keep models in (set ECC_MODELS_DIR, then run: ecc models pull)")

// All returns every model.
func All() []Model { return slices.Concat(Recall, Language) }

// Find returns the model with the given name or tier.
func Find(name string) (Model, error) {
	var names []string
	for _, m := range All() {
		if strings.EqualFold(name, m.Name) || strings.EqualFold(name, m.Tier) {
			return m, nil
		}
		names = append(names, m.Name)
	}
	return Model{}, fmt.Errorf("unknown model %q (choose from %s)", name, strings.Join(names, ", "))
}

// Downloads returns the files that a pull fetches.
func (m Model) Downloads() (files []File) {
	for _, f := range m.Files {
		files = append(files, *cmp.Or(f.MadeFrom, &f))
	}
	return files
}

// Folder returns where the model is kept under the models directory.
func (m Model) Folder(dir string) string { return filepath.Join(dir, m.Name) }

// Path returns where one of the model's files is kept.
func (m Model) Path(dir string, f File) string {
	return filepath.Join(m.Folder(dir), path.Base(f.Remote))
}

// Check reports, without reading them, whether the model's files are there and
// of the right size. The error says how to mend it, and for a model that is not
// installed it matches ErrMissing.
func (m Model) Check(dir string) error { return m.CheckFiles(dir, m.Files...) }

// CheckFiles is Check for a use that needs only some of the files.
func (m Model) CheckFiles(dir string, files ...File) error {
	if dir == "" {
		return ErrNoDirectory
	}
	for _, f := range files {
		info, err := os.Stat(m.Path(dir, f))
		switch {
		case os.IsNotExist(err):
			return fmt.Errorf("the %s model is %w in %s (run: ecc models pull %[1]s)", m.Name, ErrMissing, dir)
		case err != nil:
			return fmt.Errorf("the %s model: %w", m.Name, err)
		case f.Size != 0 && info.Size() != f.Size:
			return m.Damaged(dir, f, fmt.Sprintf("it has %d bytes, not %d", info.Size(), f.Size))
		}
	}
	return nil
}

// Read returns the content of a pinned file, or an error if it is not the right one.
func (m Model) Read(dir string, f File) ([]byte, error) {
	data, err := os.ReadFile(m.Path(dir, f))
	if err == nil && crc32.ChecksumIEEE(data) != f.CRC32 {
		return nil, m.Damaged(dir, f, "its checksum is wrong")
	}
	return data, err
}

// Damaged returns the error for a file that is there but cannot be used.
func (m Model) Damaged(dir string, f File, why string) error {
	return fmt.Errorf("%s is damaged or not the right file: %s (run: ecc models pull %s)", m.Path(dir, f), why, m.Name)
}
