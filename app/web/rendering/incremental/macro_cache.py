"""Uses a macro's HTML again while its arguments, and all that it read from the board, are unchanged.

What a macro depends on is found by watching it run, so no template says. Only macros that are imported
without context are cached. Jinja makes those once and shows them nothing but their arguments, while any
other macro is made afresh for each rendering and may read its template's variables.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, Protocol
from weakref import WeakKeyDictionary

from jinja2.runtime import Context, Macro
from msgspec import Struct

_KEPT = 3  # results of calls that look alike, since questions go back and forth between the seats
_MOST_CALLS = 1_000  # before the cache starts afresh
_SCALARS = (str, int, type(None))
_COMPARED = (Struct, list, tuple, dict)

# Whether it is of the board's view, an attribute's name, the arguments if it was called, and the result.
_Read = tuple[bool, str, tuple[tuple[Any, ...], dict[str, Any]] | None, object]

_current: ContextVar["MacroCache | None"] = ContextVar("macro_cache", default=None)
_first_seen: WeakKeyDictionary[Macro, object] = WeakKeyDictionary()  # the rendering that first called it


class _Board(Protocol):
    view: Any
    claimed: set[str]


class _Result(Struct):
    values: list[object]
    reads: list[_Read]
    html: str


class _Watched:
    """Stands in for a board or its view, and notes each attribute that is read and each method's result."""

    __slots__ = ("_is_view", "_reads", "_real")

    def __init__(self, real: object, reads: list[_Read], is_view: bool = False) -> None:
        self._real, self._reads, self._is_view = real, reads, is_view

    def __getattr__(self, name: str) -> object:
        value, reads, is_view = getattr(self._real, name), self._reads, self._is_view
        if name == "view" and not is_view:
            return _Watched(value, reads, True)
        if not callable(value):
            reads.append((is_view, name, None, value))
            return value

        def call(*args: Any, **kwargs: Any) -> object:
            result = value(*args, **kwargs)
            reads.append((is_view, name, (args, kwargs), result))
            return result

        return call


class MacroCache:
    """The results of the macros that one page is drawn with. None of them can reach another viewer."""

    def __init__(self) -> None:
        self._results: dict[tuple[object, ...], list[_Result]] = {}
        self._board: Any = None
        self._rendering = object()

    @contextmanager
    def drawing(self, board: _Board) -> Iterator[None]:
        """Cache the macros that are called while one template is rendered for this board."""
        if len(self._results) > _MOST_CALLS:
            self._results.clear()
        self._board, self._rendering, token = board, object(), _current.set(self)
        try:
            yield
        finally:
            self._board = None
            _current.reset(token)

    def call(
        self, macro: Macro, args: tuple[Any, ...], kwargs: dict[str, Any], run: Callable[..., Any]
    ) -> Any:
        """Return what `run` gives for a macro and its arguments, or its last result if that still holds."""
        if "caller" in kwargs or not self._is_imported(macro):
            return run(macro, *args, **kwargs)
        board = self._board
        on_board = bool(args) and (args[0] is board or (type(args[0]) is _Watched and args[0]._real is board))
        key: list[object] = [macro, on_board, *kwargs]
        values: list[object] = []
        for arg in (*args[on_board:], *kwargs.values()):
            if isinstance(arg, _SCALARS):
                key += type(arg), arg
            elif isinstance(arg, _COMPARED):
                key.append(getattr(arg, "id", None))
                values.append(arg)
            elif type(arg) is Macro and self._is_imported(arg):
                key.append(arg)
            else:
                return run(macro, *args, **kwargs)
        results = self._results.setdefault(tuple(key), [])
        for result in results:
            if result.values == values and self._still_holds(result.reads):
                break
        else:
            reads: list[_Read] = []
            watched = (_Watched(board, reads), *args[1:]) if on_board else args
            html = run(macro, *watched, **kwargs)
            # Copied, since a template may go on to add to a list that it has passed.
            kept = [each.copy() if isinstance(each, (list, dict)) else each for each in values]
            result = _Result(kept, reads, html)
            results[:] = [result, *results[: _KEPT - 1]]
        if on_board and args[0] is not board:  # the macro that called this one depends on the same
            args[0]._reads += result.reads
        return result.html

    def _is_imported(self, macro: Macro) -> bool:
        first = _first_seen.setdefault(macro, self._rendering)
        return first is not self._rendering

    def _still_holds(self, reads: list[_Read]) -> bool:
        """Read it all again, in order. Drawing a card claims it, which is taken back if anything differs."""
        board = self._board
        claimed = board.claimed.copy() if reads else None
        for is_view, name, call, value in reads:
            found = getattr(board.view if is_view else board, name)
            if call is not None:
                found = found(*call[0], **call[1])
            if found is not value and found != value:
                board.claimed = claimed
                return False
        return True


class CachingContext(Context):
    """The Jinja context through which a macro's call reaches the cache of the page being drawn."""

    def call(self, callee: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        if type(callee) is not Macro or (cache := _current.get()) is None:
            return super().call(callee, *args, **kwargs)
        # Jinja adds the variables of loops and blocks, which a macro is not given.
        own = (
            {name: value for name, value in kwargs.items() if not name.startswith("_")} if kwargs else kwargs
        )
        return cache.call(callee, args, own, super().call)
