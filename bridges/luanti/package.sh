#!/usr/bin/env bash
# Usage: package.sh BUILT_MOD FOLDER
# Leaves the mod in FOLDER/wildkin, with the libraries that Luanti itself does not bring.
set -euo pipefail
mod=$2/wildkin
rm -rf "$mod"
mkdir -p "$2"
cp -r "$1" "$mod"
find "$mod/runtime" -name '*.so*' -exec strip --strip-unneeded {} +

mapfile -t libraries < <(ldd "$mod"/runtime/bridge.so "$mod"/runtime/lib/wildkin/plugins/*.so |
    awk '$1 ~ /^lib(cjson|inih|microhttpd|xxhash|zip)\./ { print $3 }' | sort -u)
mkdir "$mod/runtime/licences"
for library in "${libraries[@]}"; do
    cp -L "$library" "$mod/runtime/lib"
    package=$(dpkg-query -S "*/${library##*/}" | cut -d: -f1 | head -n 1)
    cp "/usr/share/doc/$package/copyright" "$mod/runtime/licences/$package.txt"
done
echo "The Luanti mod is $mod"
