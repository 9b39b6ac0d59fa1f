"""The translations of the messages that the phone's scripts and templates show."""

import io
from collections.abc import Iterator, Mapping

from babel import Locale
from babel.messages.extract import extract

from scorekeeper.language.messages import Language

Translations = dict[str, str | dict[str, str]]
_KEYWORDS = {"_": None, "ngettext": (1, 2), "pgettext": ((1, "c"), 2)}


def translations(language: Language, sources: Mapping[str, str]) -> Translations:
    """In the form that static/wording/language.js reads. English needs none."""
    catalogue, found = language.catalogue, Translations()
    form_of = Locale.parse(language.code).plural_form
    # The smallest number that takes each of CLDR's forms stands for all that do.
    examples = {form_of(number): number for number in reversed(range(201))}
    for message, context in messages_in(sources):
        if isinstance(message, tuple):
            forms = {form: catalogue.ngettext(*message, n) for form, n in examples.items()}
            found["\0".join(message)] = {"other": catalogue.ngettext(*message, 1000)} | forms
        elif context:
            found[f"{context}\x04{message}"] = catalogue.pgettext(context, message)
        else:
            found[message] = catalogue.gettext(message)
    return found


def messages_in(sources: Mapping[str, str]) -> Iterator[tuple[str | tuple[str, str], str | None]]:
    """Each message with its context, from scripts and templates by their names."""
    for name, source in sources.items():
        method = "javascript" if name.endswith(".js") else "jinja2.ext:babel_extract"
        file, options = io.BytesIO(source.encode()), {"parse_template_string": True}
        for _line, message, _comments, context in extract(method, file, _KEYWORDS, options=options):
            yield (message if isinstance(message, str) else (message[0], message[1])), context
