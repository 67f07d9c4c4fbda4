version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - gocritic
    - intrange
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - wastedassign
  settings:
    depguard:
      rules:
        # Rules and values do no I/O, and their tests need no store.
        pure:
          files: ["**/internal/model/*", "**/internal/money/*", "**/internal/search/*", "**/internal/likeness/*", "**/internal/schema/*", "**/internal/fault/*", "**/internal/i18n/*", "**/internal/codec/*", "**/internal/wire/*"]
          list-mode: lax
          deny:
            - pkg: github.com/aedifica/aedifica/functions/internal
          allow:
            - github.com/aedifica/aedifica/functions/internal/codec
            - github.com/aedifica/aedifica/functions/internal/fault
            - github.com/aedifica/aedifica/functions/internal/i18n
            - github.com/aedifica/aedifica/functions/internal/model
            - github.com/aedifica/aedifica/functions/internal/money
            - github.com/aedifica/aedifica/functions/internal/schema
            - github.com/aedifica/aedifica/functions/internal/search
            - github.com/aedifica/aedifica/functions/internal/testkit/assert
            - github.com/aedifica/aedifica/functions/internal/wire
        # Imports point one way: door, ops, office, record, access, store.
        store:
          files: ["**/internal/store/**", "!$test"]
          deny:
            - pkg: github.com/aedifica/aedifica/functions/internal/access
            - pkg: github.com/aedifica/aedifica/functions/internal/record
            - pkg: github.com/aedifica/aedifica/functions/internal/office
            - pkg: github.com/aedifica/aedifica/functions/internal/ops
            - pkg: github.com/aedifica/aedifica/functions/internal/web
            - pkg: github.com/aedifica/aedifica/functions/internal/files
            - pkg: github.com/aedifica/aedifica/functions/internal/bridge
            - pkg: github.com/aedifica/aedifica/functions/internal/cli
            - pkg: github.com/aedifica/aedifica/functions/internal/app
        # Access knows no kind of record.
        access:
          files: ["**/internal/access/**", "!$test"]
          deny:
            - pkg: github.com/aedifica/aedifica/functions/internal/record
            - pkg: github.com/aedifica/aedifica/functions/internal/office
            - pkg: github.com/aedifica/aedifica/functions/internal/ops
            - pkg: github.com/aedifica/aedifica/functions/internal/migrate
            - pkg: github.com/aedifica/aedifica/functions/internal/web
            - pkg: github.com/aedifica/aedifica/functions/internal/files
            - pkg: github.com/aedifica/aedifica/functions/internal/bridge
            - pkg: github.com/aedifica/aedifica/functions/internal/cli
            - pkg: github.com/aedifica/aedifica/functions/internal/app
        # The engine knows no subject.
        record:
          files: ["**/internal/record/**", "!$test"]
          deny:
            - pkg: github.com/aedifica/aedifica/functions/internal/office
            - pkg: github.com/aedifica/aedifica/functions/internal/ops
            - pkg: github.com/aedifica/aedifica/functions/internal/migrate
            - pkg: github.com/aedifica/aedifica/functions/internal/web
            - pkg: github.com/aedifica/aedifica/functions/internal/files
            - pkg: github.com/aedifica/aedifica/functions/internal/bridge
            - pkg: github.com/aedifica/aedifica/functions/internal/cli
            - pkg: github.com/aedifica/aedifica/functions/internal/app
        # Subjects know no operation and no door.
        office:
          files: ["**/internal/office/**", "!$test"]
          deny:
            - pkg: github.com/aedifica/aedifica/functions/internal/ops
            - pkg: github.com/aedifica/aedifica/functions/internal/migrate
            - pkg: github.com/aedifica/aedifica/functions/internal/web
            - pkg: github.com/aedifica/aedifica/functions/internal/bridge
            - pkg: github.com/aedifica/aedifica/functions/internal/cli
            - pkg: github.com/aedifica/aedifica/functions/internal/app
            - pkg: github.com/aedifica/aedifica/functions/internal/store/sqlite
            - pkg: github.com/aedifica/aedifica/functions/internal/store/firestore
        # Operations know no door.
        ops:
          files: ["**/internal/ops/**", "!$test"]
          deny:
            - pkg: github.com/aedifica/aedifica/functions/internal/web
            - pkg: github.com/aedifica/aedifica/functions/internal/files
            - pkg: github.com/aedifica/aedifica/functions/internal/bridge
            - pkg: github.com/aedifica/aedifica/functions/internal/cli
            - pkg: github.com/aedifica/aedifica/functions/internal/app
        # File formats reach no store.
        files:
          files: ["**/internal/files/**", "!$test"]
          deny:
            - pkg: github.com/aedifica/aedifica/functions/internal/store
            - pkg: github.com/aedifica/aedifica/functions/internal/access
            - pkg: github.com/aedifica/aedifica/functions/internal/web
        # The bridge is a client, and holds nothing of the server.
        bridge:
          files: ["**/internal/bridge/**", "!$test"]
          deny:
            - pkg: github.com/aedifica/aedifica/functions/internal/store
            - pkg: github.com/aedifica/aedifica/functions/internal/access
            - pkg: github.com/aedifica/aedifica/functions/internal/record
            - pkg: github.com/aedifica/aedifica/functions/internal/office
            - pkg: github.com/aedifica/aedifica/functions/internal/ops
            - pkg: github.com/aedifica/aedifica/functions/internal/web
        # What is only for tests and development is never linked into the product.
        product:
          files: ["**/internal/**", "!**/internal/testkit/**", "!**/internal/e2e/**", "!**/internal/tools/**", "!**/internal/web/oauth/oauthtest/**", "!$test"]
          deny:
            - pkg: github.com/aedifica/aedifica/functions/internal/testkit
            - pkg: github.com/aedifica/aedifica/functions/internal/e2e
            - pkg: github.com/aedifica/aedifica/functions/internal/tools
    revive:
      rules:
        - name: exported
          arguments: [disableStutteringCheck]
        - name: package-comments
        - name: error-naming
        - name: error-return
        - name: indent-error-flow
        - name: receiver-naming
        - name: superfluous-else
        - name: unreachable-code
        - name: unused-parameter
        - name: var-naming

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

run:
  allow-parallel-runners: true
