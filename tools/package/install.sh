#!/bin/sh
# Usage: [PREFIX=/usr/local] [DESTDIR=] tools/package/install.sh BUILD-DIR [libkont]
# Copies a finished build, or only its library. Run it from the source root.
set -eu
umask 022

build=$1 what=${2:-kcts}
prefix=${PREFIX:-/usr/local}
case $prefix in
/*) ;;
*)
    echo "PREFIX must be an absolute path, not '$prefix'" >&2
    exit 2
    ;;
esac
root=${DESTDIR:-}$prefix
version=$(cat VERSION)

# copy DESTINATION FOLDER NAME...: what is there afterwards is readable, and holds no stale file.
copy() {
    to=$root/$1 from=$2
    shift 2
    mkdir -p "$to"
    for name; do
        rm -rf "${to:?}/$name"
        mkdir -p "$(dirname "$to/$name")"
        cp -RP "$from/$name" "$to/$name"
        find "$to/$name" -name __pycache__ -prune -exec rm -r {} +
        chmod -R u=rwX,go=rX "$to/$name"
    done
}

# describe NAME: its file for pkg-config.
describe() {
    mkdir -p "$root/lib/pkgconfig"
    {
        printf 'prefix=%s\n' "$prefix" | sed "s/[ \"'#\\\\]/\\\\&/g"
        sed "s/@VERSION@/$version/" "tools/package/$1.pc.in"
    } >"$root/lib/pkgconfig/$1.pc"
}

copy include ref/include kont kont.h
copy lib "$build/package" libkont.a "libkont.so.$version"
ln -sfn "libkont.so.$version" "$root/lib/libkont.so.${version%%.*}"
ln -sfn "libkont.so.${version%%.*}" "$root/lib/libkont.so"
copy share/doc/kont "$build" reference.html
describe kont

if [ "$what" = kcts ]; then
    # The runner finds everything in the folder of its real executable.
    copy lib/kcts "$build" kcts kcts-host kcts-bridge catalog.json traits.json adapters/libkont.so kotlin
    copy lib/kcts "$build" kcts-explorer adapters/libkont-explore.so explore/libtsan.so
    if [ -d "$build/jvm" ]; then copy lib/kcts "$build" jvm; else rm -rf "$root/lib/kcts/jvm"; fi
    copy lib/kcts/source . spec cases ref docs reports
    mkdir -p "$root/bin"
    ln -sfn ../lib/kcts/kcts "$root/bin/kcts"

    copy include harness/include kcts
    copy share/kcts harness template
    copy share/kcts harness/adapters/asyncio driver.py
    rm "$root/share/kcts/template/.clang-tidy"
    copy share/man/man1 docs kcts.1
    describe kcts
    describe kcts-explore
fi
echo "Installed $what $version in $root"
