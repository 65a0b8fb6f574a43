#!/bin/sh
# Usage: check_tail_calls.sh JDK JAR
# Fails if the compiler gave one of the adapter's suspend functions a frame of its own. An inline
# function of the library has its frame in its caller, and so has a call that returns Nothing or
# a value class.
set -eu

classes=$("$1/bin/jar" tf "$2" | sed -n 's/\.class$//p')
# shellcheck disable=SC2086 # one argument a class
frames=$("$1/bin/javap" -p -cp "$2" $classes |
    sed -n 's/.*class \([^ ]*\) extends kotlin\.coroutines\.jvm\.internal\..*/\1/p' |
    grep -Ev '[$]inlined[$]|_(consume_each|with_lock|with_permit|await_cancellation)[$]|[$]receiveCatching[$]' |
    sort | xargs)
expected='kcts.jni.InterceptingFrame kcts.jni.Prototype kcts.jni.RestrictedFrame'
if [ "$frames" != "$expected" ]; then
    printf 'The frame classes are\n  %s\nand should be\n  %s\n' "$frames" "$expected" >&2
    exit 1
fi
