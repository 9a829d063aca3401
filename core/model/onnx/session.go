// Package onnx runs models with ONNX Runtime, which it finds and loads when the first is opened.
// Start at Open. Graph writes a model for it.
package onnx

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"

	ort "github.com/yalue/onnxruntime_go"
)

// maxWorkers is low because indexing runs behind a person's work.
const maxWorkers = 4

// A Session is a loaded model. It is safe for concurrent use.
type Session struct{ session *ort.DynamicAdvancedSession }

// Open loads a model whose inputs are integers, with the library that FindRuntime gave.
func Open(library string, model []byte, inputs []string, output string) (*Session, error) {
	if err := openRuntime(library); err != nil {
		return nil, err
	}
	options, err := ort.NewSessionOptions()
	if err != nil {
		return nil, err
	}
	defer release(options)
	// These models are too small to share one text among threads: see Each.
	if err := options.SetIntraOpNumThreads(1); err != nil {
		return nil, err
	}
	session, err := ort.NewDynamicAdvancedSessionWithONNXData(model, inputs, []string{output}, options)
	if err != nil {
		return nil, err
	}
	return &Session{session}, nil
}

// Run returns the output for inputs that each have so many rows of equal length.
func (s *Session) Run(rows int, inputs ...[]int64) ([]float32, error) {
	var tensors []ort.Value
	for _, data := range inputs {
		tensor, err := ort.NewTensor(ort.NewShape(int64(rows), int64(len(data)/rows)), data)
		if err != nil {
			return nil, err
		}
		defer release(tensor)
		tensors = append(tensors, tensor)
	}
	outputs := []ort.Value{nil}
	if err := s.session.Run(tensors, outputs); err != nil {
		return nil, err
	}
	defer release(outputs[0])
	tensor, ok := outputs[0].(*ort.Tensor[float32])
	if !ok {
		return nil, errors.New("the model's output is not of float32")
	}
	return tensor.GetData(), nil // It is a copy, in Go's memory.
}

// Each calls work for every number below n, on several cores. A worker stops at its first error.
func Each(n int, work func(i int) error) error {
	errs := make([]error, min(n, runtime.GOMAXPROCS(0), maxWorkers))
	var next atomic.Int64
	var workers sync.WaitGroup
	for w := range errs {
		workers.Go(func() {
			defer func() { // No caller could recover it, and it would end the host.
				if cause := recover(); cause != nil {
					errs[w] = fmt.Errorf("internal error: %v", cause)
				}
			}()
			for errs[w] == nil {
				i := int(next.Add(1)) - 1
				if i >= n {
					return
				}
				errs[w] = work(i)
			}
		})
	}
	workers.Wait()
	return cmp.Or(errs...)
}

// release frees an ONNX Runtime object, which fails only if it was freed before.
func release(object interface{ Destroy() error }) { _ = object.Destroy() }
