package catalog

import "testing"

func TestRecommend(t *testing.T) {
	const gb = 1000 << 20 // as much of a gigabyte as a system reports
	for machine, want := range map[Machine]string{
		{Memory: 4 * gb, Cores: 8, GPU: "NVIDIA"}:  "",
		{Memory: 64 * gb, Cores: 2}:                "",
		{Cores: 16}:                                "",
		{Memory: 8 * gb, Cores: 8, GPU: "Apple"}:   "tier3",
		{Memory: 32 * gb, Cores: 4}:                "tier3",
		{Memory: 12 * gb, Cores: 8}:                "tier3c",
		{Memory: 16 * gb, Cores: 8}:                "tier3b",
		{Memory: 16 * gb, Cores: 2, GPU: "NVIDIA"}: "tier3b",
	} {
		if model, ok := machine.Recommend(); model.Tier != want || ok != (want != "") {
			t.Errorf("%s: got %q, want %q", machine, model.Tier, want)
		}
	}
}
