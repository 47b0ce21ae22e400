#!/bin/sh
# graphcheck. The tarball after this script is unpacked once, into a folder that only you can write.
# Later starts use shell built-ins alone. The names are odd so as to leave your environment intact.

# The folder appears whole or not at all, and so does each file of a repair, so processes may race.
unpack() (
  PATH=/usr/bin:/bin${PATH:+:$PATH}
  umask 077
  work=$(mktemp -d "$_gc_dir.XXXXXX") || exit
  trap 'rm -rf "$work"' EXIT
  trap exit HUP INT TERM
  new=$work/${_gc_dir##*/}
  mkdir "$new" && tail -n +@LINE@ "$0" | tar -xzof - -C "$new" || exit
  if [ -d "$_gc_dir" ]; then mv -f "$new"/* "$_gc_dir/"; else mv "$new" "${_gc_dir%/*}/"; fi
) </dev/null >/dev/null 2>&1

# False if a file is gone, is empty, or has been written to since it was unpacked with the stamp.
intact() {
  [ -x "$_gc_dir/deno" ] || return
  for _gc_file in @FILES@; do
    [ -s "$_gc_dir/$_gc_file" ] && [ ! "$_gc_dir/$_gc_file" -nt "$_gc_dir/@STAMP@" ] || return
  done
}

# Returns only if the folder cannot be used. Its parent must stop others from replacing it.
start() {
  case $_gc_dir in /*) ;; *) return ;; esac
  [ -O "${_gc_dir%/*}" ] || [ -k "${_gc_dir%/*}" ] || return
  [ -e "$_gc_dir" ] || unpack
  [ -O "$_gc_dir" ] && [ ! -h "$_gc_dir" ] || return
  intact || { unpack; intact; } || return
  export DENO_DIR="$_gc_dir/cache" DENO_NO_UPDATE_CHECK=1 DENO_NO_PACKAGE_JSON=1
  # Left to itself, V8 keeps several times as much garbage as a long run has data.
  _gc_heap=--min-semi-space-size=8,--max-semi-space-size=8
  _gc_heap=$_gc_heap,--initial-old-space-size=36,--heap-growing-percent=20
  # For a quick start: read no file of another command, and cache the code of every function and
  # not just the top level.
  exec "$_gc_dir/deno" run -Aq --no-config --no-lock --no-npm --no-remote \
    --unstable-lazy-dynamic-imports --v8-flags="--no-lazy,$_gc_heap" \
    "$_gc_dir/main.js" "$@"
}

# Deno stops if HOME is a file, such as /dev/null.
[ -d "$HOME" ] || unset HOME
_gc_dir=${XDG_CACHE_HOME:-${HOME:+$HOME/.cache}}
if [ -n "$_gc_dir" ]; then
  [ -d "$_gc_dir" ] || { [ -O "${_gc_dir%/*}" ] && command -p mkdir -m 700 "$_gc_dir" 2>/dev/null; }
  _gc_dir=$_gc_dir/graphcheck-@HASH@
  start "$@"
fi
_gc_dir=${TMPDIR:-/tmp}/graphcheck-@HASH@-$(command -p id -u)
start "$@"

echo "install.unpack_failed: Cannot unpack graphcheck into your cache folder or into $_gc_dir" >&2
echo "Fix: Set XDG_CACHE_HOME to a folder of yours that has 150 MB free and allows programs." >&2
exit 3
