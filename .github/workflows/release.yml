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
    # The native command line starts only where glibc is as new as its builder's, and this one's is 2.34.
    container: public.ecr.aws/amazonlinux/amazonlinux:2023
    env:
      LANG: C.UTF-8
    timeout-minutes: 45
    steps:
      # The system's python3 is 3.9, which the wheel does not support. Git must come before the checkout.
      - name: Install the compiler's and the checks' tools
        run: |
          dnf install --assumeyes --quiet gcc glibc-devel zlib-devel libstdc++-static \
            diffutils findutils git gzip tar unzip python3.12 python3.12-pip
          ln -s /usr/bin/python3.12 /usr/local/bin/python3
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-java@v6
        with:
          distribution: temurin
          java-version: "17"
      - uses: graalvm/setup-graalvm@v1
        with:
          distribution: graalvm-community
          java-version: "25"
          set-java-home: "false"
          github-token: ${{ github.token }}
      - run: deploy/package
      - name: Check that the native command line was built
        run: ls dist/assay-native-*.tar.gz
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
