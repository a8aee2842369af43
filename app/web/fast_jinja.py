"""Jinja with its costliest habits cut short, since every move draws two pages. Pages come out the same."""

from collections.abc import Callable, MutableMapping
from typing import Any

from jinja2 import Environment, Template, TemplateNotFound, Undefined
from jinja2.runtime import Context
from markupsafe import Markup, escape


class _Context(Context):
    def call(
        self,
        function: Callable[..., Any],
        /,
        *args: Any,
        _loop_vars: object = None,
        _block_vars: object = None,
        **kwargs: Any,
    ) -> Any:
        """None of our functions asks to be passed the context, so there is no need to look."""
        return function(*args, **kwargs)


def _escaped(value: object) -> str:
    """What is only joined into the output need not be copied into a new `Markup`."""
    if type(value) is Markup:
        return value
    if type(value) is str:
        is_plain = not ("<" in value or ">" in value or "&" in value or '"' in value or "'" in value)
        return value if is_plain else escape(value)
    return str(value) if type(value) is int or type(value) is Undefined else escape(value)


class FastEnvironment(Environment):
    """Its globals must be set before any template is loaded, and its templates must not change."""

    context_class = _Context

    def __init__(self, **options: Any) -> None:
        super().__init__(auto_reload=False, **options)
        self._found: dict[str | Template, Template] = {}

    def make_globals(self, own: MutableMapping[str, Any] | None) -> dict[str, Any]:
        return {**self.globals, **(own or {})}

    def get_template(self, name: str | Template, *args: Any, **kwargs: Any) -> Template:
        if name not in self._found:
            template = self._found[name] = super().get_template(name, *args, **kwargs)
            template.root_render_func.__globals__["escape"] = _escaped
        return self._found[name]

    def first_template(self, *names: str) -> Template:
        """The first of these that there is."""
        try:
            return self.get_template(names[0])
        except TemplateNotFound:
            if len(names) == 1:
                raise
        return self.first_template(*names[1:])
