name: APK

on:
  push:
    branches: [main]
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: apk-${{ github.ref }}
  cancel-in-progress: true

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 150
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
            libltdl-dev libssl-dev libtool patch pkg-config unzip zip zlib1g-dev
      - name: Complete the runner's Android SDK
        run: android/build-apk --list-sdk | xargs "$ANDROID_HOME/cmdline-tools/latest/bin/sdkmanager"
      - run: make apk
      - uses: actions/upload-artifact@v4
        with:
          name: net-debug-apk
          path: dist/android/*.apk
          if-no-files-found: error

  start:
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: net-debug-apk
          path: dist/android
      - name: Let the emulator use KVM
        run: sudo chmod a+rw /dev/kvm
      - name: Start the APK on an emulator
        uses: reactivecircus/android-emulator-runner@v2
        with:
          api-level: 36
          target: google_apis # these images translate ARM code, so this is the APK that ships
          arch: x86_64
          profile: pixel_6
          script: android/start-on-device dist/android/*.apk
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: screenshots-and-log
          path: dist/android/trial
