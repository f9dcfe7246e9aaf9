"""What the demo says: the notice boards of an imaginary harbour town."""

ACCOUNTS = {
    "demo": ("Demo Account", "New in town."),
    "bakery": ("Quayside Bakery", "Bread from six, buns from seven."),
    "ferry": ("Island Ferry", "Four crossings a day, weather allowing."),
    "library": ("Town Library", "Books, maps and a warm radiator."),
    "garden": ("Community Garden", "Forty plots behind the old rope works."),
    "rowing": ("Rowing Club", "Out at dawn. Beginners welcome."),
    "observatory": ("Hill Observatory", "Open on clear nights."),
    "lighthouse": ("The Lighthouse", "Two flashes every ten seconds."),
}

FOLLOWS = {
    "demo": "bakery ferry library garden rowing",
    "bakery": "demo garden ferry",
    "ferry": "bakery rowing",
    "library": "demo observatory garden",
    "garden": "bakery library demo",
    "rowing": "ferry bakery observatory",
    "observatory": "library lighthouse",
    "lighthouse": "observatory ferry",
}

POSTS = [
    ("library", "The 1911 harbour charts are scanned at last. Ask at the desk. #history"),
    ("ferry", "Winter timetable starts today: 7:10, 11:00, 14:30 and 17:45. #harbour"),
    ("bakery", "Rye is back on Tuesdays, by popular and rather loud demand."),
    ("garden", "Plot 12 is free. It comes with a rhubarb that cannot be removed. #allotments"),
    ("rowing", "Flat water and a pink sky this morning. Eight boats out. #harbour"),
    ("observatory", "Jupiter is high after nine. Bring a coat. #nightsky"),
    ("library", "Returned today: a tide table, 31 years late. No fine."),
    ("bakery", "Cardamom buns at seven. Gone by eight, going by last week."),
    ("ferry", "Seals on the north rocks on both morning crossings. 🦭"),
    ("garden", "Seed swap on Saturday in the potting shed. #allotments"),
    ("lighthouse", "Lens cleaned. All 1,008 prisms of it."),
    ("rowing", "Learn-to-row starts in March. No experience needed, spare socks advised."),
    ("library", "Reading group picks a sea story next. Nominations close on Friday. #books"),
    ("bakery", "Today's loaf uses rosemary from @garden. Thank you!"),
    ("ferry", "The 14:30 is running ten minutes late. A sheep is involved."),
    ("garden", "First snowdrops by the gate. 🌱"),
    ("rowing", "We raced @ferry to the harbour mouth. We do not wish to discuss it. #harbour"),
    ("library", "The study room now opens until eight on weekdays."),
    ("bakery", "The new oven is in. It needs a name: suggestions at the counter."),
    ("ferry", "Calm seas forecast all week. A good time to see the island. #harbour"),
    ("garden", "The compost has reached 60 °C and we are very proud."),
    ("demo", "Just moved here. Where do I start?"),
    ("library", "Start with us, @demo. The first card is free, and so are the rest. #books"),
]
