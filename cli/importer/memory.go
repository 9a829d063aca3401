package importer

import (
	"errors"
	"path/filepath"

	"ecc/hooks/instructions"
	"ecc/internal/project"
)

// Memory proposes what a file of instructions, or of an assistant's own memory, says.
func (im *Importer) Memory(f instructions.File) (Result, error) {
	result := Result{Path: f.Name, Format: "memory"}
	im.result = &result
	ignore, err := project.LoadIgnore(project.Checkout{Dir: im.root})
	if err != nil {
		return result, err
	}
	file := filepath.Join(f.Dir, f.Name)
	s := source{name: f.Name, folder: f.Folder, isInstructions: true}
	if f.Keeper != "" {
		result.Path = file
		s.assistant, s.name = f.Keeper, f.Keeper+"'s memory, "+f.Name
	} else if ignore.Matches(f.Name) {
		result.Skipped++
		return result, nil
	}
	err = errors.Join(im.markdownFile(file, s), im.flush())
	return result, err
}

// HasInstructions reports whether a file holds more than what ecc itself wrote there.
func HasInstructions(f instructions.File) bool {
	text, _ := f.Read() // What cannot be read cannot be imported.
	return len(split(text, false)) > 0
}
