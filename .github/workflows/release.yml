# A tag such as v1.2.0 is tested, built, and left as a draft release for a maintainer to publish.
name: release

on:
  push:
    tags: ['v[0-9]*']

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/ci.yml

  draft:
    needs: test
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: write
    defaults:
      run: {shell: 'bash -leo pipefail {0}'} # a login shell activates micromamba's environment
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-go@v5
        with:
          go-version: '1.26'
          check-latest: true
          cache: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          environment-name: release
          create-args: --channel conda-forge goreleaser=2.11.2
      - run: packaging/build --version "$GITHUB_REF_NAME"
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          tar -czf dist/claude-plugin.tar.gz -C dist claude-plugin
          flags=(--draft --verify-tag --notes-file CHANGELOG.md)
          if [[ $GITHUB_REF_NAME == *-* ]]; then flags+=(--prerelease); fi
          gh release create "$GITHUB_REF_NAME" "${flags[@]}" dist/shellbrake_* dist/checksums.txt \
            dist/homebrew/shellbrake.rb dist/npm/*.tgz dist/claude-plugin.tar.gz
