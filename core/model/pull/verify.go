package pull

import (
	"ecc/core/model/catalog"
	"ecc/core/model/embed"
	"ecc/internal/config"
)

// Verify reports whether m is installed and whole. It reads a model for recall
// through, but only the start of a language model, which has gigabytes.
func Verify(cfg config.Config, m catalog.Model) error {
	if m.Name == catalog.Static.Name {
		cfg.Embed = true
		return embed.VerifyStatic(cfg)
	}
	err := m.Check(cfg.ModelsDir)
	for _, f := range m.Files {
		switch {
		case err != nil:
		case f.SHA256 == "":
			err = catalog.CheckGGUF(m.Path(cfg.ModelsDir, f))
		default:
			_, err = m.Read(cfg.ModelsDir, f)
		}
	}
	return err
}
