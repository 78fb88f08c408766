# Builds the packages of a tag, and keeps them with the run. It publishes nothing.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  package:
    runs-on: ubuntu-26.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-java@v6
        with:
          distribution: temurin
          java-version: "17"
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - run: deploy/package
      - name: Check that the tag names the version that was built
        if: github.ref_type == 'tag'
        run: test -f "dist/assay-${GITHUB_REF_NAME#v}.tar.gz"
      - name: Use each package as its user would
        run: .ci/packages dist
      - uses: actions/upload-artifact@v7
        with:
          name: dist
          path: dist
          if-no-files-found: error
          compression-level: 0
