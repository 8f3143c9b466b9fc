#!/bin/bash
# pidice-hotspot.service runs this as root with `open`, and afterwards always with `close`.
#
# This script only checks whether the box's request file exists, and never reads it. systemd
# empties that file's folder whenever the box stops, so the Wi-Fi cannot outlive a crash.
set -euo pipefail
export LC_ALL=C # nmcli translates its answers
umask 027       # only the box's group may read the password

ROOT=${PIDICE_ROOT:-} # the tests run it in a folder
REQUEST=$ROOT/run/pidice/hotspot
ANSWER=$ROOT/run/pidice-hotspot/network
RADIO_WAS_OFF=$ROOT/var/lib/pidice-hotspot/radio-was-off
PROFILE=$ROOT/run/NetworkManager/system-connections/pidice-hotspot.nmconnection
ADDRESS=10.42.0.1

fail() { echo "$*" >&2 && exit 1; }

digits() { shuf --random-source=/dev/urandom --repeat --input-range=0-9 --head-count="$1" | tr -d '\n'; }

radios() { nmcli --get-values TYPE,STATE device | sed -n 's/^wifi://p'; }

switch_radio_on() {
    local states
    states=$(radios)
    [[ $states ]] || fail "NetworkManager knows no Wi-Fi radio."
    if [[ $(nmcli radio wifi) != enabled ]]; then
        # NetworkManager keeps the radio on after a power cut, so this note must survive one too.
        touch "$RADIO_WAS_OFF"
        sync "$RADIO_WAS_OFF" "${RADIO_WAS_OFF%/*}"
        nmcli radio wifi on
    fi
    for _ in {1..20}; do
        [[ $(radios) != *connect* ]] || return 0 # disconnected, connecting or connected
        sleep 0.5
    done
    fail "The Wi-Fi radio stays $(radios)."
}

# The profile is a file in memory, so that the password is neither on the card nor on a command line.
write_profile() (
    umask 077
    mkdir -p "${PROFILE%/*}"
    cat >"$PROFILE" <<PROFILE
[connection]
id=pidice-hotspot
type=wifi
autoconnect=false

[wifi]
mode=ap
ssid=$1
# Linux allows this channel when no country is set. See docs/phone.md.
band=bg
channel=6

[wifi-security]
key-mgmt=wpa-psk
proto=rsn
pairwise=ccmp
group=ccmp
# Off. With protected management frames, a Pi's access point fails to start or to let phones in.
pmf=1
# Off, or some devices would ask for a PIN in place of the password.
wps-method=1
psk=$2

[ipv4]
method=shared
address1=$ADDRESS/24

[ipv6]
method=disabled
PROFILE
)

open_wifi() {
    local name password
    [[ -e $REQUEST ]] || return 0
    # The name changes too, or a phone that has joined before would try the old password.
    name=PIDICE-$(digits 2)
    password=$(digits 12)
    switch_radio_on
    write_profile "$name" "$password"
    nmcli connection load "$PROFILE"
    nmcli --wait 30 connection up id pidice-hotspot
    echo "$name $password $ADDRESS" >"$ANSWER.new"
    mv "$ANSWER.new" "$ANSWER"
    while [[ -e $REQUEST ]]; do sleep 1; done
}

close_wifi() {
    # Removing the request tells the box that the Wi-Fi could not be opened.
    [[ $SERVICE_RESULT == success ]] || rm -f "$REQUEST" || true
    if [[ -e $PROFILE ]]; then
        nmcli connection delete id pidice-hotspot || true
        rm -f "$PROFILE"
    fi
    if [[ -e $RADIO_WAS_OFF ]]; then
        nmcli radio wifi off
        rm "$RADIO_WAS_OFF"
    fi
}

"$1_wifi"
