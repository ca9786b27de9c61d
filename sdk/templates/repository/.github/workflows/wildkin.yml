# Set the repository variable WILDKIN_URL to the address of Wildkin's tarball, such as an asset of one
# of your own releases. If your roles build on the game's, fetch its Assets.zip from a private place too,
# and add --pack with its path to each command.
name: Wildkin
on: [push, pull_request]
permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - name: Get Wildkin
        env:
          WILDKIN_URL: ${{ vars.WILDKIN_URL }}
        run: |
          mkdir "$RUNNER_TEMP/wildkin"
          curl -fsSL "${WILDKIN_URL:?set this repository variable}" |
            tar -xz --strip-components 1 -C "$RUNNER_TEMP/wildkin"
          echo "$RUNNER_TEMP/wildkin/bin" >> "$GITHUB_PATH"
      - run: wildkin check . --format github
      - run: wildkin probe . --format github
      - run: wildkin test . --seeds 10
      - name: Tell what the pull request changes
        if: github.event_name == 'pull_request'
        run: |
          git worktree add --detach "$RUNNER_TEMP/old" "origin/$GITHUB_BASE_REF"
          wildkin diff "$RUNNER_TEMP/old" . --format markdown >> "$GITHUB_STEP_SUMMARY" || [ $? = 1 ]
