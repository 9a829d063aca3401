# Models and their runtimes, for a checkout. Needs python3 with pip and venv; test-models also needs micromamba.

# The makers' own build. Packages bundle the same version.
ONNX_RUNTIME_VERSION := 1.24.4
LLAMA_CPP            := llama.cpp=9222=cpu_*
TEST_MODEL           := HuggingFaceTB/SmolLM2-360M-Instruct a10cc1512eabd3dde888204e902eca88bddb4951

ONNX_RUNTIME := $(BUILD)/$(if $(EXE),onnxruntime.dll,libonnxruntime$(suffix $(LIBRARY)))
MODELS       := $(abspath $(BUILD))/models
LLAMA_SERVER := $(BUILD)/llama/bin/llama-server
TEST_GGUF    := $(BUILD)/smollm2.gguf

.PHONY: onnx-runtime models language-model test-models reference-vectors

models: all $(ONNX_RUNTIME) ## Put ONNX Runtime beside ecc, and the models for recall in build/models
	ECC_MODELS_DIR='$(MODELS)' $(BUILD)/ecc models pull

language-model: $(LLAMA_SERVER) $(TEST_GGUF) ## Put llama-server and a small GGUF model in build/

test-models: models language-model ## Run the tests that need real models
	go test -count=1 -tags=sqlite_fts5,models -timeout 30m ./tests/models

reference-vectors: ## Compute the sentence-transformers vectors and scores that test-models compares with
	python3 -m venv $(BUILD)/reference
	$(BUILD)/reference/bin/pip install -q sentence-transformers==6.3.0
	$(BUILD)/reference/bin/python tests/models/reference.py
	$(BUILD)/reference/bin/python tests/models/reference_reranker.py

# The library comes out of the makers' wheel for the platform, and their licences stay in $(BUILD)/onnxruntime.
ONNX_WHEEL_linux-amd64   := manylinux_2_28_x86_64
ONNX_WHEEL_linux-arm64   := manylinux_2_28_aarch64
ONNX_WHEEL_windows-amd64 := win_amd64
ONNX_WHEEL_darwin-arm64  := macosx_14_0_arm64

onnx-runtime: $(ONNX_RUNTIME)
$(ONNX_RUNTIME):
	$(if $(ONNX_WHEEL_$(PLATFORM)),,$(error ONNX Runtime has no build for $(PLATFORM): run make, and put build/ on PATH))
	rm -rf $(BUILD)/wheel
	python3 -m pip install -q --no-deps --no-compile --only-binary :all: --python-version 3.11 \
	  --platform $(ONNX_WHEEL_$(PLATFORM)) --target $(BUILD)/wheel onnxruntime==$(ONNX_RUNTIME_VERSION)
	mkdir -p $(BUILD)/onnxruntime
	cp $(BUILD)/wheel/onnxruntime/LICENSE $(BUILD)/wheel/onnxruntime/ThirdPartyNotices.txt $(BUILD)/onnxruntime/
	mv $(BUILD)/wheel/onnxruntime/capi/$(basename $(@F)).* $@
	rm -rf $(BUILD)/wheel

$(LLAMA_SERVER):
	micromamba create -q -y -p '$(abspath $(BUILD))/llama' -c conda-forge '$(LLAMA_CPP)'

$(TEST_GGUF):
	python3 -m venv $(BUILD)/convert
	$(BUILD)/convert/bin/pip install -q -r tests/models/requirements.txt
	HF_HOME='$(abspath $(BUILD))/convert/hub' $(BUILD)/convert/bin/python tests/models/convert.py $(TEST_MODEL) $@.partial
	mv $@.partial $@
	rm -rf $(BUILD)/convert
