"""Where the owner's files live."""

import os
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Home:
    """The box's folder. docs/architecture.md says what each path in it holds."""

    folder: Path

    @classmethod
    def find(cls) -> "Home":
        """The folder that PIDICE_HOME names, or else the user's data folder for pidice."""
        if chosen := os.environ.get("PIDICE_HOME"):
            return cls(Path(chosen).expanduser().absolute())
        import platformdirs

        return cls(platformdirs.user_data_path("pidice"))

    @property
    def settings(self) -> Path:
        return self.folder / "settings.toml"

    @property
    def boards(self) -> Path:
        return self.folder / "boards"

    @property
    def deleted(self) -> Path:
        return self.folder / "deleted"

    @property
    def game(self) -> Path:
        return self.folder / "game.jsonl"

    @property
    def answers(self) -> Path:
        return self.folder / "answers.json"

    @property
    def good_settings(self) -> Path:
        return self.folder / ".last-good-settings.toml"

    @property
    def archive(self) -> Path:
        return self.folder / "archive"

    @property
    def damaged(self) -> Path:
        return self.folder / "damaged"

    @property
    def clips(self) -> Path:
        return self.folder / "clips"

    @property
    def voices(self) -> Path:
        return self.folder / "voices"

    @property
    def recordings(self) -> Path:
        return self.folder / "recordings"
