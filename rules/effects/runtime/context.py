"""What a phrase is given when it is carried out."""

from typing import TYPE_CHECKING

from rules.effects.runtime.use import Use

if TYPE_CHECKING:
    from rules.effects.runtime.game import ChainGame

    Context = Use[ChainGame]
else:
    Context = Use  # the class itself, so that it can be called and tested for
