"""The first step of a study: her file of answers, and which of its columns the coders see."""

from itertools import islice

from xlkappa.hosts.app.markup import Html, does, tag
from xlkappa.hosts.app.screens.study_return import bring_back, record_of
from xlkappa.hosts.app.session import Session, action
from xlkappa.hosts.app.widgets import card, field, file_button, row, select
from xlkappa.problems import InputError
from xlkappa.study.answers import BY_ROW, Answers
from xlkappa.study.sampling import USUAL_SIZE, earlier_rounds

_ANSWERS_SHOWN, _LETTERS_SHOWN = 3, 160


def answers_of(session: Session) -> Answers:
    study = session.kept("study")
    key = session.path(study["answers"]), study.get("sheet", "")
    return session.cached("answers", key, lambda: Answers(*key))


def answers_card(session: Session) -> Html:
    _, study, answers = session.language, session.kept("study"), answers_of(session)
    columns = [(column.name, column.title[:60]) for column in answers.grid.filled]

    def choice(name: str, label: str, *first: tuple[str, str]) -> Html:
        return field(label, select([*first, *columns], study[name], name=name))

    sheets = select(((name, name) for name in answers.sheets), answers.sheet.name, name="sheet")
    shown = islice(filter(None, answers.texts(study["text"])), _ANSWERS_SHOWN)
    return card(
        _("1. Your answers"),
        row(
            tag("p", answers.path.name),
            file_button(_("Use another file"), does("study_answers.give"), "quiet", multiple=False),
        ),
        tag(
            "div.study-fields",
            field(_("Sheet"), sheets) if len(answers.sheets) > 1 else None,
            choice("text", _("Answers to code")),
            choice("unit", _("Their ids"), (BY_ROW, _("The row's number"))),
            choice("context", _("Also show the coders"), ("", _("Nothing else"))),
        ),
        tag(
            "ul.study-answers",
            (tag("li", t[:_LETTERS_SHOWN], "…" * (len(t) > _LETTERS_SHOWN)) for t in shown),
        ),
    )


def guess_columns(session: Session) -> None:
    answers = answers_of(session)
    text = next(iter(answers.likely_texts), answers.grid.filled[-1].name)
    session.kept("study").update(text=text, unit=answers.likely_unit, context="", by="")


@action
def give(session: Session) -> None:
    """Her answers. The codebook and the coders stay, as do earlier rounds if it has their units."""
    if record_of(session, session.files[0]):
        return bring_back(session)
    study = session.kept("study")
    fresh = {"size": USUAL_SIZE, "coders": "", "seed": "", "exclude": [], "handed": {}}
    study.update(fresh | study | {"answers": session.files[0], "sheet": ""})
    guess_columns(session)
    earlier = [*study["exclude"], *study.get("returned", {}).values()]
    try:
        for record in earlier_rounds(list(map(session.path, earlier))):
            answers_of(session).rows_of(record)
    except InputError:
        study.update(exclude=[], returned={}, handed={}, last=None)
    return None
