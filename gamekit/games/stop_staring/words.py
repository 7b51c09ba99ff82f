"""Everything that the phone has to say. Nobody in it is anybody."""

from typing import NamedTuple


class Choice(NamedTuple):
    label: str
    answer: str = ""
    """What comes back a moment later."""


class Story(NamedTuple):
    source: str
    line: str
    body: str = ""
    choices: tuple[Choice, ...] = ()


def chat(source: str, line: str, *replies: tuple[str, str]) -> Story:
    return Story(source, line, "", tuple(Choice(*reply) for reply in replies))


def mail(source: str, line: str, body: str, answer: str) -> Story:
    return Story(source, line, body, (Choice("Unsubscribe", answer), Choice("Delete")))


def news(line: str, body: str, answer: str) -> Story:
    return Story("News", line, body, (Choice("Share", answer),))


CHATS = (
    chat(
        "Mum",
        "Are you on the bus? It's lovely out.",
        ("Is it?", "Have a look, love."),
        ("Busy, Mum", "Of course. Later, then."),
    ),
    chat(
        "Flatmate",
        "Was that your yoghurt?",
        ("Yes", "Ah."),
        ("What do you mean, was?", "No reason."),
    ),
    chat(
        "Group project",
        "So who is doing the slides?",
        ("Not me", "Great, thanks for offering!"),
        ("I suppose I am", "They're due at six."),
    ),
    chat(
        "Work",
        "Quick question, no rush",
        ("Go on", "Can we have a call about it?"),
        ("I'm off today", "It's quite a rush."),
    ),
    chat(
        "Best friend",
        "You will NOT believe this",
        ("Tell me!", "Too long to type."),
        ("I believe it", "You're no fun."),
    ),
    chat(
        "Unknown number",
        "Hello, is this still you?",
        ("Mostly", "Sorry, wrong number."),
        ("Who is this?", "I asked first."),
    ),
    chat(
        "Grandad",
        "THE CHERRY TREES ARE OUT",
        ("Send a photo", "THEY ARE ON YOUR BUS ROUTE"),
        ("Nice", "THEY ONLY LAST A WEEK"),
    ),
    chat(
        "Flatmate",
        "How do you turn the oven off?",
        ("Left dial", "It's louder now."),
        ("Why?", "No reason."),
    ),
    chat(
        "Best friend",
        "I can see that you're online",
        ("Sorry, I'm here", "Can't talk now."),
        ("No I'm not", "Oh. My mistake."),
    ),
    chat(
        "Work",
        "Did you see my mail about my message?",
        ("Yes", "I'll send a summary."),
        ("Not yet", "I'll send it again."),
    ),
    chat(
        "Group project",
        "New chat, for the other chat",
        ("Leave the group", "You have been added back."),
        ("Good idea", "Let's hold a poll."),
    ),
    chat(
        "Mum",
        "Nothing urgent. Just saying hello.",
        ("Hello, Mum", "That's made my day."),
        ("Call you later", "You said that on Sunday."),
    ),
)
MAILS = (
    mail(
        "The sock shop",
        "We miss you",
        "It has been a whole day since you bought socks. Was it something we said?",
        "Done. Please rate your unsubscribing.",
    ),
    mail(
        "Your phone",
        "Your week in screen time",
        "You looked at me for 51 hours. That is a personal best. Keep it up!",
        "You will now get this daily instead.",
    ),
    mail(
        "The calm app",
        "URGENT: time to relax",
        "Your streak of inner peace runs out in nine minutes. Hurry.",
        "We are not angry, only disappointed.",
    ),
    mail(
        "A parcel",
        "You were out",
        "We called while you were in, and found that you were out.",
        "Your request has been left with a neighbour.",
    ),
    mail(
        "The office",
        "Re: Re: Fwd: stop replying to all",
        "I agree that everyone should stop replying to all.",
        "Your request was sent to all.",
    ),
    mail(
        "Terms and conditions",
        "We have changed",
        "By reading this far, you have agreed. Thank you for your dreams.",
        "Section 88 says that you can't.",
    ),
    mail(
        "The bus company",
        "How is your journey?",
        "Please spend the rest of it on forty questions about the view.",
        "Please tell us why, in forty questions.",
    ),
    mail(
        "The sock shop",
        "Last chance, again",
        "The sale that ended for ever last night ends for ever tonight.",
        "Welcome to our list for people who left.",
    ),
)
NEWS = (
    news(
        "Something may happen",
        "Experts cannot rule it out. Others can. We will keep you anxious as this story develops.",
        "Three people are now worried.",
    ),
    news(
        "Ten views to see before you die",
        "Number seven is a lake with cherry trees, best seen from a bus. Scroll on for pictures.",
        "A friend has saved it for later.",
    ),
    news(
        "Toast is bad for you",
        "A study of eleven people has found a link between toast and having had breakfast.",
        "Your aunt has thrown out her toaster.",
    ),
    news(
        "Outrage at lack of outrage",
        "People are furious that other people are not. Here is what nobody you know has said.",
        "Someone is furious with you.",
    ),
    news(
        "Toast is good for you",
        "A study of the same eleven people has found that they would like their toast back.",
        "Your aunt is not speaking to you.",
    ),
    news(
        "Necks at a new low",
        "The average head now hangs at the angle of a desk lamp. Read on, a little lower.",
        "Twelve people nodded, and stayed there.",
    ),
    news(
        "Live: nothing yet",
        "Our reporter is outside a closed door. The door is understood to be wooden.",
        "Five more people are watching the door.",
    ),
    news(
        "The thing did not happen",
        "But what if it had? Our panel spends an hour on what it would have meant for you.",
        "Nobody read past the headline.",
    ),
)
POSTS = (  # The body names the post's picture.
    Story("A friend's friend", "Lunch. It went cold while I got the angle.", "lunch"),
    Story("Someone's cat", "Day 412 of sitting in a box.", "cat"),
    Story("An old classmate", "So good to get away from my phone!", "view"),
    Story("Sponsored", "You thought about socks. Here they are.", "sock"),
    Story("Your cousin", "Just woke up like this (take 38).", "face"),
    Story("Someone's cat", "Day 413. A different box.", "cat"),
    Story("A stranger", "Wish I could see a place like this one day.", "view"),
    Story("A friend's friend", "Dinner. See lunch.", "lunch"),
    Story("An old classmate", "Humbled to announce that I am amazing.", "face"),
)
STORIES = {
    "chat": CHATS,
    "mail": MAILS,
    "news": NEWS,
    "feed": POSTS,
    "pop": (Story("Pop", "Your bubbles have grown back"), Story("Pop", "The bubbles miss you")),
    "stack": (Story("Stack", "Your tower feels short"), Story("Stack", "One more go?")),
}
