"""The lines of a deck list that are no cards: headings, footers and what a program notes about the deck."""

import re

from rules.deck_lists.lines import narrow


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


MAIN = _words("main deck maindeck mainboard decklist メイン デッキ メインデッキ デッキリスト")
# Each word for cards outside the deck, with the section that a free table knows them by.
ASIDE = {
    **dict.fromkeys(_words("sideboard side sidedeck sb サイド サイドボード サイドデッキ"), "Sideboard"),
    **dict.fromkeys(_words("maybeboard maybe considering"), "Maybeboard"),
    **dict.fromkeys(_words("extradeck エクストラデッキ exデッキ"), "Extra"),
    "tokens": "Tokens",
}
# These hold a card or two, and the deck often follows with no heading of its own.
LEADERS = _words("commander commanders companion leader hero identity 統率者 相棒 リーダー")
METADATA = _words("metadata about")
TYPES = _words(
    "creature land spell instant sorcery sorceries artifact enchantment planeswalker monster trap character"
    " event unit item action ally allies asset location pokémon pokemon trainer energy other"
    " クリーチャー 土地 呪文 モンスター 魔法 罠 キャラクター イベント ポケモン グッズ サポート エネルギー"
)

COMMENT = re.compile(r"(?:#|//)[#/\s]*")
LEFT_OUT = re.compile(r"# left out: (.*)")
NAMES_A_DECK = re.compile(r"(?i)\b(?:deck|decklist|list)\b|デッキ")
_FOOTER = re.compile(
    r"[0-9]+ (?:cards?|influence)\b.*|(?i:[0-9]+ cards?(?: total| in .*|\W.*[0-9]\W*)?)"
    r"|[0-9]+ [a-z ]+\((?:min|max|between|of)\b.*\)"
    r"|(?i:(?:grand |deck )?total(?:[\w ]*[:=]|(?: cards?| count)?\W{1,3})\s?[0-9].*"
    r"|cards?(?::|\s[-–=])\s?[0-9]+)"
    r"|(?:合計|総計|計|全)(?:枚数)?\W*[0-9].*|[0-9]+枚"
)
_COLUMN = r'"?(?i:card name|name|card|count|qty|quantity|copies|カード名|名前|枚数)"?'
_RULED_LINE = re.compile(rf"[-=_*~+|:,;─━ \t]+|```\w*|{_COLUMN}[ ,;\t]+{_COLUMN}")
_NOTE = re.compile(
    r"(?i:(?:deck ?)?(?:name|title|author|format|class|date|description|notes?|comments?|layout \w+)"
    r"|(?:created|built) by|デッキ名|作成者|フォーマット|メモ)\s?:.*\S|[A-Za-z ]+=\S.*"
    r"|(?![0-9]).*\bhttps?://.*|AAE[A-Za-z0-9+/]{8,}=*"  # the last is a Hearthstone deck code
)
_SIZE = re.compile(
    r"\s?(?:[(\[【]\s?[0-9][^()\[\]]{0,12}[)\]】]|(?::|\s[-–]|(?<=[\]】>〉]))\s?[0-9]+(?:枚| cards)?)?\s?:?$"
)
_ORNAMENT = re.compile(r"^[■□◆◇▼▽!]+\s?|^[-=*_~]{2,}\s?|\s?[-=*_~■□◆◇]{2,}:?$|\s-$")


def word(title: str) -> str:
    """The form in which a heading is looked up."""
    return re.sub(r"[\s_-]", "", narrow(title).casefold())


def is_section(title: str) -> bool:
    """Whether lists of many games have a section of this name."""
    return any(word(title) in known for known in (MAIN, ASIDE, LEADERS, ("extra",)))


def left_out(text: str) -> str:
    """A comment that keeps what a list does not play."""
    return f"# left out: {text}"


def is_footer(text: str) -> bool:
    """Return whether a line closes a list, as a total does."""
    return bool(_FOOTER.fullmatch(narrow(text)))


def is_no_card(text: str) -> bool:
    """Whether a line is a footer, a ruled line, a header of columns or a note like "Format: Open"."""
    return any(each.fullmatch(narrow(text)) for each in (_FOOTER, _RULED_LINE, _NOTE))


def title_of(text: str) -> str:
    """A line without the marks of a heading: "Creatures (9)", "Lands:", "== Spells ==", "【魔法】"."""
    title = _ORNAMENT.sub("", text)
    size = _SIZE.search(narrow(title))
    title = title[: size.start()] if size else title
    wrapped = re.fullmatch(r"[\[【<〈]([^\[【<〈]+)[\]】>〉]|[-―─].+[-―─]", narrow(title))
    return title_of(title[1:-1].strip()) if wrapped else title
