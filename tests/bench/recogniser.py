"""Whisper, which either writes down what it hears or says how likely each given text is."""

import numpy as np
import torch
import transformers

SAMPLE_RATE = 16000
_BATCH = 11  # clips that are transcribed at once


class Recogniser:
    """Whisper as published. It is told the language and nothing else."""

    def __init__(self, name, language, quick=False):
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        self._processor = transformers.WhisperProcessor.from_pretrained(name)
        self._model = transformers.WhisperForConditionalGeneration.from_pretrained(name).eval()
        self._language = {"nb": "no"}.get(language, language)
        self._seconds = 10 if quick else 30
        if quick:
            self._make_quick()

    def _make_quick(self):
        """A shorter window and 8-bit weights make it several times faster, and a little worse."""
        model, positions = self._model, 50 * self._seconds
        encoder = model.model.encoder
        kept = encoder.embed_positions.weight[:positions]
        encoder.embed_positions = torch.nn.Embedding.from_pretrained(kept)
        model.config.max_source_positions = encoder.max_source_positions = positions
        layers = {
            name: torch.ao.quantization.per_channel_dynamic_qconfig
            for name, layer in model.named_modules()
            if isinstance(layer, torch.nn.Linear)
            and "fc2" not in name  # fc2's inputs have outliers, which 8 bits cannot hold
        }
        self._model = torch.ao.quantization.quantize_dynamic(model, layers)

    def _features(self, waves):
        return self._processor.feature_extractor(
            waves,
            sampling_rate=SAMPLE_RATE,
            max_length=SAMPLE_RATE * self._seconds,
            return_tensors="pt",
        ).input_features

    @torch.inference_mode()
    def transcribe(self, waves):
        heard = []
        for start in range(0, len(waves), _BATCH):
            features = self._features(waves[start : start + _BATCH])
            tokens = self._model.generate(
                features, language=self._language, task="transcribe", max_new_tokens=30
            )
            heard += self._processor.batch_decode(tokens, skip_special_tokens=True)
        return heard

    @torch.inference_mode()
    def log_likelihoods(self, waves, texts):
        """How likely each text is to be the transcript, with a row for each wave.

        The texts begin alike, so they are laid out as one tree of tokens, in which each token
        sees only those that lead to it. One pass of the decoder then scores them all.
        """
        tokenizer = self._processor.tokenizer
        tokenizer.set_prefix_tokens(self._language, "transcribe", predict_timestamps=False)
        prompt = tokenizer.prefix_tokens
        paths = [(*prompt, *tokenizer.encode(text, add_special_tokens=False)) for text in texts]
        nodes = sorted({path[:length] for path in paths for length in range(1, len(path))})
        sees = torch.tensor([[node[: len(other)] == other for other in nodes] for node in nodes])
        tree = {
            "decoder_input_ids": torch.tensor([[node[-1] for node in nodes]]),
            "decoder_position_ids": torch.tensor([[len(node) - 1 for node in nodes]]),
            "decoder_attention_mask": torch.where(sees, 0.0, -torch.inf)[None, None],
        }
        # For each token of a text: the node that predicts it, and the token itself.
        steps = [
            ([nodes.index(path[:n]) for n in range(len(prompt), len(path))], path[len(prompt) :])
            for path in paths
        ]
        rows = []
        for wave in waves:
            logits = self._model(self._features([wave]), **tree, use_cache=False).logits[0]
            predicted = logits.log_softmax(dim=-1).numpy()
            rows.append([predicted[before, tokens].sum() for before, tokens in steps])
        return np.array(rows)
