#!/bin/bash
# Usage: make.sh [BASE], where `python` has pidice and Piper. `make image` runs it; see docs/image.md.
set -euo pipefail

BASE_URL=https://downloads.raspberrypi.com/raspios_lite_arm64/images/raspios_lite_arm64-2026-10-06/2026-10-06-raspios-trixie-arm64-lite.img.xz
BASE_SHA256=483db18a48da399b5b7022ffae9a07bc6d99daab30e593aedac09b69ff422843

HERE=$(dirname "$(realpath "$0")")
PROJECT=$(dirname "$HERE")
WORK=$(realpath -m "${WORK:-$PROJECT/build/image}") # keeps the base and the voices for the next run
OUT=${OUT:-$PROJECT/dist}
CARD=$WORK/card.img
REPORTS=$WORK/reports # what fill.sh writes about the card
ROOM=1024 # MiB for the program. Pi OS takes the rest of a real card at its first start.
export PIDICE_HOME=$WORK/home PATH=$PATH:/usr/sbin:/sbin

base=${1:-}

step() { printf '\n== [%d min] %s\n' $((SECONDS / 60)) "$*"; }
fail() { printf 'Error: %s\n' "$*" >&2 && exit 1; }

is_the_base() { [[ -f $1 && $(sha256sum <"$1") == "$BASE_SHA256  -" ]]; }

download_base() {
    base=$WORK/${BASE_URL##*/}
    is_the_base "$base" && return
    curl --fail --location --progress-bar --output "$base" "$BASE_URL" ||
        fail "Could not download $BASE_URL. If you have the file, use 'make image BASE=FILE'."
    is_the_base "$base" && return
    rm "$base"
    fail "The download's checksum is not $BASE_SHA256, so it was thrown away."
}

unpack_base() {
    [[ -f $base ]] || fail "There is no file $base."
    # With --force, a file that is not compressed is just copied.
    xz --decompress --stdout --force -- "$base" | dd of="$CARD" bs=64K conv=sparse status=none ||
        fail "$base is damaged."
    [[ $(partx --noheadings --raw --output TYPE "$CARD" 2>/dev/null | xargs) == '0xc 0x83' ]] ||
        fail "$base is not a Raspberry Pi OS image, as an .img or .img.xz file."
}

prepare_voices() {
    local all
    all=$(python -c 'from pidice.devices.speech.install import USUAL; print(*USUAL)')
    read -ra languages <<<"${VOICES:-$all}"
    mkdir -p "$PIDICE_HOME/voices"
    python "$HERE/voices.py" "${languages[@]}" ||
        fail "No image was made, because a natural voice is missing or incomplete." \
            "docs/image.md says how to ask for fewer languages, or to use a mirror."
}

fill_card() {
    local voices sudo=()
    read -r voices _ < <(du --summarize --block-size=1M "$PIDICE_HOME/voices")
    truncate --size "+$((ROOM + voices))M" "$CARD"
    echo ', +' | sfdisk --quiet --no-reread --no-tell-kernel -N 2 "$CARD"
    [[ $(id -u) == 0 ]] || sudo=(sudo "--preserve-env=http_proxy,https_proxy,PIP_INDEX_URL")
    rm -rf "$REPORTS"
    mkdir "$REPORTS" # made now, so that root does not own it
    "${sudo[@]}" "$HERE/with-arm.sh" bash "$HERE/fill.sh" "$CARD" "$REPORTS" "$PIDICE_HOME/voices" \
        "${languages[@]}"
}

version=$(sed -n 's/^__version__ = "\(.*\)"$/\1/p' "$PROJECT/pidice/__init__.py")
result=$OUT/pidice-$version
mkdir -p "$WORK" "$OUT"
exec 9>"$WORK/lock"
flock -n 9 || fail "An image is being made already."
trap 'rm -f "$CARD" "$CARD.xz"' EXIT

step "1 of 4: Raspberry Pi OS"
[[ $base ]] || download_base
unpack_base
step "2 of 4: The natural voices"
prepare_voices
step "3 of 4: Installing and checking, which is slow under the emulator"
fill_card
step "4 of 4: Compressing"
xz --threads=0 --verbose --force "$CARD"
mv "$CARD.xz" "$result.img.xz"
for report in "$REPORTS"/*; do cp "$report" "$result-${report##*/}"; done

step "Made $result.img.xz, with natural voices for: ${languages[*]}"
echo "What it carries, and under which licences, is in $result-licences.txt."
