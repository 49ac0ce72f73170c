"""What the crowd has been shown, and when. The audit judges the bot by this."""

from collections import Counter, defaultdict
from math import inf

from tests.soak import fleets
from tests.soak.people import NAME
from tests.world import action_of


class Witness:
    def __init__(self, people, now):
        self.people, self._now = people, now
        self.faults = []
        """Those that are plain at once."""
        self.counts = Counter()
        self.newest = {}
        """For each message and web page, the match and the version that it shows."""
        self.replaced = set()
        """Each board that has gone on to another match, with the match that it left."""
        self.movers = defaultdict(set)
        """By match: the names of those who were shown to be due."""
        self.chats = {}
        """By match: the first that showed it."""
        self.clocks = defaultdict(list)
        """By match: the time, the version and the only reader, if any, of each drawing with a clock."""
        self.on_the_web = set()
        """Pairs of a match and a person who had a page open on it."""
        self.shut_out = defaultdict(list)
        """By person: the spells from when their private chat refused the bot until it was next drawn in."""
        self.downtime = defaultdict(list)
        """By platform: the start and the end of each spell in which no worker was connected."""
        self.outages = []
        """Those of the database, in the same form."""
        self.turning_away = []
        """Other spells in which the bot may have refused a legal move: it was stopping, or a lock timed out."""
        self.fleets = {}
        """For each `fleets.Sighting`, when it was first made."""
        self.tables = {}
        """Each tournament's message, by the tournament's id."""
        self._counted = set()

    def drawn(self, message):
        """Returns one of the message's actions, if it is a board."""
        text, reader = message.text, self.people.reader_of(message)
        seen = next(filter(None, (action_of(button) for row in message.rows for button in row)), None)
        if message.chat.user and (spells := self.shut_out.get(reader)):
            spells[-1][1] = min(spells[-1][1], self._now())
        if "🚢" in text:
            for cells in fleets.in_message(message):
                self._sighted(seen and seen.match_id, reader, cells)
                if reader is None and fleets.is_in_play(message):
                    self.faults.append(f"a fleet was shown to a whole chat in match {seen.match_id}")
        if seen:
            self._board_drawn(message, seen, reader)
        elif "👥" in text and text.startswith("🏆") and not reader and (number := _tournament_of(message)):
            self.tables[number] = message
            self._count_once("tournaments seen to finish", number, "🏁" in text)
        return seen

    def _board_drawn(self, message, seen, reader):
        text, now = message.text, (seen.match_id, seen.version)
        before, line = self.newest.get(message, now), text.rpartition("\n")[2]
        # Another size of the daily puzzle, or a rematch that is called off, may bring back an earlier match.
        if now < before and not (now[0] != before[0] and ("📅" in text or getattr(message, "inline_id", None))):
            self.faults.append(f"board {seen.board_id} went from {before} to {now}")
        if now[0] != before[0]:
            self.replaced.add((seen.board_id, before[0]))
        self.counts["boards drawn"] += message not in self.newest and not text.startswith("⋯")
        self.newest[message] = now
        self.chats.setdefault(seen.match_id, message.chat)
        if line.endswith("to move") or "⏳" in line:
            self.movers[seen.match_id].update(NAME.findall(line))
        if "⏳" in line:
            self.clocks[seen.match_id].append((self._now(), seen.version, reader))
        self._count_once("flags seen to fall", seen.match_id, "on time" in text or "timed out" in text)

    def framed(self, page, person, view):
        """A web page has been sent a view."""
        now = view["match"], view["version"]
        before = self.newest.get(page, now)
        if now[0] == before[0] and now < before:
            self.faults.append(f"a web board went from {before} to {now}")
        self.newest[page] = now
        self.on_the_web.add((view["match"], person))
        for cells in fleets.in_view(view):
            self._sighted(view["match"], person, cells)

    def told(self, person, press):
        if cells := fleets.in_summary(press.told):
            self._sighted(press.action and press.action.match_id, person, cells, press.sent_at)

    def refused(self, chat):
        if chat and chat.user:
            spells = self.shut_out[self.people.by_user_id[chat.user.id]]
            if not spells or spells[-1][1] < inf:
                spells.append([self._now(), inf])

    def _sighted(self, match_id, reader, cells, at=None):
        self.fleets.setdefault(fleets.Sighting(match_id, reader, cells), at or self._now())

    def _count_once(self, what, number, happened):
        if happened and (what, number) not in self._counted:
            self._counted.add((what, number))
            self.counts[what] += 1


def _tournament_of(message):
    links = (button.data.partition("/tournament #")[2] for button in message.buttons if button.data.endswith(" me"))
    return next((int(link.split()[0]) for link in links), None)
