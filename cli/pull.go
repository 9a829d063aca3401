package cli

import "github.com/spf13/cobra"

func pullCommand(a *app) *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:   "pull",
		Short: "Merge what your other machines have pushed, and erase what they erased",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			r, err := a.remote()
			if err != nil {
				return err
			}
			defer r.Close()
			merged, err := r.Pull(a.ctx, a.checkout())
			if err != nil {
				return err
			}
			return a.sayMerged(r.URL(), merged)
		},
	})
}
