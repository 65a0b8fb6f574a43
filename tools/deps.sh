#!/bin/sh
# Installs the Debian packages that the named make targets need. Elsewhere, names them.
# With --hint first, it only says which are missing, to explain a failure.
set -eu

hint=
[ "${1:-}" != --hint ] || { hint=yes && shift; }

build='gcc libc6-dev ninja-build pkg-config python3 libjansson-dev'
check='check g++ libuv1-dev patch python3-junitparser'
kotlin='default-jdk-headless maven'
clang='clang libclang-rt-dev'
go='ca-certificates golang-go'
lint="$check $kotlin $clang $go clang-format clang-tidy git python3-venv"
site='python3-jinja2 python3-markdown-it'
browser='chromium chromium-driver python3-selenium'

wanted=$build
for target in ${*:-check}; do
    case $target in
    all | run | explore | install | install-libkont | amalgamation | reference | clean | deps) more= ;;
    check | check-long | asan | tsan | sanitize | sanitize-quick) more=$check ;;
    mutants | mutants-quick | mutants-sweeps | variants | variants-quick | check-triage) more=$check ;;
    check-package) more='g++ valgrind' ;;
    dist | distcheck | drift) more=git ;;
    bare) more='debootstrap git mount' ;;
    bare-archive) more="$kotlin debootstrap mount" ;;
    archive | check-jvm-kit) more=$kotlin ;;
    oracle | jvm-kit | check-spec | reach | sweep | fuzz | fuzz-quick | fuzz-kotlin-quick | jni) more=$kotlin ;;
    mutants-kotlinx | bridge | bridge-table) more=$kotlin ;;
    bench) more="$kotlin $go valgrind" ;;
    matrix | fuzz-kotlin)
        more="$kotlin g++" # Kotlin/Native links libstdc++.
        command -v micromamba >/dev/null ||
            echo "Debian has no micromamba. Put it on PATH, for Kotlin/Native's LLVM and for Node."
        ;;
    single-files) more="$kotlin $site" ;;
    musl) more=musl-tools ;;
    clang | fuzz-parsers) more="$check $clang" ;;
    lint-workflow) more=$go ;;
    lint | format) more=$lint ;;
    reports | coverage) more="$check $site lcov" ;;
    check-reports) more="$site $browser" ;;
    check-all) more="$lint $site $browser lcov musl-tools valgrind" ;;
    *)
        echo "tools/deps.sh does not know what \`make $target\` needs." >&2
        exit 2
        ;;
    esac
    wanted="$wanted $more"
done
wanted=$(printf '%s\n' $wanted | sort -u)

if ! command -v apt-get >/dev/null; then
    [ -n "$hint" ] || echo "There is no apt-get here. Install your system's equivalents of:" $wanted
    exit 0
fi

missing=
for package in $wanted; do
    dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
        missing="$missing $package"
done
[ -n "$missing" ] || exit 0

if [ -n "$hint" ]; then
    echo "These packages are missing:$missing. \`make deps $*\` installs them." >&2
    exit 0
fi

sudo=sudo
[ "$(id -u)" != 0 ] || sudo=
if [ -n "$sudo" ] && ! command -v sudo >/dev/null; then
    echo "There is no sudo here. As root, run: apt-get install$missing" >&2
    exit 1
fi
$sudo apt-get update
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends $missing
