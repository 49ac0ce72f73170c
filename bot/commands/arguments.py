"""The options after a game's command, read as people type them."""

import re
import unicodedata
from dataclasses import dataclass

from bot.errors import Refusal
from bot.games.registry import GAMES, AnyGame
from bot.i18n import Text, _, in_every_language, join
from bot.match.timing import INCREMENTS, MINUTES, USUAL_CONTROL, TimeControl
from bot.screens import names

LONGEST_TEXT = 200

_TOKEN = re.compile(r"@\w*|swap[\s_-]*2|-?\d+(?:\s*[x×х*]\s*\d+|\.\d+)?|[^\W\d_]+|[^\s,;:=.!()\[\]\"'«»“”、。-]+")
_NUMBER = re.compile(r"(\d{1,4})(?:\s*[x×х*]\s*\1)?")
_CLOCK = re.compile(r"(?<![\d.,])(\d+(?:[.,]\d+)?)\s*(?:m|min|мин)?\s*[+|]\s*(\d+(?:[.,]\d+)?)(?:\s?(?:s|sec|сек)\b)?")
_USERNAME = re.compile(r"@([a-z0-9_]{1,32})")
_FILLER = {"clock", "level", "lvl", "size", "vs", "with", "уровень", "размер", "с", "против", "等级", "级", "大小"}


@dataclass(frozen=True)
class Arguments:
    number: int | None = None
    """The size of a puzzle, or the computer's level."""
    words: frozenset[str] = frozenset()
    username: str | None = None
    clock: TimeControl | None = None

    def __str__(self) -> str:
        """As they might have been typed."""
        parts = [self.number, self.clock, *sorted(self.words), self.username and f"@{self.username}"]
        return " ".join(str(part) for part in parts if part)


def tidy(text: str) -> str:
    """Lower case, with full-width forms made plain and unseen characters gone."""
    if len(text) > LONGEST_TEXT:
        raise Refusal(_("That is too long: a command takes at most {limit} characters.", limit=LONGEST_TEXT))
    plain = unicodedata.normalize("NFKC", text)
    return "".join(character for character in plain if unicodedata.category(character) != "Cf").casefold().strip()


def id_in(text: str) -> int | None:
    """The number that the text is, if a row could have it as its id."""
    return int(text) if text.isascii() and text.isdigit() and len(text) < 19 else None


def words_of(game: AnyGame) -> dict[str, Text]:
    """The words that its command takes, each with its meaning."""
    words = names.of_switches(game) | names.of_sides(game) | {"invite": _("Invite a friend to play in private")}
    if game.seats == 1:
        return words | {"duel": _("Challenge anyone to the same deal"), "daily": _("Today's deal, the same for all")}
    return words | {"watch": _("Watch the computer play itself")}


def spellings_of(game: AnyGame) -> dict[str, str]:
    """All that may be typed for those words, each with the word that it stands for."""
    others = {other: word for word, variant in game.words.items() for other in variant.other_words}
    return {word: word for word in words_of(game)} | others


def tokens(text: str) -> list[tuple[str, int]]:
    """The words, numbers and usernames in some tidy text, each with its place. `swap 2` is one word."""
    return [(re.sub(r"^swap[\s_-]+", "swap", found[0]), found.start()) for found in _TOKEN.finditer(text)]


def numbers_of(game: AnyGame) -> range:
    return game.levels or game.sizes


def take_clock(text: str) -> tuple[TimeControl | None, str]:
    """The time control in some tidy text, such as `5+3`, and the rest of the text."""
    found = set(_CLOCK.findall(text))
    if not found:
        return None, text
    minutes, increment = (int(number) if number.isdecimal() else -1 for number in found.pop())
    if found or minutes not in MINUTES or increment not in INCREMENTS:
        reason = _(
            "Give one clock: {low} to {high} minutes, plus up to {most} seconds a move. Example: {example}",
            low=MINUTES[0],
            high=MINUTES[-1],
            most=INCREMENTS[-1],
            example=USUAL_CONTROL,
        )
        raise Refusal(reason)
    return TimeControl(minutes, increment), _CLOCK.sub(" ", text)


