"""The people, posts and communities of an episode, and the few that the next request is about."""

from itertools import count

from tests.simulation.model import SERVICE, Post

TAGS = ("red", "green", "blue")
_RECENT = 6


class Cast:
    def __init__(self, chance, people):
        self.chance, self.people = chance, people
        self.posts, self.reports, self.communities = {}, {}, []
        self.reposts = {}
        """The entries that anyone has tried to make, as keys."""
        self._numbers = count()
        self.look_elsewhere()

    def look_elsewhere(self):
        self.me, self.other = self.chance.sample(self.people, 2)
        self.viewer = self.chance.choice([self.me] * 6 + [None, SERVICE])
        known = [post for post in self.posts.values() if post.id]
        known = known[-_RECENT:] if self.chance.random() < 0.7 else known
        self.post = self.chance.choice(known or [None])
        self.report = next((each for each in reversed(self.reports.values()) if each.id), None)
        founded = [community for community in self.communities if community.id]
        self.community = self.chance.choice(founded[-3:] or [None])
        if self.post and self.post.community and self.chance.random() < 0.5:
            self.community = self.post.community

    def trade_places(self):
        if self.chance.random() < 0.5:
            self.me, self.other = self.other, self.me
        self.viewer = self.me

    def new_name(self, prefix):
        return f"{prefix}{next(self._numbers)}"

    def new_post(self, **place):
        return Post(self.new_name("post"), author=self.me, **place)

    def text_for(self, post):
        """It starts with the post's name, so that the post is known wherever it turns up."""
        words = [post.name, self.new_name("v")]
        if self.chance.random() < 0.25:
            words.append(f"#{self.chance.choice(TAGS)}")
        if self.chance.random() < 0.1:
            words.append(f"@{self.other.name}")
        if not post.is_on_profile and self.chance.random() < 0.3:
            words.append("." * 520)
        return " ".join(words)

    def post_with(self, text):
        return self.posts[text.partition(" ")[0]]
