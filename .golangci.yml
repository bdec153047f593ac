version: "2"

run:
  build-tags: [e2e]

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [chirograph]

linters:
  default: standard
  enable:
    - asasalint
    - bidichk
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errname
    - errorlint
    - exptostd
    - gocheckcompilerdirectives
    - gocognit
    - gocritic
    - intrange
    - makezero
    - mirror
    - modernize
    - nilnesserr
    - nolintlint
    - nosprintfhostport
    - predeclared
    - reassign
    - revive
    - sloglint
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign

  settings:
    gocognit:
      min-complexity: 30
    gocritic:
      # These two take strings.Contains("set", s) and y := append(x[:0], ...) for slips.
      disabled-checks: [argOrder, appendAssign]
    staticcheck:
      # The defaults, less De Morgan's law: !('a' <= c && c <= 'z') reads best as it is.
      checks: [all, -ST1000, -ST1003, -ST1016, -ST1020, -ST1021, -ST1022, -QF1001]
    nolintlint:
      allow-unused: true
      require-explanation: true
      require-specific: true
    sloglint:
      static-msg: true

    # Imports run one way. Each rule lets a package import the listed packages of ours and no others.
    depguard:
      rules:
        test-only:
          files: ["!$test"]
          deny:
            - pkg: github.com/fumiama/go-docx
              desc: it is AGPL-3.0 and loses text, so it is for tests only
            - pkg: github.com/google/go-cmp
              desc: it is for tests only
        leaves:
          list-mode: lax
          files:
            - "!$test"
            - ${config-path}/api/**
            - ${config-path}/internal/auth/**
            - ${config-path}/internal/charset/**
            - ${config-path}/internal/config/**
            - ${config-path}/internal/document/**
            - ${config-path}/internal/memory/**
            - ${config-path}/internal/outfile/**
            - ${config-path}/internal/picture/**
            - ${config-path}/internal/notation/**
            - ${config-path}/internal/raster/**
            - ${config-path}/internal/record/**
            - ${config-path}/internal/redline/**
            - ${config-path}/internal/seqdiff/**
            - ${config-path}/internal/each/**
            - ${config-path}/internal/wording/**
          allow: [chirograph/api, chirograph/internal/charset, chirograph/internal/document]
          deny: &ours
            - pkg: chirograph
              desc: imports run one way; see docs/architecture.md
        deepdiff:
          list-mode: lax
          files: ["!$test", "${config-path}/internal/deepdiff/**"]
          allow:
            - chirograph/api
            - chirograph/internal/charset
            - chirograph/internal/deepdiff
            - chirograph/internal/seqdiff
          deny: *ours
        # The stages of a comparison: each may import those before it.
        # Trace runs first, but reads lines as tokenize does and gives it corrections.
        trace:
          list-mode: lax
          files: ["!$test", "${config-path}/internal/compare/trace/**"]
          allow:
            - chirograph/internal/document
            - chirograph/internal/each
            - chirograph/internal/notation
            - chirograph/internal/script
            - chirograph/internal/wording
            - chirograph/internal/compare/tokenize
            - chirograph/internal/seqdiff
          deny: *ours
        tokenize:
          list-mode: lax
          files: ["!$test", "${config-path}/internal/compare/tokenize/**"]
          allow:
            - chirograph/api
            - chirograph/internal/document
            - chirograph/internal/each
            - chirograph/internal/notation
            - chirograph/internal/script
            - chirograph/internal/wording
          deny: *ours
        align:
          list-mode: lax
          files: ["!$test", "${config-path}/internal/compare/align/**"]
          allow:
            - chirograph/api
            - chirograph/internal/document
            - chirograph/internal/each
            - chirograph/internal/notation
            - chirograph/internal/script
            - chirograph/internal/wording
            - chirograph/internal/compare/tokenize
            - chirograph/internal/seqdiff
          deny: *ours
        reconcile:
          list-mode: lax
          files: ["!$test", "${config-path}/internal/compare/reconcile/**"]
          allow:
            - chirograph/api
            - chirograph/internal/document
            - chirograph/internal/each
            - chirograph/internal/notation
            - chirograph/internal/script
            - chirograph/internal/wording
            - chirograph/internal/compare/tokenize
            - chirograph/internal/compare/align
            - chirograph/internal/seqdiff
          deny: *ours
        fill:
          list-mode: lax
          files: ["!$test", "${config-path}/internal/compare/fill/**"]
          allow:
            - chirograph/api
            - chirograph/internal/document
            - chirograph/internal/each
            - chirograph/internal/script
            - chirograph/internal/wording
            - chirograph/internal/compare/tokenize
            - chirograph/internal/compare/align
            - chirograph/internal/picture
          deny: *ours
        judge:
          list-mode: lax
          files: ["!$test", "${config-path}/internal/compare/judge/**"]
          allow:
            - chirograph/api
            - chirograph/internal/document
            - chirograph/internal/each
            - chirograph/internal/notation
            - chirograph/internal/script
            - chirograph/internal/wording
            - chirograph/internal/compare/tokenize
            - chirograph/internal/compare/align
            - chirograph/internal/picture
            - chirograph/internal/seqdiff
          deny: *ours
        compose:
          list-mode: lax
          files: ["!$test", "${config-path}/internal/compare/compose/**"]
          allow:
            - chirograph/api
            - chirograph/internal/document
            - chirograph/internal/each
            - chirograph/internal/notation
            - chirograph/internal/script
            - chirograph/internal/wording
            - chirograph/internal/compare/tokenize
            - chirograph/internal/compare/align
            - chirograph/internal/compare/judge
            - chirograph/internal/redline
            - chirograph/internal/seqdiff
          deny: *ours
        compare:
          list-mode: lax
          files: ["!$test", "${config-path}/internal/compare/*.go"]
          allow:
            - chirograph/internal/compare
            - chirograph/internal/document
            - chirograph/internal/each
            - chirograph/internal/script
          deny: *ours
        script:
          list-mode: lax
          files: ["!$test", "${config-path}/internal/script/**"]
          allow:
            - chirograph/api
            - chirograph/internal/document
            - chirograph/internal/each
            - chirograph/internal/redline
            - chirograph/internal/wording
          deny: *ours
        report:
          list-mode: lax
          files: ["!$test", "${config-path}/internal/report/**"]
          allow:
            - chirograph/api
            - chirograph/internal/document
            - chirograph/internal/each
            - chirograph/internal/redline
            - chirograph/internal/script
            - chirograph/internal/wording
          deny: *ours
        extract:
          list-mode: lax
          files: ["!$test", "${config-path}/internal/extract/**"]
          allow:
            - chirograph/api
            - chirograph/internal/charset
            - chirograph/internal/document
            - chirograph/internal/each
            - chirograph/internal/notation
            - chirograph/internal/extract
            - chirograph/internal/wording
          deny: *ours
        annotate:
          list-mode: lax
          files: ["!$test", "${config-path}/internal/annotate/**"]
          allow: [chirograph/api, chirograph/internal/document, chirograph/internal/each, chirograph/internal/extract/pdf/object]
          deny: *ours
        trackchanges:
          list-mode: lax
          files: ["!$test", "${config-path}/internal/trackchanges/**"]
          allow:
            - chirograph/api
            - chirograph/internal/document
            - chirograph/internal/each
            - chirograph/internal/extract/docx
            - chirograph/internal/notation
            - chirograph/internal/redline
            - chirograph/internal/script
            - chirograph/internal/seqdiff
            - chirograph/internal/wording
          deny: *ours
        render:
          list-mode: lax
          files: ["!$test", "${config-path}/internal/render/**"]
          allow:
            - chirograph/api
            - chirograph/internal/each
            - chirograph/internal/document
            - chirograph/internal/notation
            - chirograph/internal/annotate
            - chirograph/internal/redline
            - chirograph/internal/render
            - chirograph/internal/report
            - chirograph/internal/script
            - chirograph/internal/wording
          deny: *ours
        web:
          list-mode: lax
          files: ["!$test", "${config-path}/internal/web/**"]
          allow: [chirograph/api, chirograph/examples/contracts, chirograph/internal/render]
          deny: *ours
        service:
          files: ["!$test", "${config-path}/internal/service/**"]
          deny:
            - pkg: chirograph/internal/cli
              desc: the service knows no transport
            - pkg: chirograph/internal/httpapi
              desc: the service knows no transport
            - pkg: chirograph/internal/mcp
              desc: the service knows no transport
            - pkg: chirograph/internal/web
              desc: the service knows no transport
        transports:
          files:
            - "!$test"
            - ${config-path}/internal/httpapi/**
            - ${config-path}/internal/mcp/**
          deny:
            - pkg: chirograph/internal/cli
              desc: the commands wire the transports, not the reverse
            - pkg: chirograph/internal/record
              desc: it calls any URL, so only the terminal may reach it
            - pkg: chirograph/internal/compare
              desc: a transport only translates; go through the service
            - pkg: chirograph/internal/deepdiff
              desc: a transport only translates; go through the service
            - pkg: chirograph/internal/extract
              desc: a transport only translates; go through the service

  exclusions:
    presets: [std-error-handling, common-false-positives]
    rules:
      - path: _test\.go
        linters: [gocognit, unparam]
      - path: _test\.go
        text: stringsbuilder
      # A reader returns io.EOF itself, and a wrapped one is a failure.
      - linters: [errorlint]
        source: "[=!]= io\\.EOF"

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
