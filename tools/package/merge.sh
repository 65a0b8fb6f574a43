#!/bin/sh
# Compiles sources of libkont into one object.
# usage: merge.sh OUTPUT COMPILER ARGUMENT...
set -eu
output=$1 cc=$2
shift 2

if $cc -dM -E - </dev/null | grep -q __clang__; then
    $cc -r "$@" -o "$output"
else
    # gcc can inline across the files, and still leave an ordinary object.
    inlining='-flto -flto-partition=one -finline-limit=150 --param inline-unit-growth=200'
    inlining="$inlining -fipa-cp-clone -fno-tree-vectorize" # It would only pack pairs of words, at a loss.
    $cc -r $inlining "$@" -o "$output.lto"
    $cc -r $inlining -flinker-output=nolto-rel "$output.lto" -o "$output"
fi
