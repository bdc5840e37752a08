# Copy this into .github/workflows of a Maven or Gradle project. Violations show in its Security tab and on pull requests.
name: Sojourner
on:
  push:
  pull_request:

permissions:
  contents: read
  security-events: write

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: "21"
      - uses: actions/setup-go@v5
        with:
          go-version: "1.26"
          cache: false
      - run: go install github.com/sojourner-mc/sojourner/cmd/sojourner@latest
      - run: sojourner classpath --maven-repo ~/.m2/repository
      - run: sojourner test --time-limit 2m --sarif sojourner.sarif --html sojourner.html
      # A violation fails the step above.
      - if: ${{ !cancelled() && hashFiles('sojourner.sarif') != '' }}
        uses: github/codeql-action/upload-sarif@v3
        with:
          sarif_file: sojourner.sarif
          category: sojourner
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: sojourner
          path: sojourner.html
