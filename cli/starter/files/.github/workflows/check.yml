# To switch this on, add a repository variable (Settings > Secrets and variables > Actions) called
# SHADERPACK_REPOSITORY, with the owner/name of the GitHub repository that you got shaderpack from.
name: Check
on: [push, pull_request]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - if: vars.SHADERPACK_REPOSITORY == ''
        run: |
          echo "::error::Set the repository variable SHADERPACK_REPOSITORY: see .github/workflows/check.yml"
          exit 1
      - uses: actions/checkout@v6
      - uses: actions/checkout@v6
        with:
          repository: ${{ vars.SHADERPACK_REPOSITORY }}
          path: .shaderpack
      # Builds the tool, checks the pack, plays it through the game's states, and marks each
      # finding on its line.
      - uses: ./.shaderpack
        with:
          render: true
          html: findings
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v6
        with:
          name: findings
          path: findings
      - run: shaderpack test --software
      - run: shaderpack build
      - uses: actions/upload-artifact@v6
        with:
          name: pack
          path: dist/*.zip
