#!/bin/bash
# Usage: first-start.sh ROOT [--check]
#
# Makes the Raspberry Pi OS in the folder ROOT start without questions, and share no secret with
# other cards. With --check, it only refuses a system that has been started or has a login.
set -euo pipefail
cd "$1"
units=etc/systemd/system

refuse_a_used_system() {
    local logins
    logins=$(awk -F: '$2 !~ /^[!*]/ { print $1 }' etc/shadow | xargs)
    if [[ $logins ]] || grep -qsE '^[0-9a-f]{32}$' etc/machine-id; then
        echo "Error: The base has been started or has a login${logins:+ ($logins)}, and every card" \
            "would share its secrets. Use one as it was downloaded." >&2
        exit 1
    fi
}

mask() { ln -sf /dev/null "$units/$1"; }

skip_waits_at_boot() {
    mkdir -p etc/cloud "$units/userconfig.service.d"
    touch etc/cloud/cloud-init.disabled
    mask NetworkManager-wait-online.service
    mask systemd-networkd-wait-online.service
    mask systemd-firstboot.service
    cat >"$units/userconfig.service.d/only-from-a-file.conf" <<'UNIT'
# With no such file, this would ask for a user on a screen that the box does not have.
[Unit]
RequiresMountsFor=/boot/firmware
ConditionPathExists=|/boot/firmware/userconf
ConditionPathExists=|/boot/firmware/userconf.txt
UNIT
}

# SSH is disabled and not masked, so that Pi OS's `ssh` file can still switch it on.
disable_ssh() {
    rm -f "$units"/*.wants/ssh.{service,socket}
    # At a first start, systemd enables whatever no preset forbids.
    mkdir -p etc/systemd/system-preset
    printf 'disable %s\n' ssh.service ssh.socket >etc/systemd/system-preset/10-no-ssh.preset
}

switch_radios_off() {
    mkdir -p var/lib/NetworkManager
    printf '%s\n' '[main]' WirelessEnabled=false >var/lib/NetworkManager/NetworkManager.state
    mask bluetooth.service
}

# Each card makes its own secrets. /etc/machine-id stays, since Pi OS detects a first start by it.
delete_secrets() {
    rm -f etc/ssh/ssh_host_* var/lib/dbus/machine-id var/lib/NetworkManager/secret_key \
        var/lib/systemd/{random-seed,credential.secret}
}

name_the_box() {
    echo pidice >etc/hostname
    sed -i 's/\braspberrypi\b/pidice/' etc/hosts
}

refuse_a_used_system
[[ ${2:-} != --check ]] || exit 0
skip_waits_at_boot
disable_ssh
switch_radios_off
delete_secrets
name_the_box
