name: Evaluate

on: pull_request

permissions:
  contents: read

jobs:
  evaluate:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      # ASSAY_WHEEL is the address at which you keep the wheel that deploy/package builds.
      - run: pip install "$ASSAY_WHEEL"
        env:
          ASSAY_WHEEL: ${{ vars.ASSAY_WHEEL }}
      - run: python app.py > answers.jsonl
      - run: >-
          assay compare answers.jsonl --config eval/assay.json
          --junit gates.xml --rows rows.csv --html report.html --format markdown >> "$GITHUB_STEP_SUMMARY"
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: evaluation
          path: |
            gates.xml
            rows.csv
            report.html
