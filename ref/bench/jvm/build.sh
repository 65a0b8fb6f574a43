#!/bin/sh
# build.sh TOOLCHAIN JMH JAR: compiles the Kotlin here, and the harness that JMH generates for it.
set -eu

libraries=$(printf '%s:' "$1"/lib/*.jar "$2"/*.jar)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

"$1/launch" org.jetbrains.kotlin.cli.jvm.K2JVMCompiler -no-stdlib -no-reflect -Werror \
    -classpath "$libraries" "$(dirname "$0")"/*.kt -d "$work/classes"
java -cp "$libraries$work/classes" org.openjdk.jmh.generators.bytecode.JmhBytecodeGenerator \
    "$work/classes" "$work/generated" "$work/classes" >/dev/null
javac -cp "$libraries$work/classes" -d "$work/classes" "$work"/generated/bench/jmh_generated/*.java
jar --create --file "$3" -C "$work/classes" .
