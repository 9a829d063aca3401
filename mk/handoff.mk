.PHONY: eval-handoff

TIERS ?= tier1,tier2,tier3
PARTS ?= scenarios,traps,marathon

eval-handoff: programs ## Measure the handoff on TRANSCRIPTS, a folder of real sessions, for each of TIERS that can run
	go run ./tests/handoff -data '$(TRANSCRIPTS)' -ecc '$(BUILD)/ecc' -tiers '$(TIERS)' -parts '$(PARTS)'
