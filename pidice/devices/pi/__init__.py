"""The devices that only a Pi has: the pins, the OLED, its own Wi-Fi and systemd."""
