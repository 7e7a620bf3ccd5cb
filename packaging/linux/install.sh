#!/bin/sh
# Installs ZZT Synth for the user who runs it, or with --uninstall removes it. Songs and the app's work stay.
set -eu

here=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)
programs="$HOME/.local/bin"
menu="${XDG_DATA_HOME:-$HOME/.local/share}/applications"

# Copies first and then swaps: writing over a library that a DAW has loaded would crash it.
put() {
  mkdir -p "$2"
  rm -rf "${2:?}/$1.new"
  cp -R "$here/$1" "$2/$1.new"
  sync "$2/$1.new"
  rm -rf "${2:?}/$1"
  mv "$2/$1.new" "$2/$1"
  echo "Installed $2/$1"
}

remove() {
  rm -rf "${2:?}/$1"
  echo "Removed $2/$1"
}

for_each_file() {
  "$1" "ZZT Synth.vst3" "$HOME/.vst3"
  "$1" "ZZT Synth.clap" "$HOME/.clap"
  "$1" zzt-synth "$programs"
  "$1" zztplay "$programs"
  "$1" zzt-synth.desktop "$menu"
}

# A desktop's PATH may lack the programs' folder, so the menu gets the whole path, quoted by its rules.
point_menu_at_app() {
  quoted=$(printf '%s' "$programs/zzt-synth" | sed -e 's/["`$\\]/\\&/g' -e 's/\\/\\\\/g' -e 's/%/%%/g')
  {
    grep -v '^Exec=' "$here/zzt-synth.desktop"
    printf 'Exec="%s" %%f\n' "$quoted"
  } >"$menu/zzt-synth.desktop"
}

case "$*" in
"")
  for_each_file put
  point_menu_at_app
  echo "Rescan plugins in your DAW. The app is in your menu."
  case ":$PATH:" in
  *":$programs:"*) ;;
  *) echo "To run zztplay by its name, add $programs to your PATH." ;;
  esac
  ;;
--uninstall) for_each_file remove ;;
*)
  echo "Usage: install.sh [--uninstall]" >&2
  exit 2
  ;;
esac
