"""Piper as release 1.0 ran it on the box, in a child process: the baseline for preparing."""

import json
import os
import sys
from pathlib import Path

from pidice.devices.process.child import serve
from pidice.devices.speech.piper_child import to_samples
from pidice.devices.speech.polish import polish


def start():
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime
    from piper import PiperConfig, PiperVoice, SynthesisConfig

    options = onnxruntime.SessionOptions()
    options.enable_cpu_mem_arena = False
    options.intra_op_num_threads = 1
    config = PiperConfig.from_dict(json.loads(Path(f"{sys.argv[1]}.json").read_bytes()))
    voice = PiperVoice(onnxruntime.InferenceSession(sys.argv[1], options), config)
    manner = SynthesisConfig(length_scale=1.1, noise_scale=0, noise_w_scale=0)

    def render(text):
        chunks = voice.synthesize(text, manner)
        return polish(b"".join(to_samples(c.audio_float_array, c.sample_rate) for c in chunks))

    return render


if __name__ == "__main__":
    serve(start)
