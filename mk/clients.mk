# The real assistants, against a scripted model. Needs Linux on x86-64, Node.js 20 and unshare.
# Set ECC_CLIENTS to keep the download somewhere that outlives build/.
ECC_CLIENTS ?= build/clients

.PHONY: clients test-clients
clients: $(ECC_CLIENTS)/installed $(ECC_CLIENTS)/powershell/bin/pwsh $(ECC_CLIENTS)/node22/bin/node

test-clients: programs clients ## Relay work through the real assistants
	ECC_CLIENTS="$(abspath $(ECC_CLIENTS))" go test -tags sqlite_fts5,clients -count=1 -timeout 1h -v ./tests/clients

$(ECC_CLIENTS)/installed: tests/clients/package.json
	mkdir -p "$(@D)"
	cp $< "$(@D)"
	npm install --prefix "$(@D)" --ignore-scripts --no-audit --no-fund --no-package-lock
	touch "$@"

$(ECC_CLIENTS)/powershell/bin/pwsh:
	micromamba create -q -y -p '$(abspath $(ECC_CLIENTS))/powershell' -c conda-forge powershell=7.6.6

# Cursor's SDK crashes Node.js 20.
$(ECC_CLIENTS)/node22/bin/node:
	micromamba create -q -y -p '$(abspath $(ECC_CLIENTS))/node22' -c conda-forge nodejs=22
