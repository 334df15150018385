import pytest

from tests.support.games import HOST, Bench


class Player:
    """A Hunter and their seat. Methods are actions, and other attributes are the sheet's."""

    def __init__(self, hunt, seat, hunter_id):
        self.hunt, self.seat, self.id = hunt, seat, hunter_id

    def __getattr__(self, name):
        sheet = self.hunt.state.hunter(self.id)
        if hasattr(sheet, name) and name != "bellow":
            return getattr(sheet, name)
        return lambda **args: self.hunt.act(self.seat, name, **args)

    def face_fury(self, stat, dice=(), **args):
        self.hunt.act(self.seat, "face_fury", dice, stat=stat, character=self.id, **args)

    def offer(self, action, **args):
        return self.hunt.offer(self.seat, action, **args)


class HuntBench(Bench):
    def __init__(self, **options):
        super().__init__("why-dragon", **{"players": 3, **options})

    def hunter(self, name="Sigurd", **sheet):
        seat = f"p{len(self.state.hunters) + 1}"
        self.act(seat, "create_hunter", name=name, goal="Glory", body=0, wits=0, soul=1)
        for field, value in sheet.items():
            setattr(self.state.hunters[-1], field, value)
        return Player(self, seat, self.state.hunters[-1].id)

    def dm(self, action, **args):
        self.act(HOST, action, **args)

    def barrier(self, kind, name, secret=False, holder=None):
        self.dm("add_barrier", kind=kind, name=name, secret=secret)
        if holder:
            self.dm("give_barrier", barrier=self.state.barriers[-1].id, hunter=holder.id)
        return self.state.barriers[-1].id

    @property
    def total(self):
        """The total of the latest roll in the log."""
        return next(event.sums[-1].total for event in reversed(self.events) if event.sums)

    @property
    def open_rolls(self):
        return self.view(HOST if not self.room.solo else "p1").rolls

    @property
    def dm_owes(self):
        return [waiting.task for waiting in self.seen(HOST).waiting if waiting.seat == HOST]


@pytest.fixture
def hunt():
    return HuntBench()


@pytest.fixture
def table():
    return HuntBench
