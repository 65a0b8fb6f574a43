#!/bin/sh
# Usage: tools/package/archive.sh BUILD-DIR
# Packs a finished build and its JVM kit as a tree that works wherever it is unpacked.
set -eu

build=$1
name=kcts-$(cat VERSION)
stage=$build/archive
root=$stage/$name

rm -rf "$stage"
DESTDIR=$stage PREFIX=/$name tools/package/install.sh "$build" >/dev/null
for program in kcts kcts-bridge; do
    strip -o "$root/lib/kcts/$program" "$build/package/$program"
done
sed -i 's|^prefix=.*|prefix=${pcfiledir}/../..|' "$root"/lib/pkgconfig/*.pc
mv "$root/lib/kcts/jvm" "$root"
ln -s ../../jvm "$root/lib/kcts"
ln -s lib/kcts/source/docs "$root"

# The terms of what it has of others: Jansson is in the runner and the bridge, and Kotlin's jars are in the kit.
install -D -m 644 /usr/share/doc/libjansson-dev/copyright "$root/share/doc/kcts/jansson.txt"
install -m 644 /usr/share/common-licenses/Apache-2.0 "$root/share/doc/kcts/kotlin.txt"

archive=$build/$name-linux-$(uname -m).tar.gz
tar -C "$stage" --owner=0 --group=0 -czf "$archive" "$name"
rm -r "$stage"
echo "Made $archive"
