name: APK

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  apk:
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: "17"
      - name: Install what python-for-android compiles with
        run: |
          sudo apt-get update
          sudo apt-get install --yes autoconf automake autopoint cmake gettext libffi-dev \
            libltdl-dev libssl-dev libtool pkg-config unzip zip zlib1g-dev
      - name: Complete the runner's Android SDK
        run: android/build-apk --list-sdk | xargs "$ANDROID_HOME/cmdline-tools/latest/bin/sdkmanager"
      - run: make apk
      - uses: actions/upload-artifact@v4
        with:
          name: net-debug-apk
          path: dist/android/*.apk
          if-no-files-found: error
