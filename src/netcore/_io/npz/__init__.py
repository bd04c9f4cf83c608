"""The pack file: a zip of numpy arrays with a JSON manifest. docs/formats.md describes it."""
