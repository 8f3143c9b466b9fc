"""Opens the real speaker, for the commands that need not start the voice early."""

from pidice.devices.ports import Post
from pidice.devices.sound.clips import Clips
from pidice.devices.sound.speaker import Loudspeaker
from pidice.settings import Settings
from pidice.storage.home import Home


def open_speaker(post: Post, settings: Settings, home: Home) -> Loudspeaker:
    return Loudspeaker(post, settings.voice, settings.sound, Clips(home))
