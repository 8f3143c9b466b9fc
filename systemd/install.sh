#!/bin/bash
# Turns Raspberry Pi OS Lite into the box. See --help, and docs/build.md.
#
# Each version is built in its own folder while the old one keeps running. One symlink then makes
# it current. If the new version does not start, the symlink is pointed back at the old one.
set -euo pipefail
shopt -s nullglob
umask 022
export ORT_DISABLE_TELEMETRY=1 # a natural voice is tried out before it is kept

ROOT=${PIDICE_ROOT:-} # the tests install into a folder
SOURCE=$(dirname "$(dirname "$(realpath "${BASH_SOURCE[0]}")")")
OPT=$ROOT/opt/pidice
CURRENT=$OPT/current
DATA=$ROOT/var/lib/pidice
COMMAND=$ROOT/usr/local/bin/pidice
BOOT_CONFIG=$ROOT/boot/firmware/config.txt
MODULES=$ROOT/etc/modules-load.d/pidice.conf
# This name sorts after Pi OS's own setting for the journal, and before one made in raspi-config.
JOURNAL_CONFIG=$ROOT/etc/systemd/journald.conf.d/60-pidice.conf
CHECK_PAGE=$ROOT/boot/firmware/pidice-check.txt
REBOOT_FLAG=$ROOT/run/reboot-required
UNITS=$ROOT/etc/systemd/system
DECLINED=$OPT/no-natural
BEGIN='# pidice: its installer rewrites the lines from here'
END='# pidice: to here'

amplifier='' natural='' language='' ask=yes reboot='' action=install_box
release='' # the folder that is to become current
paused=''  # whether the box must be started again when the installer exits
advice=()  # messages to print last, so that they do not scroll out of sight

usage() {
    cat <<TEXT
Usage: sudo systemd/install.sh [OPTION]...

Installs or upgrades the box. It is safe to run again, and always keeps games and boards.

  --amplifier         the sound goes through a MAX98357A (remembered)
  --no-amplifier      it no longer does
  --natural LANGUAGE  get the natural voice for this language, and not for the box's own or all
  --no-natural        get no natural voice (remembered)
  --unattended        ask nothing: get the natural voice, and do not restart the Pi
  --reboot            restart the Pi at the end if that is needed
  --uninstall         remove the program and leave the games and boards
  --image             install into a card image that is not running, for 'make image'
  --help              show this
TEXT
}

step() { printf '\n== %s\n' "$*"; }
fail() { printf 'Error: %s\n' "$*" >&2 && exit 1; }

read_options() {
    while (($#)); do
        case $1 in
        --amplifier) amplifier=yes ;;
        --no-amplifier) amplifier=no ;;
        --natural)
            natural=yes language=${2:-}
            is_language "$language" || fail "--natural needs one of these languages: $(languages)."
            shift
            ;;
        --no-natural) natural=no language='' ;;
        --unattended) ask='' ;;
        --reboot) reboot=yes ;;
        --uninstall) action=uninstall_box ;;
        --image) action=install_in_image ;;
        -h | --help) usage && exit ;;
        *) fail "There is no option $1. Try --help." ;;
        esac
        shift
    done
    [[ -t 0 ]] || ask=''
}

# Listing the languages needs nothing but Python, so it works before anything is built.
languages() {
    PYTHONPATH=$SOURCE "$ROOT/usr/bin/python3" -BP \
        -c 'from pidice.catalogues import languages; print(*languages())'
}

is_language() { [[ $1 =~ ^[a-z-]+$ && " $(languages) " == *" $1 "* ]]; }

check_system() {
    [[ $(id -u) == 0 ]] || fail "This needs root. Type it again with sudo in front."
    [[ -d $ROOT/run/systemd/system || $action == install_in_image ]] ||
        fail "This needs a system that was started by systemd."
    [[ $(findmnt -no FSTYPE "$ROOT/") != overlay ]] ||
        fail "The overlay file system is on, so nothing would be kept. Turn it off with" \
            "'sudo raspi-config', under Performance Options, and restart."
    exec 9>"$ROOT/run/pidice-install.lock"
    flock -n 9 || fail "The installer is already running."
}

check_pi() {
    [[ -f $BOOT_CONFIG ]] ||
        fail "There is no $BOOT_CONFIG, so this is not Raspberry Pi OS Bookworm or later." \
            "To play on this computer, use 'make play'."
    [[ $(dpkg --print-architecture) == *64 ]] ||
        fail "This system is 32-bit. Flash the card with Raspberry Pi OS Lite (64-bit)."
}

