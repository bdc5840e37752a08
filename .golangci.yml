version: "2"

linters:
  default: standard
  enable:
    - copyloopvar
    - gocritic
    - misspell
    - nolintlint
    - unconvert

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
