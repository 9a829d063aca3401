# The page of `ecc ui`. Its tests need Chromium: on PATH, or named by ECC_CHROMIUM.
UI_TEST   := go test -tags sqlite_fts5,ui -count=1 ./tests/ui
UI_VENDOR := cli/ui/page/vendor

.PHONY: test-ui bench-ui screenshots-ui vendor-ui

test-ui: programs ## Test the page in headless Chromium
	$(UI_TEST) -timeout 30m

bench-ui: programs ## Time the page at 10,000 notes and 100,000 events
	$(UI_TEST) -run '^$$' -bench . -benchtime 5x -timeout 30m

screenshots-ui: programs ## Picture every view in build/screenshots; TRANSCRIPTS=DIR imports sessions first
	$(UI_TEST) -run TestEveryView -screenshots '$(abspath $(BUILD))/screenshots' -transcripts '$(abspath $(TRANSCRIPTS))'

vendor-ui: ## Copy the page's libraries, at the versions in package.json, from node_modules
	cp node_modules/cytoscape/dist/cytoscape.esm.min.mjs $(UI_VENDOR)/cytoscape.js
	cp node_modules/htm/preact/standalone.module.js $(UI_VENDOR)/preact.js
	cp node_modules/node-diff3/dist/js/diff3.mjs $(UI_VENDOR)/diff3.js
	cp node_modules/node-diff3/dist/ts/diff3.d.ts $(UI_VENDOR)/diff3.d.ts
	cp node_modules/node-diff3/LICENSE.md $(UI_VENDOR)/node-diff3.LICENSE
	for name in cytoscape htm preact; do cp node_modules/$$name/LICENSE $(UI_VENDOR)/$$name.LICENSE || exit; done
