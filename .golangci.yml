version: "2"
run:
  build-tags: [sqlite_fts5, hosts, clients, models, ui, dist, faults]
linters:
  default: standard
  enable: [bodyclose, depguard, errorlint, gocritic, misspell, nilerr, revive, rowserrcheck, unconvert, unparam, usestdlibvars]
  settings:
    depguard:
      rules:
        front-ends-only-run-sql:
          files: ["**/cli/**", "**/hooks/**", "**/mcp/**", "!$test"]
          list-mode: lax
          allow: [ecc/core/model/catalog, ecc/core/model/pull] # Models are files, and are pulled without a database.
          deny:
            - pkg: ecc/core
              desc: front-ends reach memory only by running SQL
        core-knows-no-front-end:
          files: ["**/core/**", "!$test"]
          deny:
            - { pkg: ecc/sql, desc: core sees only store.Conn }
            - { pkg: ecc/cli, desc: core knows no front-end }
            - { pkg: ecc/hooks, desc: core knows no assistant }
            - { pkg: ecc/mcp, desc: core knows no front-end }
  exclusions:
    presets: [std-error-handling]
    rules:
      - { path: sql/bridge/, text: dupSubExpr } # It is in the pointer checks that cgo generates.
formatters:
  enable: [gofmt]
