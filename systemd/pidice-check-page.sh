#!/bin/bash
# Runs as root, and leaves a page on the card's boot drive that any computer can open.
#
#   copy      takes the page that the box has offered. pidice-check-page.service runs this.
#   stopped   writes a page of its own if the box has failed before it could offer one.
#
# A power cut during a write can damage the boot drive. A page's last line stands for its result,
# and nothing is written unless that line differs from the one on the drive.
set -euo pipefail

ROOT=${PIDICE_ROOT:-} # the tests run it in a folder
OFFER=$ROOT/run/pidice/check-page
PAGE=$ROOT/boot/firmware/pidice-check.txt
WORK=$ROOT/run/pidice-check-page # in memory, so it is empty at each start
DRAFT=$WORK/draft
MOST_WRITES=5 # until the next start, so that a loose wire cannot keep the drive busy

publish() {
    [[ $(tail -n 1 "$DRAFT") != "$(tail -n 1 "$PAGE" 2>/dev/null)" ]] || return 0
    echo >>"$WORK/writes"
    (($(wc -l <"$WORK/writes") <= MOST_WRITES)) || return 0
    cat "$DRAFT" >"$PAGE.new"
    sync "$PAGE.new"
    mv -f "$PAGE.new" "$PAGE"
    sync --file-system "$PAGE"
}

copy() {
    touch "$WORK/box-has-checked"
    # The offer is moved first, so that a newer one is not deleted unread.
    mv -fT "$OFFER" "$OFFER.taken"
    dd if="$OFFER.taken" of="$DRAFT" iflag=nofollow,nonblock bs=64K count=1 status=none
    publish
}

# Prints where Python failed and the kind of error. Its message is left out, as it can hold a name.
last_error() {
    journalctl --boot --unit pidice.service --output cat --lines 60 |
        grep -oE '^  File "/(opt|usr)/[^"]+", line [0-9]+|^[A-Za-z_.]+Error\b' | tail -n 6 || true
}

stopped() {
    [[ $SERVICE_RESULT != success && ! -e $WORK/box-has-checked ]] || return 0
    local installed=("$ROOT"/opt/pidice/current/lib/python3*/site-packages/pidice-*.dist-info)
    local version=${installed[0]##*/pidice-}
    local model
    model=$(tr -d '\0' 2>/dev/null <"$ROOT/proc/device-tree/model") || model='?'
    {
        printf '\xef\xbb\xbf' # the byte order mark makes every editor show æ, ø and å
        printf '%s\n\n' \
            'The program could not start. Write the card again. If that does not help, report the fault and attach this file.' \
            'Programmet kunne ikke starte. Lav kortet forfra. Hjælper det ikke, så meld fejlen, og vedhæft denne fil.' \
            'Programmet fikk ikke startet. Lag kortet på nytt. Hjelper ikke det, melder du feilen og legger ved denne filen.'
        last_error
        echo "pidice ${version%.dist-info}, $model: $SERVICE_RESULT ${EXIT_STATUS:-}"
    } >"$DRAFT"
    publish
}

mkdir -p "$WORK"
exec 9>"$WORK/lock"
flock 9
case $1 in
copy) copy ;;
stopped) stopped ;;
esac
