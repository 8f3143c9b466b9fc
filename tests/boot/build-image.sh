#!/bin/bash
# Usage, as root: build-image.sh ARCHITECTURE SUITE MIRROR FOLDER, with lgpio's source in FOLDER.
#
# Makes a Debian that stands in for fresh Raspberry Pi OS Lite. What is common to both machines is
# here; amd64.sh and arm64.sh each add `packages`, `tools`, `make_modules` and `make_disk`.
set -euo pipefail
architecture=$1 suite=$2 mirror=$3 out=$(realpath "$4")
here=$(dirname "$(realpath "$0")")
root=$out/root workshop=$out/workshop extras=$out/extras

bootstrap() {
    mmdebstrap --quiet --variant=apt --architectures="$architecture" --dpkgopt=force-unsafe-io \
        --dpkgopt='path-exclude=/usr/share/man/*' "${@:2}" "$suite" "$1" "$mirror"
}

make_root() {
    bootstrap "$root" "${packages[@]}" \
        --include=systemd-sysv,udev,dbus,kmod,sudo,passwd,procps,e2fsprogs,python3 \
        --include=network-manager,wpasupplicant,dnsmasq-base,iw,rfkill,wireless-regdb,iproute2 \
        --include=alsa-utils,ca-certificates,nftables,"linux-image-$architecture"
}

make_workshop() {
    bootstrap "$workshop" "${tools[@]}" \
        --include="linux-headers-$architecture",make,gcc,swig,python3-dev,python3-setuptools
    mkdir "$workshop/modules"
    cp "$here/fake_oled.c" "$workshop/modules"
}

compile_modules() {
    echo "obj-m := fake_oled.o $*" >"$workshop/modules/Kbuild"
    chroot "$workshop" sh -c "make -s -C /usr/src/linux-headers-*-$architecture M=/modules modules"
    cp "$workshop"/modules/*.ko "$extras"
}

make_lgpio() {
    # Raspberry Pi OS has python3-lgpio and Debian has not.
    local package=$workshop/package
    mkdir -p "$workshop/lgpio" "$package/DEBIAN" "$package/usr/lib/python3/dist-packages"
    tar -xf "$out"/lgpio-*.tar.gz -C "$workshop/lgpio" --strip-components 1
    chroot "$workshop" sh -c 'cd /lgpio && PYPI=1 CFLAGS=-w /usr/bin/python3 setup.py -q build'
    cp "$workshop"/lgpio/build/lib*/*lgpio* "$package/usr/lib/python3/dist-packages"
    printf '%s\n' 'Package: python3-lgpio' 'Version: 0.2.2' "Architecture: $architecture" \
        'Maintainer: pidice' 'Description: lgpio for the boot test' >"$package/DEBIAN/control"
    dpkg-deb --build "$package" "$extras/debs"
}

imitate_pi_os() {
    chroot "$root" sh -ec 'groupadd --system gpio; groupadd --system i2c'
    printf 'SUBSYSTEM=="%s", GROUP="%s", MODE="0660"\n' gpio gpio i2c-dev i2c \
        >"$root/etc/udev/rules.d/99-pi.rules"
    mkdir -p "$root/boot/firmware"
    printf '%s\n' '#dtparam=i2c_arm=on' 'dtparam=audio=on' '[all]' >"$root/boot/firmware/config.txt"
    printf '%s\n' '[main]' WirelessEnabled=false >"$root/var/lib/NetworkManager/NetworkManager.state"
    echo 'options rfkill default_state=0' >"$root/etc/modprobe.d/rfkill_default.conf"
    printf '%s\n' '[Journal]' Storage=volatile |
        install -D -m 644 /dev/stdin "$root/usr/lib/systemd/journald.conf.d/40-rpi-volatile-storage.conf"
    echo raspberrypi >"$root/etc/hostname"
    echo '127.0.0.1 localhost raspberrypi' >"$root/etc/hosts"
}

add_rig() {
    mkdir "$root/rig"
    cat >"$root/etc/systemd/system/rig.service" <<UNIT
[Unit]
Before=pidice.service
[Service]
ExecStartPre=/bin/sh /rig/guest/$architecture.sh
ExecStart=/usr/bin/python3 /rig/guest/listen.py
TimeoutStartSec=infinity
[Install]
WantedBy=multi-user.target
UNIT
    systemctl --quiet --root "$root" enable rig.service
}

packages=() tools=()
# shellcheck source=/dev/null
source "$here/$architecture.sh"
rm -rf --one-file-system "$root" "$workshop" "$extras"
mkdir -p "$extras/debs"
make_root
make_workshop
make_modules
make_lgpio
imitate_pi_os
add_rig
cp "$root"/boot/vmlinuz-* "$out/vmlinuz"
cp "$root"/boot/initrd.img-* "$out/initrd.img"
make_disk
rm -rf --one-file-system "$root" "$workshop"
chown -R --reference "$out" "$out"
