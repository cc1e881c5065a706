"""Makes every choice in a drawn input, so the results of pick() are enough to draw it again."""

from dataclasses import dataclass
from random import Random

from . import leanings
from .leanings import Leaning
from .stops import OutOfReach

# For how many failures of a condition values stay close to the plan, and a pin is still pursued.
GENTLE_EFFORT = 8
PINNED_EFFORT = 100


@dataclass(frozen=True)
class Pin:
    """Holds one variable at a bound: everywhere, or only where it first appears."""

    variable: str
    leaning: Leaning
    everywhere: bool


@dataclass(frozen=True)
class Plan:
    # Each variable takes one of these leanings, and keeps it for the whole input.
    mix: tuple[Leaning, ...]
    pin: Pin | None = None


class Picker:
    def __init__(self, random: Random, plan: Plan, effort: int) -> None:
        """`effort` grows with the attempts at this plan that have failed."""
        self.random = random
        self.mix = plan.mix
        self.pin = plan.pin
        self.effort = effort
        self.chosen: dict[str, Leaning] = {}
        self.leaning: Leaning = leanings.uniform
        self.pin_visits = 0

    def pick(self, low: int, high: int) -> int:
        return self.leaning(self.random, low, high)

    def turn_to(self, variable: str, retries: int = 0) -> None:
        """Says what the next picks are for, and how often their line has been drawn in vain."""
        leaning = self.chosen.get(variable)
        if leaning is None:
            leaning = self.chosen[variable] = self.eased(self.random.choice(self.mix), self.effort)
        self.leaning = self.eased(leaning, retries) if retries else leaning
        if retries > GENTLE_EFFORT and leaning in leanings.EXTREMES:
            # Otherwise each later line would fail as often as this one.
            self.chosen[variable] = self.leaning
        if self.pin and self.pin.variable == variable:
            self.hold(self.pin, retries)

    def turn_to_order(self) -> None:
        """Says that the next picks only shuffle, so they have no extremes worth leaning to."""
        is_smallest = self.mix == (leanings.lowest,) and not self.effort
        self.leaning = leanings.lowest if is_smallest else leanings.uniform

    def hold(self, pin: Pin, retries: int) -> None:
        self.pin_visits += retries == 0
        if pin.everywhere or self.pin_visits == 1:
            if max(retries, self.effort) >= PINNED_EFFORT:
                raise OutOfReach
            self.leaning = (
                pin.leaning if pin.everywhere else leanings.once(pin.leaning, self.leaning)
            )

    def eased(self, leaning: Leaning, effort: int) -> Leaning:
        if effort == 0 or self.random.random() < 1 / 3:
            return leaning
        if effort <= GENTLE_EFFORT:
            return leanings.EASED.get(leaning, leaning)
        return self.random.choice(leanings.RESCUE_MIX)
