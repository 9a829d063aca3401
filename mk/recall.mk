.PHONY: eval eval-notes

eval: headers ## Measure recall on DATA, a folder of retrieval sets; EVAL takes more flags
	go run ./tests/eval -data '$(DATA)' $(EVAL)

PAIRS ?= tests/testdata/likeness/held-out.tsv,tests/testdata/likeness/development.tsv

eval-notes: headers ## Measure how well duplicates and contradictions are told, on the labelled PAIRS
	go run ./tests/eval -pairs '$(PAIRS)' $(EVAL)
