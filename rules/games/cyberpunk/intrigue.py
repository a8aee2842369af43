"""Effects aimed at one rival among several, and what they can read of a run."""

from rules.effects import CannotPlay, ChooseOpponent, Flag, Gauge, Happening, TakeControl, Whose
from rules.games.cyberpunk.verbs import city


def _security(key: str, english: str, japanese: str) -> Gauge:
    return Gauge(
        f"run_{key}",
        f"this run's {english}",
        f"この派遣の{japanese}",
        lambda ctx: run.security(key) if (run := city(ctx).run) and run.has_target() else 0,
    )


WORDS = (
    TakeControl,
    CannotPlay,
    Flag("no_ready", "[stays|stay] used in the ready phase", "はレディフェイズに未使用に戻らない"),
    Happening("prevails", "[wins|win] an attack", "が攻撃に成功した"),
    ChooseOpponent,
    Whose("that", "that player's", "そのプレイヤーの"),
    _security("m_sec", "M-Sec", "物理セキュリティ"),
    _security("e_sec", "E-Sec", "電子セキュリティ"),
)
