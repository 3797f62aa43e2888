#!/usr/bin/env bash
# A plain install, with no extras and away from the checkout, must do the three main jobs.
# Usage: tests/install.sh wheel|git   (the wheel is built from the sdist)
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

if [ "$1" = wheel ]; then
  python -m build --outdir dist "$checkout" > build.log 2>&1 || { cat build.log; exit 1; }
  package=$(echo dist/*.whl)
else
  package="git+file://$checkout"
fi
"${PYTHON:-python3}" -m venv plain
plain/bin/pip install -q -c "$checkout/constraints.txt" "$package"

test -f plain/lib/python*/site-packages/essrepro/py.typed
test "$(plain/bin/essrepro rank --dataset demo --top 10 | wc -l)" -eq 11
grep -q 'id="candidates"' "$(plain/bin/essrepro report --dataset demo)"
plain/bin/essrepro reproduce --dataset demo
for page in imepp ih benchmark; do
  grep -q "<img" "essrepro-reports/$page.html"
done
echo "The plain install from $1 works."
