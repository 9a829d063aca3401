.PHONY: eval

eval: headers ## Measure recall on DATA, a folder of retrieval sets; EVAL takes more flags
	go run ./tests/eval -data '$(DATA)' $(EVAL)
