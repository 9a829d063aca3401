package catalog

import (
	"os"
	"sync"
)

// A Cache opens each version of a model file once a process. A host that lives
// for days so sees a model that was pulled or mended meanwhile. Nothing is
// closed, because a caller may still hold it.
type Cache[T any] struct {
	mutex   sync.Mutex
	entries map[string]cached[T]
}

type cached[T any] struct {
	file  os.FileInfo
	model T
}

// Get returns what open made of the file at path. Failures are not kept.
func (c *Cache[T]) Get(path string, open func() (T, error)) (model T, err error) {
	file, err := os.Stat(path)
	if err != nil {
		return model, err
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if e, ok := c.entries[path]; ok && e.file.Size() == file.Size() && e.file.ModTime().Equal(file.ModTime()) {
		return e.model, nil
	}
	if model, err = open(); err != nil {
		return model, err
	}
	if c.entries == nil {
		c.entries = map[string]cached[T]{}
	}
	c.entries[path] = cached[T]{file, model}
	return model, nil
}
