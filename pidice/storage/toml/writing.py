"""Writes keys and values for a new TOML file. To change an existing file, see `editing`."""

import json
import re
from collections.abc import Mapping


def toml_key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else toml_value(key)


def toml_value(value: object) -> str:
    if isinstance(value, Mapping):
        pairs = [f"{toml_key(key)} = {toml_value(item)}" for key, item in value.items()]
        return f"{{ {', '.join(pairs)} }}" if pairs else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(toml_value, value))}]"
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return json.dumps(value, ensure_ascii=False)  # JSON's scalars are TOML's too


def toml_line(key: str, value: object, comment: str = "") -> str:
    line = f"{toml_key(key)} = {toml_value(value)}"
    return f"{line:26}  # {comment}" if comment else line
