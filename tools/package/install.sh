#!/bin/sh
# Usage: [PREFIX=/usr/local] [DESTDIR=] tools/package/install.sh BUILD-DIR
# Copies a finished build. Run it from the source root.
set -eu
umask 022

build=$1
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

# The runner finds everything in the folder of its real executable.
copy lib/kcts "$build" kcts kcts-host catalog.json adapters/libkont.so kotlin
copy lib/kcts "$build" kcts-explorer adapters/libkont-explore.so explore/libtsan.so
copy lib/kcts/source . spec cases ref docs reports
mkdir -p "$root/bin"
ln -sfn ../lib/kcts/kcts "$root/bin/kcts"

copy include harness/include kcts
copy include ref/include kont kont.h
copy lib "$build/package" libkont.a "libkont.so.$version"
ln -sfn "libkont.so.$version" "$root/lib/libkont.so.${version%%.*}"
ln -sfn "libkont.so.${version%%.*}" "$root/lib/libkont.so"

copy share/kcts harness template
rm "$root/share/kcts/template/.clang-tidy"
copy share/man/man1 docs kcts.1

mkdir -p "$root/lib/pkgconfig"
for name in kcts kcts-explore kont; do
    {
        printf 'prefix=%s\n' "$prefix" | sed "s/[ \"'#\\\\]/\\\\&/g"
        sed "s/@VERSION@/$version/" "tools/package/$name.pc.in"
    } >"$root/lib/pkgconfig/$name.pc"
done
echo "Installed kcts $version in $root"
