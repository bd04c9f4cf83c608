# `make apk` reads this. Paths are relative to this folder.

[app]
title = Net
# Android knows an app by these two. After a release, changing either one strands the saves.
package.domain = org.netpuzzle
package.name = net
version.filename = ../pyproject.toml
version.regex = \nversion = "(.*)"

source.dir = app
source.include_exts = py
requirements = python3,kivy,netcore
p4a.local_recipes = recipes
p4a.source_dir = ../build/android/p4a
# Or it would ask PyPI for a wheel named after each recipe: `android` and `netcore` there are not ours.
p4a.extra_args = --skip-prebuilt
android.blacklist_src = left-out.txt
android.add_src = java
android.add_resources = res

icon.filename = ../src/netapp/platform/icon.png
icon.adaptive_foreground.filename = art/icon-foreground.png
icon.adaptive_background.filename = art/icon-background.png
presplash.filename = art/splash.jpg
android.presplash_color = #14171E

orientation = portrait, landscape, portrait-reverse, landscape-reverse
android.manifest.orientation = fullUser
fullscreen = 1
android.display_cutout = shortEdges
android.permissions = android.permission.VIBRATE
android.manifest.intent_filters = intent-filters.xml
# These name the backup rules, and turn predictive Back off so that Back still arrives as a key.
android.extra_manifest_application_arguments = application-attributes.txt

android.archs = arm64-v8a, armeabi-v7a
android.api = 36
android.minapi = 24
android.ndk = 28c
# The SDK is the user's own: nothing is installed in it, and no licence is accepted for them.
android.skip_update = True
# build-apk fills these in. Buildozer heeds a variable only for a key that is here.
android.sdk_path =
android.ndk_path =
android.ant_path =

[buildozer]
build_dir = ../build/android/buildozer
bin_dir = ../dist/android
log_level = 2
warn_on_root = 0
