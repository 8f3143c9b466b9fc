#!/bin/bash
# Usage, under with-arm.sh: fill.sh CARD REPORTS VOICES LANGUAGE...
#
# Runs the box's own installer inside the image CARD, and adds these languages from the folder VOICES.
# The spoken check's files and the lists of licences and sources go to the folder REPORTS.
set -euo pipefail
umask 022
card=$1 reports=$2 voices=$3 languages=("${@:4}")
here=$(dirname "$(realpath "$0")")
root=$(dirname "$card")/root

start_of() { echo $(($(partx --noheadings --nr "$1" --output START "$card") * 512)); }
boot=$card@@$(start_of 1) # mtools reaches the boot partition with no mount

inside() {
    chroot "$root" env -i PATH=/usr/sbin:/usr/bin LANG=C.UTF-8 PIP_CERT=/run/certificates \
        "QEMU_CPU=$QEMU_CPU" ${http_proxy:+"http_proxy=$http_proxy"} ${https_proxy:+"https_proxy=$https_proxy"} \
        ${PIP_INDEX_URL:+"PIP_INDEX_URL=$PIP_INDEX_URL"} "$@"
}

open_card() {
    mkdir -p "$root"
    local loop folder
    loop=$(losetup --find --show --offset "$(start_of 2)" "$card")
    # A device that is in use is detached only when its last user ends, however that happens.
    exec 8<"$loop"
    losetup --detach "$loop"
    e2fsck -fp "$loop" || (($? == 1))
    resize2fs "$loop"
    mount "$loop" "$root"
    if [[ ! -d $root/usr/lib/aarch64-linux-gnu || ! -d $root/boot/firmware ]]; then
        echo "Error: The base must be 64-bit Raspberry Pi OS, Bookworm or later." >&2
        exit 1
    fi

    # Files in these folders do not stay in the image, and its /dev has none of the PC's disks.
    for folder in boot/firmware dev run tmp; do mount -t tmpfs none "$root/$folder"; done
    mount -t proc none "$root/proc"
    cp -a /dev/{null,zero,random,urandom,fd,stdin,stdout,stderr} "$root/dev"
    mcopy -i "$boot" ::config.txt "$root/boot/firmware"
}

# Gives the image the PC's network settings, and keeps packages from starting their daemons.
add_network_settings() {
    local name
    cp /etc/ssl/certs/ca-certificates.crt "$root/run/certificates"
    for name in hosts resolv.conf; do
        mv "$root/etc/$name" "$root/run"
        cp "/etc/$name" "$root/etc"
    done
    printf '#!/bin/sh\nexit 101\n' | install /dev/stdin "$root/usr/sbin/policy-rc.d"
}

remove_network_settings() {
    mv "$root"/run/{hosts,resolv.conf} "$root/etc"
    rm "$root/usr/sbin/policy-rc.d"
}

install_box() {
    mkdir -p "$root/run/source" "$root/var/lib/pidice/voices"
    tar -C "$here/.." --exclude='./.*' --exclude=./build --exclude=./dist -c . |
        tar -C "$root/run/source" -x
    cp -r --no-preserve=mode "${languages[@]/#/$voices/}" "$root/var/lib/pidice/voices"
    inside /run/source/systemd/install.sh --image </dev/null
    inside chown -R pidice: /var/lib/pidice
    inside apt-get clean
}

# Runs as the box's own user, and so also proves that this user can read the program and the voices.
check_speech() {
    inside setpriv --reuid=pidice --regid=pidice --init-groups \
        env PATH=/usr/local/bin:/usr/bin PIDICE_HOME=/var/lib/pidice \
        /opt/pidice/current/bin/python -I - /tmp/spoken "${languages[@]}" <"$here/spoken_check.py"
    cp "$root"/tmp/spoken/* "$reports"
}

close_card() {
    python3 "$here/licences.py" "$root" >"$reports/licences.txt"
    python3 "$here/licences.py" "$root" --sources >"$reports/source-list.txt"
    mcopy -o -i "$boot" "$root/boot/firmware/config.txt" ::
    mcopy -o -i "$boot" "$reports/licences.txt" ::pidice-licences.txt
    sync --file-system "$root"
    fstrim "$root" || true # only makes the image smaller
    umount --recursive "$root"
}

open_card
bash "$here/first-start.sh" "$root" --check
add_network_settings
install_box
remove_network_settings
check_speech
bash "$here/first-start.sh" "$root"
close_card
