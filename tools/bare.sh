#!/bin/sh
# Runs the README's commands, or the given ones, in a clone of the last commit on a Debian that
# has only git and make. It is this machine's release, from the mirror that apt uses here.
# Given a folder, it runs them in a copy of that, and the system has no git or make either.
# Usage, as root and from the source root: tools/bare.sh ['COMMANDS' [FOLDER]]
set -eu

fail() {
    echo "tools/bare.sh: $1" >&2
    exit 2
}

# The system is a tmpfs in a private namespace, so it goes with the last of its processes.
if [ $$ != 1 ] || [ -z "${KCTS_BARE_ROOT:-}" ]; then
    [ "$(id -u)" = 0 ] || fail 'a chroot needs root'
    command -v debootstrap >/dev/null || fail 'there is no debootstrap: run `make deps bare`'
    KCTS_BARE_ROOT=$(mktemp -d)
    export KCTS_BARE_ROOT
    trap 'rmdir "$KCTS_BARE_ROOT"' EXIT
    trap 'exit 1' HUP INT TERM
    unshare --mount --propagation private --pid --kill-child --mount-proc "$0" "$@"
    exit
fi
root=$KCTS_BARE_ROOT

commands=${1:-$(git show HEAD:README.md | sed -n '/^```sh$/,/^```$/{/^```$/q;/^```/!p}')}
[ -n "$commands" ] || fail 'the README has no commands'

suite=$(. /etc/os-release && echo "${VERSION_CODENAME:-}")
apt-get update -qq
mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' "Codename: $suite" | head -n 1)
[ -n "$mirror" ] || fail "apt has no source for a Debian release named '$suite'"
eval "$(apt-config shell http_proxy Acquire::http::Proxy https_proxy Acquire::https::Proxy)"
export http_proxy https_proxy

mount -t tmpfs -o mode=755 bare "$root"
folder=${2:-} tools=--include=git,make
[ -z "$folder" ] || tools=
debootstrap --variant=minbase $tools "$suite" "$root" "$mirror" >"$root/log" 2>&1 ||
    fail "debootstrap failed: $(tail "$root/log")"
apt-config dump --no-empty Acquire | grep -v IndexTargets >"$root/etc/apt/apt.conf.d/99host"
cp /etc/hosts "$root/etc"
mount -t proc proc "$root/proc"
mount --rbind /dev "$root/dev"
if [ -n "$folder" ]; then cp -R "$folder" "$root/kcts"; else git clone --quiet . "$root/kcts"; fi

env -i HOME=/root PATH=/usr/sbin:/usr/bin:/sbin:/bin \
    ${http_proxy:+"http_proxy=$http_proxy"} ${https_proxy:+"https_proxy=$https_proxy"} \
    "$(command -v chroot)" "$root" sh -exc "cd /kcts; $commands"
