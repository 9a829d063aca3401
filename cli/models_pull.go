package cli

import (
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"ecc/core/model/catalog"
	"ecc/core/model/pull"
)

func modelsPullCommand(a *app) *cobra.Command {
	var from string
	c := &cobra.Command{
		Use:   "pull [NAME...]",
		Short: "Install models; with no name, the three that recall uses",
		Long: "Install models; with no name, the three that recall uses.\n" +
			"They come from huggingface.co, or from HF_ENDPOINT. Pull again to resume, or to mend a damaged file.\n" +
			"In a project, it then embeds the records that are already there.",
		Example: "  ecc models pull\n  ecc models pull tier3\n  ecc models pull --from /media/usb/models",
		RunE: func(_ *cobra.Command, names []string) error {
			models, err := findModels(names)
			if err != nil {
				return err
			}
			if len(models) == 0 {
				models = catalog.Recall
			}
			var meter progressMeter
			puller := pull.Puller{Config: modelSettings(), From: from, Hub: pull.HubFromEnvironment(), Progress: meter.report}
			for _, m := range models {
				changed, err := puller.Pull(a.ctx, m)
				meter.close()
				switch {
				case err != nil:
					return err
				case changed:
					say("Installed %s in %s (licence: %s).", m.Name, m.Folder(puller.Config.ModelsDir), m.Licence)
				default:
					say("%s is already installed.", m.Name)
				}
			}
			a.embedWaiting()
			return nil
		},
	}
	c.Flags().StringVar(&from, "from", "", "take the files from this `folder`, without the network")
	return c
}

// A progressMeter shows a bar for each step on standard error, if that is a terminal.
type progressMeter struct {
	step string
	bar  *progressbar.ProgressBar
}

func (m *progressMeter) report(step string, done, total int64) {
	if m.bar == nil || step != m.step {
		m.close()
		m.step, m.bar = step, progressbar.NewOptions64(total,
			progressbar.OptionSetDescription(step),
			progressbar.OptionSetWriter(os.Stderr),
			progressbar.OptionSetVisibility(term.IsTerminal(int(os.Stderr.Fd()))),
			progressbar.OptionThrottle(100*time.Millisecond),
			progressbar.OptionClearOnFinish())
	}
	_ = m.bar.Set64(done) // A bar that cannot be drawn is no reason to stop.
}

func (m *progressMeter) close() {
	if m.bar != nil {
		_ = m.bar.Finish()
		m.bar = nil
	}
}
