version: "2"
linters:
  default: standard
  enable: [errorlint, gocritic, misspell, nilerr, nolintlint, revive, unconvert, unparam]
  settings:
    revive:
      rules: [{name: exported, arguments: [disableStutteringCheck]}, {name: package-comments}, {name: unused-parameter}]
  exclusions:
    generated: strict
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
