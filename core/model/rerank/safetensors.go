package rerank

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
)

// A matrix is a tensor's numbers, row by row. A vector has one row.
type matrix struct {
	data          []float32
	rows, columns int
}

// readTensors returns the float32 tensors of a safetensors file, whose checksum must have been checked.
// The file is the length of a JSON header, the header, and the numbers.
func readTensors(file []byte) (map[string]matrix, error) {
	const lengthBytes = 8
	start := lengthBytes + binary.LittleEndian.Uint64(file)
	var header map[string]struct {
		Type    string `json:"dtype"`
		Shape   []int  `json:"shape"`
		Offsets [2]int `json:"data_offsets"`
	}
	if err := json.Unmarshal(file[lengthBytes:start], &header); err != nil {
		return nil, fmt.Errorf("read the weights' header: %w", err)
	}
	tensors := map[string]matrix{}
	for name, entry := range header {
		if entry.Type != "F32" {
			continue
		}
		raw := file[start:][entry.Offsets[0]:entry.Offsets[1]]
		data := make([]float32, len(raw)/4)
		if _, err := binary.Decode(raw, binary.LittleEndian, data); err != nil {
			return nil, fmt.Errorf("read %s: %w", name, err)
		}
		columns := entry.Shape[len(entry.Shape)-1]
		tensors[name] = matrix{data, len(data) / columns, columns}
	}
	return tensors, nil
}
