package doctor

import (
	"context"
	"errors"

	"ecc/core/model/catalog"
	"ecc/internal/config"
	eccsql "ecc/sql"
)

// checkModels finds a model that is damaged, or chosen and absent. Having none is no fault.
func checkModels(ctx context.Context, settings config.Config) []Check {
	var checks []Check
	for _, model := range catalog.All() {
		name, fix := model.Name+" model", "ecc models pull "+model.Name
		switch err := model.Check(settings.ModelsDir); {
		case !errors.Is(err, catalog.ErrMissing) && err != nil:
			checks = append(checks, failed(name, err, fix))
		case err != nil && model.Tier == settings.Tier && settings.GGUF == "":
			checks = append(checks, warned(name, "compression.tier is "+model.Tier+", but its model is not installed", fix))
		case err != nil:
		case settings.Embed && (model.Name == catalog.MiniLM.Name || model.Name == catalog.Static.Name):
			checks = append(checks, checkEmbedding(ctx, name, model.Tier))
		default:
			checks = append(checks, passed(name, "installed"))
		}
	}
	if len(checks) == 0 {
		return []Check{passed("models", "none installed, so search is by words alone (ecc models pull adds meaning)")}
	}
	return checks
}

// checkEmbedding loads a model and its runtime for real.
func checkEmbedding(ctx context.Context, name, mode string) Check {
	db := eccsql.Open(":memory:", 0)
	defer db.Close()
	if _, err := eccsql.Text(ctx, db, "SELECT length(ecc_embed('doctor', ?))", eccsql.Options{"mode": mode}.String()); err != nil {
		return warned(name, err.Error(), "do as it says, or set ECC_EMBED=off; search by words works meanwhile")
	}
	return passed(name, "loads and embeds")
}
