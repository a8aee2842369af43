"""Guessing which of a sheet's columns belong on a free table's faces, and where.

Every player can read a face, so a column that is not recognised as part of one stays off it.
"""

import re
from collections.abc import Sequence

from rules.kernel.cards.faces import plain
from rules.kernel.cards.table_setup import Place

_COST = "costs?|co[uû]t|coste|costo|kosten|mana|price|コスト"
_FLAVOUR = "flavou?r|snark|quote|lore|ambiance|info|フレーバー"
_KINDS = (
    "(?:sub|super)?types?|kind|class|category|tags?|traits?|keywords?|factions?|tribe|race|species|clan|"
    "elements?|attributes?|colou?rs?|suit|rarity|stage|tier|subtitle|couleur|farbe|"
    "種類|種別|種族|属性|タイプ|クラス|色|陣営|勢力|特徴|キーワード|レアリティ|レア度"
)
_STATS = (
    "power|toughness|attack|atk|defen[cs]e|def|health|hp|life|strength|damage|armou?r|speed|range|level|"
    "rank|value|victory|points?|vp|loyalty|energy|攻撃力?|守備力|防御力?|体力|パワー|レベル|勝利点|点数"
)
_TEXTS = (
    "text[eo]?|rules?|effects?|effets?|effekt|efecto|abilit(?:y|ies)|skills?|actions?|triggers?|"
    "requirements?|rewards?|テキスト|効果|能力|特殊|スキル"
)
# The whole heading must be made of these words, so that "Rules text 2" fits and "Text ideas" does not.
_FACE_HEADING = re.compile(rf"(?:card|カード)?(?:{_COST}|{_FLAVOUR}|{_KINDS}|{_STATS}|{_TEXTS}){{1,3}}\d*")
_NUMBER = re.compile(r"[-+−]?\d{1,5}[+*]?(?:/\d{1,5})?|[-+−]?[xX*]|[-–—]")
# Numbers under these headings are about the design of a card, and not part of it.
_ABOUT_THE_CARD = re.compile(
    r"icon|image|^section$|^deck$|balanc|status|feedback|remark|change|design|playtest|win ?rate|"
    r"(?<![a-z])(notes?|memo|comments?|to-?do|private|internal|rating|version|rev|revision)(?![a-z])|"
    r"備考|メモ(?!リ)|コメント|評価|バランス|勝率|進捗"
)
_FILE_NAME = re.compile(r".*\.(png|jpe?g|gif|svg|webp)", re.IGNORECASE)


def has_face_heading(id: str) -> bool:
    """Whether a column is headed like a part of a card, such as `Mana cost` or `効果`."""
    return bool(_FACE_HEADING.fullmatch(re.sub(r"[\W_]+", "", plain(id))))


def is_for_face(id: str, cells: Sequence[str], cards: int) -> bool:
    """Whether a column is headed like a part of a card, or holds only numbers. `cells` are the filled."""
    if has_face_heading(id):
        return not all(map(_FILE_NAME.fullmatch, cells))
    stray = re.fullmatch(r"column \d+", id) and 2 * len(cells) < cards  # a few cells under no header
    numbers = all(map(_NUMBER.fullmatch, cells)) and any(cell[-1].isdigit() for cell in cells)
    return numbers and not stray and not _ABOUT_THE_CARD.search(id)


def place_on_face(id: str, cells: Sequence[str]) -> Place:
    """Return where a column fits best, once it is to be shown."""
    lengths = sorted(len(cell.encode()) for cell in cells) or [0]
    usual = lengths[len(lengths) * 9 // 10]
    if id in ("type", "text"):
        return "kind" if id == "type" else "text"
    if re.search(_FLAVOUR, id):
        return "flavour"
    if usual <= 5 and not all(cell.isalpha() and len(cell) > 1 for cell in cells):
        return "corner" if re.search(_COST, id) else "stat"
    return "kind" if usual <= 21 else "text"