def parse(game: AnyGame, text: str) -> Arguments:
    numbers, words, usernames = set(), set(), set()
    clock, text = take_clock(tidy(text))
    for token, place in tokens(text):
        if word := spellings_of(game).get(token):
            words.add(word)
        elif found := _USERNAME.fullmatch(token):
            usernames.add(found[1])
        elif (found := _NUMBER.fullmatch(token)) and int(found[1]) in numbers_of(game):
            numbers.add(int(found[1]))
        elif token.lstrip("-")[:1].isdigit():
            raise Refusal(_out_of_range(game))
        elif token not in _FILLER:
            raise Refusal(not_an_option(game, _word_at(text, place)))
    if len(numbers) > 1:
        raise Refusal(_("Give one number only. Example: {example}", example=example(game)))
    if len(usernames) > 1:
        raise Refusal(_("Name one friend only."))
    if "daily" in words and (len(words) > 1 or usernames or clock):
        raise Refusal(daily_takes_only_a_size(game))
    paces = [str(clock), "slow"] if clock and "slow" in words else []
    for rivals in (*(sorted(words.intersection(group)) for group in (names.of_sides(game), *game.groups)), paces):
        if len(rivals) > 1:
            example_ = f"/{game.name} {rivals[0]}"
            raise Refusal(_("Pick one of: {options}. Example: {example}", options=", ".join(rivals), example=example_))
    alone = " ".join([f"/{game.name}", *words.intersection(game.variants)])
    if not game.levels and not numbers.issubset(sizes := game.sizes_for(words)):
        raise Refusal(
            _("That is played at {size} only. Example: {example}", size=names.of_size(sizes[0]), example=alone)
        )
    return Arguments(next(iter(numbers), None), frozenset(words), next(iter(usernames), None), clock)


def not_an_option(game: AnyGame, word: str) -> Text:
    return _(
        "“{word}” is not an option. There are: {options}. Example: {example}",
        word=names.shown(word),
        options=join(", ", *words_of(game), str(USUAL_CONTROL), _numbers_in_words(game)),
        example=example(game),
    )


def _numbers_in_words(game: AnyGame) -> Text:
    span = f"{numbers_of(game)[0]}–{numbers_of(game)[-1]}"
    return _("a level ({span})", span=span) if game.levels else _("a size ({span})", span=span)


def _word_at(text: str, place: int) -> str:
    """The whole word that was typed, of which a token may be only a part."""
    return next(word[0] for word in re.finditer(r"[^\s,;]+", text) if word.end() > place)


def example(game: AnyGame) -> str:
    numbers = numbers_of(game)
    return f"/{game.name} {numbers[len(numbers) // 2]}"


def daily_takes_only_a_size(game: AnyGame) -> Text:
    return _("The daily puzzle takes only a size. Example: {example} daily", example=example(game))


def names_of(game: AnyGame) -> list[str]:
    """Its command, and its title in every language."""
    return [game.name, *map(tidy, in_every_language(game.look.TITLE))]


def game_named(text: str, command: str = "rules") -> AnyGame:
    wanted = tidy(text).lstrip("/")
    for game in GAMES.values():
        if wanted in names_of(game):
            return game
    raise Refusal(_("There is no such game. Example: /{command} {game}", command=command, game=next(iter(GAMES))))


def _out_of_range(game: AnyGame) -> Text:
    values = {"low": numbers_of(game)[0], "high": numbers_of(game)[-1], "example": example(game)}
    if game.levels:
        return _("Levels go from {low} to {high}. Example: {example}", **values)
    return _("The board is a square with a side from {low} to {high}. Example: {example}", **values)
