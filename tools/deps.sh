#!/bin/sh
# Installs the Debian packages that the named make targets need. Elsewhere, names them.
set -eu

build='gcc libc6-dev ninja-build pkg-config python3 libjansson-dev'
check='check g++ libuv1-dev patch perl python3-junitparser valgrind'
kotlin='default-jdk-headless maven'
clang='clang libclang-rt-dev'
lint="$check $kotlin $clang clang-format clang-tidy python3-venv"
reports="$check lcov python3-jinja2 python3-markdown-it"
browser='chromium chromium-driver python3-selenium'

wanted=$build
for target in ${*:-check}; do
    case $target in
    check | sanitize | sanitize-quick | mutants | mutants-quick | variants | check-triage) wanted="$wanted $check" ;;
    oracle | reach | fuzz | fuzz-quick | fuzz-kotlin-quick | jni) wanted="$wanted $kotlin" ;;
    bench) wanted="$wanted $kotlin golang-go valgrind" ;;
    matrix | fuzz-kotlin)
        wanted="$wanted $kotlin g++" # Kotlin/Native links libstdc++.
        command -v micromamba >/dev/null ||
            echo "Debian has no micromamba. Put it on PATH, for Kotlin/Native's LLVM and for Node."
        ;;
    single-files) wanted="$wanted $kotlin $reports" ;;
    musl) wanted="$wanted musl-tools" ;;
    clang | fuzz-parsers) wanted="$wanted $check $clang" ;;
    lint | format) wanted="$wanted $lint" ;;
    reports | coverage) wanted="$wanted $reports" ;;
    check-reports) wanted="$wanted $reports $browser" ;;
    check-all) wanted="$wanted $lint $reports $browser musl-tools" ;;
    esac
done
wanted=$(printf '%s\n' $wanted | sort -u)

if ! command -v apt-get >/dev/null; then
    echo "There is no apt-get here. Install your system's equivalents of:" $wanted
    exit 0
fi

missing=
for package in $wanted; do
    if [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" != installed ]; then
        missing="$missing $package"
    fi
done
[ -n "$missing" ] || exit 0

sudo=sudo
[ "$(id -u)" != 0 ] || sudo=
$sudo apt-get update
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends $missing
