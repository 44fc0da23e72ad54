"""Turns the markup in a stat block into plain text: HTML, Markdown and other tools' tags."""

from __future__ import annotations

import html
import re

from dungeons_tui.importers.json_document import clean

_SIGNS = re.compile(r"[<&*_\[{\\`]")
_BREAK = re.compile(r"</?(?:p|br|div|li|h\d|section|tr)\b[^<>]{0,200}>", re.IGNORECASE)
_HTML = re.compile(r"</?[a-zA-Z][^<>]{0,400}>")
_TAG = re.compile(r"\{@(\w{1,30}) ?([^{}]{0,400})\}")
_LABELLED = re.compile(
    r"(?:[@&]\w{1,20}\[[^\[\]]{0,200}\]|\[\[[^\[\]]{0,200}\]\])\{([^{}]{0,200})\}"
)
_ENRICHER = re.compile(r"\[\[/(\w{1,20}) ?([^\[\]]{0,200})\]\]")
_REFERENCE = re.compile(r"&reference\[(?:\w+=)?(\w{1,40})[^\[\]]{0,100}\]", re.IGNORECASE)
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]{0,200}\|)?([^\[\]]{0,200})\]\]")
_LINK = re.compile(r"!?\[([^\[\]]{0,200})\]\([^()]{0,400}\)")
# Obsidian's Dice Roller shows a roll, or else the words that it is given.
_ROLLER = re.compile(r"`dice: ?([^`|]{1,40})(?:[^`]{0,80}?\|text\(([^`()]{1,40})\))?[^`]{0,80}`")
_EMPHASIS = re.compile(r"[*`]+|(?<![^\W_])_+|(?<!_)_++(?![^\W_])|\\(?=\W)")
_TAG_DEPTH = 3
# 5etools' tags that stand for words. Any other shows its text.
_TAG_WORDS = {
    "h": "Hit: ",
    "m": "Miss: ",
    "hom": "Hit or Miss: ",
    "dc": "DC {}",
    "actSave": "{} Saving Throw:",
    "actSaveFail": "Failure:",
    "actSaveFailBy": "Failure by {} or more:",
    "actSaveSuccess": "Success:",
    "actSaveSuccessOrFail": "Failure or Success:",
    "actTrigger": "Trigger:",
    "actResponse": "Response:",
    "hitYourSpellAttack": "your spell attack modifier",
}
_SHOWN_SECOND = ("damage", "dice", "d20", "chance")


def _tag(found: re.Match[str]) -> str:
    tag, parts = found[1], found[2].split("|")
    text = parts[0]
    if tag in ("atk", "atkr"):
        ways = [word for key, word in (("m", "Melee"), ("r", "Ranged")) if key in text]
        means = "Spell " if "s" in text else "Weapon " if "w" in text else ""
        return f"{' or '.join(ways)} {means}Attack{' Roll' if tag == 'atkr' else ''}:"
    if tag == "hit":
        return text if text.startswith(("+", "-")) else f"+{text}"
    if tag == "recharge":
        return f"(Recharge {text}–6)" if text not in ("", "6") else "(Recharge 6)"
    if tag in _TAG_WORDS:
        return _TAG_WORDS[tag].format(text.capitalize())
    shown = parts[1:2] if tag in _SHOWN_SECOND else parts[2:3] if tag != "filter" else []
    return "".join(shown) or text


def _enricher(found: re.Match[str]) -> str:
    """Word an inline roll of Foundry, such as `[[/damage 2d6 type=fire]]` or `[[/save con 13]]`."""
    words = [
        word.rpartition("=")[2]
        for word in found[2].partition("#")[0].split()
        if not word.startswith(("average", "extended", "format", "activity"))
    ]
    if found[1] in ("save", "check"):
        said = " ".join(f"DC {word}" if word.isdigit() else word.capitalize() for word in words)
        return f"{said} check" if found[1] == "check" else said
    return " ".join(words)


def without_markup(text: str) -> str:
    """Returns the words that a reader of the rendered text would see, with its line breaks."""
    if not _SIGNS.search(text):
        return text
    for _level in range(_TAG_DEPTH if "{@" in text else 0):
        text = _TAG.sub(_tag, text)
    if "`dice:" in text:
        text = _ROLLER.sub(lambda roll: roll[2] or roll[1], text)
    if "<" in text:
        text = _HTML.sub("", _BREAK.sub("\n", text))
    if "[" in text:
        text = _LABELLED.sub(r"\1", text.replace("&amp;", "&"))
        text = _ENRICHER.sub(_enricher, _REFERENCE.sub(r"\1", text))
        text = _LINK.sub(r"\1", _WIKI_LINK.sub(r"\1", text))
    # A number too long for a character would be refused by `int`.
    return _EMPHASIS.sub("", html.unescape(re.sub(r"&#\d{9,}", "", text)))


def readable(text: str) -> str:
    """Returns a text without markup or control codes, with each of its lines tidied."""
    return "\n".join(filter(None, map(clean, without_markup(text[:20_000]).split("\n"))))
