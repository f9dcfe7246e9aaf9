import pytest

from kithly.features.ranks import scores
from kithly.platform import clock


@pytest.mark.parametrize(
    ("score", "likes", "downvotes", "expected"),
    [
        (scores.best, 1, 0, 0.378448),
        (scores.best, 10, 1, 0.739495),
        (scores.best, 60, 40, 0.536090),
        (scores.best, 600, 400, 0.579998),
        (scores.best, 0, 0, 0),
        (scores.best, 0, 7, 0),
        (scores.controversial, 5, 5, 10),
        (scores.controversial, 60, 40, 21.54435),
        (scores.controversial, 40, 60, 21.54435),
        (scores.controversial, 9, 0, 0),
    ],
)
def test_worked_values(score, likes, downvotes, expected):
    assert score(likes, downvotes) == pytest.approx(expected, rel=2e-6)


def test_ten_times_the_score_is_worth_twelve_and_a_half_hours():
    later = 12.5 * clock.HOUR

    assert scores.hot(105, 5, 0) == pytest.approx(scores.hot(10, 0, later))
    assert scores.hot(0, 10, 0) == pytest.approx(scores.hot(0, 100, later))


def test_home_top_counts_a_repost_twice_and_followers_a_quarter():
    assert scores.home_top(90, 4, 1, 9_999, 45_000 * clock.SECOND) == pytest.approx(2 + 1 + 1)
