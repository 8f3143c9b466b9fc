import pytest

from pidice.devices.sound import rehearsal
from pidice.devices.sound.clips import Clips
from pidice.devices.sound.speaker import Loudspeaker
from pidice.settings import SoundCard, Voice
from pidice.storage.home import Home
from tests.support.sound_card import FakeSoundCards


@pytest.fixture
def cards(monkeypatch):
    return FakeSoundCards(monkeypatch)


@pytest.fixture
def posted():
    return []


@pytest.fixture
def switch_on(tmp_path, posted, monkeypatch):
    monkeypatch.setattr(rehearsal, "START_DELAY", 0.01)
    speakers = []

    def switch_on(voice=None, device="", folder=tmp_path):
        clips = Clips(Home(folder))
        speakers.append(Loudspeaker(posted.append, voice or Voice(), SoundCard(device), clips))
        return speakers[-1]

    yield switch_on
    for speaker in speakers:
        speaker.close()


@pytest.fixture
def clips(tmp_path):
    clips = Clips(Home(tmp_path))
    yield clips
    clips.close()
