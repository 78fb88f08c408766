"""Shows how far a long call is, on a terminal or in a notebook."""

import sys
from typing import Any


class ProgressBar:
    """One bar at a time, which vanishes when its task ends."""

    def __init__(self) -> None:
        self._bar: Any = None

    def update(self, task: str, done: int, total: int) -> None:
        if self._bar is None or self._bar.desc != task:
            from tqdm import tqdm  # Most calls are over before there is anything to show.

            self.close()
            # Passing disable=False would outrank TQDM_DISABLE.
            watched = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
            self._bar = tqdm(
                desc=task,
                initial=done,
                total=total if total > 0 else None,
                leave=False,
                bar_format="{l_bar}{bar}| {remaining} left" if total > 0 else "{desc}: {elapsed}",
                **({} if watched else {"disable": True}),
            )
            self._bar.desc = task
        self._bar.update(done - self._bar.n)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
