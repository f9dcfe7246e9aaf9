"""No kind of text at the size limit takes much longer to answer than ordinary emoji do."""

import time

TEXTS = {
    "emoji": "👋🏽" * 20_000,
    "flags": "🇳🇱" * 20_000,
    "one pile of marks": "a" + "\u0301" * 50_000 + "\u0316" * 50_000,
    "many piles of marks": ("a" + "\u0301" * 100 + "\u0316" * 100) * 500,
    "hashtags": " ".join(f"#t{number}" for number in range(2500)),
}


def test_no_text_is_slow_to_check(ada):
    ada.post("/v1/communities", name="garden")
    seconds = {}
    for name, text in [*TEXTS.items()] * 2:  # The first round warms up.
        began = time.process_time()
        ada.attempt("POST", "/v1/posts", {"community": "garden", "title": name, "text": text})
        seconds[name] = time.process_time() - began

    print({name: round(each / seconds["emoji"], 1) for name, each in seconds.items()})
    assert max(seconds.values()) < 5 * seconds["emoji"]
