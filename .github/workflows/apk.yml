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
    env:
      HAS_KEY: ${{ secrets.ANDROID_KEYSTORE_BASE64 != '' }}
    steps:
      - uses: actions/checkout@v4
      - name: A release needs a key, and a tag that is the project's version
        if: github.ref_type == 'tag'
        run: |
          version=$(android/build-apk --version)
          [[ $GITHUB_REF_NAME == "v$version" ]] || { echo "::error::The version is $version."; exit 1; }
          [[ $HAS_KEY == true ]] || { echo "::error::No key is set. See docs/android.md."; exit 1; }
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
      - name: Build a debug APK, whose key is new each time
        if: env.HAS_KEY != 'true'
        run: make apk
      - name: Build a bundle and an APK for each CPU, signed with the repository's key
        if: env.HAS_KEY == 'true'
        env:
          KEYSTORE: ${{ secrets.ANDROID_KEYSTORE_BASE64 }}
          P4A_RELEASE_KEYSTORE: ${{ runner.temp }}/release.keystore
          P4A_RELEASE_KEYSTORE_PASSWD: ${{ secrets.ANDROID_KEYSTORE_PASSWORD }}
          P4A_RELEASE_KEYALIAS: ${{ secrets.ANDROID_KEY_ALIAS }}
          P4A_RELEASE_KEYALIAS_PASSWD: ${{ secrets.ANDROID_KEY_PASSWORD }}
        run: |
          base64 --decode <<<"$KEYSTORE" >"$P4A_RELEASE_KEYSTORE"
          make aab
      - uses: actions/upload-artifact@v4
        with:
          name: net-android
          path: dist/android/net-*
          if-no-files-found: error

  start:
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: net-android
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
          script: android/start-on-device dist/android/*arm64-v8a*.apk
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: screenshots-and-log
          path: dist/android/trial
      - run: android/check-size dist/android/*.apk

  release:
    if: github.ref_type == 'tag'
    needs: start
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: net-android
      - name: Attach the signed files to a draft release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" --draft --title "Net $GITHUB_REF_NAME" net-*
