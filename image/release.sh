#!/bin/bash
# Usage: release.sh TAG REPOSITORY [BASE], where REPOSITORY is the repository's address on GitHub.
#
# Makes the image, and puts everything that a release publishes into dist/release. It publishes
# nothing itself. `make release` runs it; see docs/image.md.
set -euo pipefail

HERE=$(dirname "$(realpath "$0")")
PROJECT=$(dirname "$HERE")
RELEASE=$PROJECT/dist/release
DRAFT=$RELEASE.draft # renamed at the end, so that a failure leaves nothing to publish
tag=${1:-} repository=${2:-} base=${3:-}

fail() { printf 'Error: %s\n' "$*" >&2 && exit 1; }

version=$(python -c 'import pidice; print(pidice.__version__)')
[[ $tag == "v$version" ]] ||
    fail "The tag is '$tag', but pidice/__init__.py says $version, so it must be v$version."
[[ $repository == https://* ]] || fail "Give the repository's address, as REPOSITORY=https://..."
rm -rf "$RELEASE" "$DRAFT"
mkdir -p "$DRAFT"
result=$DRAFT/pidice-$version

python -m build --wheel --outdir "$DRAFT" "$PROJECT"
python -m zipfile --create "$result-stl.zip" "$PROJECT"/hardware/stl/*.stl
OUT=$DRAFT VOICES='' bash "$HERE/make.sh" "$base" # a release has every natural voice
python "$HERE/sources.py" "$result-source-list.txt" "$result-source"
python "$HERE/manifest.py" "$result.img.xz" "$repository" "$tag" >"$DRAFT/pidice.rpi-imager-manifest"

too_large=$(find "$DRAFT" -size +2047M)
[[ ! $too_large ]] || fail "GitHub takes no file of 2 GiB or more, such as $too_large."
checksums=$(cd "$DRAFT" && sha256sum -- *)
echo "$checksums" >"$DRAFT/SHA256SUMS"
sed "s|VERSION|$version|g; s|REPOSITORY|$repository|g" "$HERE/release-notes.md" >"$RELEASE-notes.md"
mv "$DRAFT" "$RELEASE"
echo "The release is in $RELEASE."
