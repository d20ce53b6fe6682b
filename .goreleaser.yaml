version: 2
project_name: dictproc

builds:
  - env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X github.com/dictproc/dictproc/cmd.version={{ .Version }}"]

archives:
  - format_overrides:
      - goos: windows
        formats: [zip]
    files: [README.md, CHANGELOG.md, LICENSE, docs/*, examples/**/*]

checksum:
  name_template: checksums.txt
