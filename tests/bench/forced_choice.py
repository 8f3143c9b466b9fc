"""Makes the recogniser choose among the numbers 1 to 100, for languages that it cannot spell."""

from tests.bench.transcripts import in_words

CHOICES = range(1, 101)


def choose_numbers(recogniser, waves, language):
    """The likeliest number for each wave. The waves should hold many different numbers.

    Each number is offered both in digits and as a word. The recogniser prefers short and common
    texts whatever it hears, so each text's mean over all the waves is subtracted first.
    """
    candidates = [
        (number, f" {spelling}.")
        for number in CHOICES
        for spelling in (number, in_words(number, language).capitalize())
    ]
    scores = recogniser.log_likelihoods(waves, [text for _, text in candidates])
    return [candidates[best][0] for best in (scores - scores.mean(axis=0)).argmax(axis=1)]