has_piper() { [[ -x $1/bin/piper ]]; }

offer_natural() {
    local answer
    [[ $natural || ! -e $DECLINED ]] || natural=no
    [[ $ask && ! $natural ]] && ! has_piper "$CURRENT" || return 0
    echo "The built-in voice is robotic. The natural one is much clearer, and a download of about"
    echo "60 MB for each language. To save time, answer with just one of these: $(languages)."
    while read -rp "Get the natural voice? [Y/n] " answer; do
        answer=${answer,,}
        if is_language "$answer"; then language=$answer && return; fi
        case $answer in
        '' | y | yes) return ;;
        n | no) natural=no && return ;;
        esac
    done
}

install_packages() {
    local package missing=()
    while read -r package; do
        [[ $(dpkg-query -W -f '${Status}' "$package" 2>/dev/null) == *'ok installed' ]] ||
            missing+=("$package")
    done <"$SOURCE/systemd/packages"
    ((${#missing[@]})) || return 0
    step "Installing ${missing[*]}"
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -qq -o DPkg::Lock::Timeout=300 -o Dpkg::Use-Pty=0 \
        --no-install-recommends "${missing[@]}"
}

# Prints a hash that is the same for two runs exactly when they would build the same thing.
fingerprint() {
    cd "$SOURCE"
    {
        "$ROOT/usr/bin/python3" --version
        find pidice boards systemd pyproject.toml requirements.lock tests/requirements.lock \
            -type f ! -name '*.pyc' -exec sha256sum {} + | LC_ALL=C sort
    } | sha256sum
}

# Whether the release in $1 can load its device libraries and play a turn.
works() (
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    cd "$scratch" # lgpio leaves a pipe here
    "$1/bin/python" -c 'import evdev, gpiozero.pins.lgpio, luma.oled.device, miniaudio, pyttsx3' &&
        PIDICE_HOME=$scratch "$1/bin/pidice" replay blank-100 --players 1 --rolls 3 >/dev/null
)

# pip reads the kernel's name as a version for these lines, and crashes on one like 6.1.0-37-amd64.
without_macos() { sed /platform_release/d "$SOURCE/$1"; }

pip_install() {
    # /tmp may be in memory, of which a Pi Zero has little.
    TMPDIR=$ROOT/var/tmp "$release/bin/python" -m pip install --quiet --no-cache-dir \
        --disable-pip-version-check --no-warn-conflicts --prefer-binary \
        --constraint "$release/constraints.txt" "$@"
}

build_release() {
    local mark
    mark=$(fingerprint)
    if [[ $(cat "$CURRENT/fingerprint" 2>/dev/null) == "$mark" ]] && works "$CURRENT"; then
        step "This version is installed already"
        release=$(realpath "$CURRENT")
        return
    fi

    step "Building pidice, which takes some minutes"
    mkdir -p "$OPT"
    release=$(mktemp -d "$OPT/release-XXXXXX")
    chmod 755 "$release"
    # lgpio comes from the system, because PyPI has no build of it for Python 3.13.
    # So does evdev, which pip would have to compile.
    "$ROOT/usr/bin/python3" -m venv --system-site-packages "$release"
    without_macos requirements.lock >"$release/requirements.txt"
    without_macos tests/requirements.lock >"$release/constraints.txt" # this one pins Piper too
    pip_install --requirement "$release/requirements.txt" "$SOURCE"
    # If Piper cannot be installed again, the upgrade must fail, or the natural voice would be lost.
    if has_piper "$CURRENT"; then pip_install piper-tts; fi
    cp -r --no-preserve=mode "$SOURCE/systemd" "$release"
    chmod 755 "$release"/systemd/*.sh
    works "$release" || fail "The new version does not run."
    echo "$mark" >"$release/fingerprint"
}

remove_unused_releases() {
    local folder
    for folder in "$OPT"/release-*; do
        [[ $folder -ef $CURRENT ]] || rm -rf "$folder"
    done
}

# Replaces the file $1 with standard input, so that a power cut leaves the old or the new file.
put() {
    mkdir -p "$(dirname "$1")"
    cat >"$1.new"
    [[ ! ${2:-} ]] || chmod "$2" "$1.new"
    sync "$1.new"
    mv -f "$1.new" "$1"
}

make_user_and_folder() {
    systemd-sysusers - <"$SOURCE/systemd/sysusers.conf"
    mkdir -p "$DATA"
    chown pidice:pidice "$DATA"
    chmod 770 "$DATA"
    # Access lists work at once, whereas joining a group counts from the next login. The defaults
    # pass them on to every new file, whoever writes it and whatever their umask.
    local access=g:pidice:rwX,g:sudo:rwX,u:${SUDO_UID:-0}:rwX
    setfacl --recursive --physical --modify "$access,d:${access//,/,d:}" "$DATA"
}

without_our_lines() { sed "/^$BEGIN\$/,/^$END\$/d" "$BOOT_CONFIG"; }
our_lines() { sed -n "/^$BEGIN\$/,/^$END\$/p" "$BOOT_CONFIG"; }

# Replaces pidice's block in config.txt with the text $1.
set_boot_lines() {
    local rest section
    [[ $(our_lines) != "$1" ]] || return 0
    [[ ! $(our_lines) || $(our_lines) == *"$END" ]] ||
        fail "$BOOT_CONFIG has lost the line '$END'. Put it back after pidice's lines."
    rest=$(without_our_lines)
    # Lines under a heading such as [pi4] would count on that model only.
    section=$(sed -n '/^\[/p' <<<"$rest" | tail -n 1)
    [[ ! $1 || $section == '[all]'* ]] || rest+=$'\n[all]'
    printf '%s\n' "$rest" ${1:+"$1"} | put "$BOOT_CONFIG"
    touch "$REBOOT_FLAG"
}

switch_on_hardware() {
    local lines=(dtparam=i2c_arm=on dtparam=i2c_arm_baudrate=400000)
    local overlay=dtoverlay=max98357a,no-sdmode
    case ${amplifier:-$(our_lines)} in
    # An amplifier cannot be detected, but the build that has one is the build with a Zero 2 W.
    on-a-zero | *'[pi02]'*) lines+=('[pi02]' "$overlay" '[all]') ;;
    yes | *max98357a*) lines+=("$overlay") ;;
    esac
    set_boot_lines "$(printf '%s\n' "$BEGIN" "${lines[@]}" "$END")"
    echo i2c-dev | put "$MODULES"
}

# This counts from the next start. If the owner keeps a journal on the card already, our limit
# would delete most of it, so it is left alone.
keep_journal_on_card() {
    local owners=("$ROOT"/var/log/journal/*/*.journal)
    [[ -e $JOURNAL_CONFIG ]] || ((${#owners[@]} == 0)) || return 0
    put "$JOURNAL_CONFIG" <"$SOURCE/systemd/journal.conf"
}

# Lets the check at the end find the screen. If this fails, restarting the Pi opens the bus.
open_i2c_bus() {
    [[ -e $ROOT/dev/i2c-1 ]] || { dtparam i2c_arm=on; modprobe i2c-dev; } 2>/dev/null || true
}

# The names of our units in the folder $1. Each thing that the box may ask of root is a path unit
# and a service.
units_in() {
    local unit
    for unit in "$1"/pidice-*.path "$1"/pidice*.service; do echo "${unit##*/}"; done
}

remove_unit() {
    systemctl --quiet disable --now "$1"
    rm "$UNITS/$1"
}

make_current() {
    local unit
    sync --file-system "$1"
    ln -sfn "$1" "$CURRENT.new"
    mv -fT "$CURRENT.new" "$CURRENT"
    put "$COMMAND" 755 <"$1/systemd/pidice.sh"
    for unit in $(units_in "$UNITS"); do [[ -e $1/systemd/$unit ]] || remove_unit "$unit"; done
    for unit in $(units_in "$1/systemd"); do
        put "$UNITS/$unit" <"$1/systemd/$unit"
        if grep -qxF '[Install]' "$UNITS/$unit"; then systemctl --quiet enable --no-reload "$unit"; fi
    done
    sync --file-system "$1"
}

restart_box() {
    local paths=("$UNITS"/pidice-*.path)
    systemctl daemon-reload
    systemctl restart "${paths[@]##*/}" pidice.service
}

# Whether the box says that it is ready, and is the same process a little later.
starts() {
    local process
    restart_box || return
    process=$(systemctl show --value --property MainPID pidice.service)
    sleep 10
    [[ $process != 0 && $(systemctl show --value --property MainPID pidice.service) == "$process" ]]
}

start_release() {
    local previous=''
    [[ ! -d $CURRENT ]] || previous=$(realpath "$CURRENT")
    step "Starting the box"
    trap '' HUP INT PIPE # a lost SSH connection must not leave this half done
    make_current "$release"
    if ! starts; then
        local outcome="The box did not start"
        if [[ $previous && $previous != "$release" ]]; then
            make_current "$previous"
            restart_box || true
            outcome="The new version did not start, so the old one is back"
        fi
        journalctl --no-pager --unit pidice.service --lines 40 >&2
        fail "$outcome. The journal above may say why."
    fi
    trap - HUP INT PIPE
}

pidice() { PIDICE_HOME=$DATA "$CURRENT/bin/pidice" "$@"; }

add_piper() {
    has_piper "$release" && return
    step "Installing Piper, which makes the natural voice"
    pip_install piper-tts
}

# Prints the box's language, or nothing if none has been chosen yet.
language_in_use() {
    PIDICE_HOME=$DATA "$CURRENT/bin/python" -P -c '
from pidice.storage.home import Home
from pidice.storage.settings.settings_file import read_settings
print(read_settings(Home.find().settings).language or "")' 2>/dev/null || true
}

install_voices() {
    local wanted code fetched=()
    if [[ $natural == no ]]; then touch "$DECLINED" && return; fi
    rm -f "$DECLINED"
    if ! add_piper; then
        advice+=("Piper could not be downloaded, so the box speaks with its built-in voice."
            "To get the natural one later, run this installer again.")
        return
    fi
    wanted=${language:-$(language_in_use)}
    for code in ${wanted:-$(languages)}; do
        step "Fetching the natural voice for $code"
        # A voice of the owner's own choosing stays, unless they ask for ours.
        if [[ ! $language && -e $DATA/voices/$code/voice.json ]] || pidice voice install "$code"; then
            fetched+=("$code")
        else
            advice+=("The natural voice for $code could not be downloaded, so the built-in one speaks."
                "To get it later: pidice voice install $code")
        fi
    done
    ((${#fetched[@]} == 0)) || prepare_voices "${fetched[@]}"
}

prepare_voices() {
    local code
    step "Preparing the natural voice, while the box is silent"
    echo "On a Pi Zero this is slow. Ctrl-C leaves the rest for the box to do in the pauses of play."
    # The box would start on the same work, and a Pi Zero has the memory for only one Piper.
    paused=yes
    systemctl stop pidice.service
    trap : INT
    for code; do
        pidice voice prepare --language "$code" && continue
        advice+=("The box will prepare the rest of its voice in the pauses of play.")
        break
    done
    trap - INT
    systemctl start pidice.service
    paused=''
}

finish() {
    step "Checking each part"
    pidice doctor </dev/null || true # a loose wire does not mean that the install failed
    step "pidice is installed. To check it again, with the buttons: pidice doctor"
    ((${#advice[@]} == 0)) || printf '%s\n' "${advice[@]}"
    [[ -e $REBOOT_FLAG ]] || return 0
    echo "The display and the amplifier may not work until the Pi has been restarted."
    if [[ $ask && ! $reboot ]]; then
        read -rp "Restart it now? [Y/n] " reboot || reboot=no
    fi
    if [[ $reboot == [yY]* || ($ask && ! $reboot) ]]; then
        systemctl reboot
    else
        echo "To restart it: sudo reboot"
    fi
}

on_exit() {
    local status=$?
    [[ ! $paused ]] || systemctl start pidice.service || true
    remove_unused_releases
    ((status == 0)) || echo "The install did not finish. It is safe to run it again." >&2
}

install_box() {
    check_pi
    offer_natural
    trap on_exit EXIT
    install_packages
    build_release
    make_user_and_folder
    switch_on_hardware
    keep_journal_on_card
    open_i2c_bus
    start_release
    install_voices
    finish
}

# Nothing can be started here, and Piper cannot run under the emulator: image/ brings the voices.
install_in_image() {
    amplifier=${amplifier:-on-a-zero}
    check_pi
    install_packages
    build_release
    add_piper
    make_user_and_folder
    switch_on_hardware
    keep_journal_on_card
    make_current "$release"
}

uninstall_box() {
    local unit
    for unit in $(units_in "$UNITS"); do remove_unit "$unit"; done
    systemctl daemon-reload
    rm -rf "$OPT" "$COMMAND" "$MODULES" "$JOURNAL_CONFIG" "$CHECK_PAGE" "$ROOT/var/lib/pidice-hotspot"
    [[ ! -f $BOOT_CONFIG ]] || set_boot_lines ''
    echo "pidice is removed. Games, boards and settings are still in $DATA."
}

read_options "$@"
check_system
$action
