name: sojourner
version: ${VERSION}
version_schema: none
arch: ${ARCH}
section: devel
maintainer: The Sojourner project
homepage: https://github.com/sojourner-mc/sojourner
license: Apache-2.0
description: |
  Model checker for Java programs
  It explores every thread schedule and input choice, and gives either a proof
  or the execution that fails.
depends:
  - default-jdk-headless | java11-sdk-headless
recommends:
  - z3
contents:
  - {src: sojourner, dst: /usr/bin/sojourner}
  - {src: completions/sojourner.bash, dst: /usr/share/bash-completion/completions/sojourner}
  - {src: completions/sojourner.zsh, dst: /usr/share/zsh/vendor-completions/_sojourner}
  - {src: completions/sojourner.fish, dst: /usr/share/fish/vendor_completions.d/sojourner.fish}
  - {src: LICENSE, dst: /usr/share/doc/sojourner/copyright}
  - {src: NOTICE, dst: /usr/share/doc/sojourner/NOTICE}
  - {src: README.md, dst: /usr/share/doc/sojourner/README.md}
  - {src: docs, dst: /usr/share/doc/sojourner/docs, type: tree}
  - {src: examples, dst: /usr/share/doc/sojourner/examples, type: tree}
