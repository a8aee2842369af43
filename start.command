#!/bin/sh
# Serves Tefuda and opens the host's page. On a Mac, double-click it.
cd "$(dirname "$0")" || exit 1

for name in python3 python3.15 python3.14 python3.13 python3.12 python3.11 python; do
    python=$(command -v "$name") || continue
    # Without Apple's developer tools, this one only offers to install them.
    if [ "$python" = /usr/bin/python3 ] && [ "$(uname)" = Darwin ] && ! xcode-select -p >/dev/null 2>&1; then
        continue
    fi
    if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' >/dev/null 2>&1; then
        exec "$python" run.py serve --open "$@"
    fi
done

echo "Tefuda needs Python 3.11 or newer. Install it from https://www.python.org/downloads/"
echo "and then double-click start.command again."
echo
echo "Tefudaを動かすには Python 3.11 以降が必要です。https://www.python.org/downloads/ から"
echo "インストールして、もう一度 start.command をダブルクリックしてください。"
exit 1
