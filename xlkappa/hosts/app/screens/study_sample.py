"""The steps of a study that draw the sample, and give each coder a sheet."""

import json
import zlib
from typing import Any

from xlkappa.api.samples import Sample, sample
from xlkappa.hosts.app.markup import Html, does, tag
from xlkappa.hosts.app.screens import study_codebook
from xlkappa.hosts.app.screens.study_answers import answers_of
from xlkappa.hosts.app.session import Session, action
from xlkappa.hosts.app.widgets import (
    button,
    card,
    field,
    file_button,
    notice,
    row,
    select,
)
from xlkappa.language import Language
from xlkappa.problems import InputError, Problem
from xlkappa.study.sampling import earlier_rounds

SETTINGS = ("sheet", "text", "context", "unit", "by", "size", "coders", "seed")


def sample_card(session: Session) -> Html:
    _, study = session.language, session.kept("study")
    groups = (c for c in answers_of(session).grid.filled if not c.sparse or c.name == study["by"])
    strata = select([("", _("No groups")), *((c.name, c.title[:60]) for c in groups)], study["by"], name="by")

    def typed(name: str, label: str, hint: str, **attributes: Any) -> Html:
        return field(label, tag("input", name=name, value=study[name], **attributes), hint)

    if isinstance(drawn := _preview(session), Problem):
        outcome = notice(session.explained(drawn))
    else:
        (size, margin), rest = drawn.about_size(), " ".join(drawn.about_answers())
        outcome = notice(tag("p", tag("strong", size), " ", margin), tag("p", rest), look="note")
    earlier = _.listed(session.path(each).name for each in study["exclude"])
    return card(
        _("3. The sample"),
        tag(
            "div.study-fields",
            typed("coders", _("Who codes"), _("Their names, with commas."), placeholder="Ana, Bea"),
            typed(
                "size",
                _("How many answers"),
                _("A number, or a share of all the answers. 10% to 20% is usual."),
            ),
            field(_("Stratify by"), strata, _("Optional. Each group gives the same share.")),
            typed(
                "seed", _("Seed"), _("Optional. Another number draws another sample."), inputmode="numeric"
            ),
        ),
        tag("div", outcome, role="status", id="sample-outcome", tabindex=-1),
        row(
            file_button(_("Leave out an earlier round's sheet"), does("study_sample.exclude"), "quiet"),
            [tag("p.hint", earlier), button(_("Leave none out"), does("study_sample.exclude"), "quiet")]
            if earlier
            else None,
        ),
    )


def sheets_card(session: Session) -> Html:
    _, study = session.language, session.kept("study")
    title, drawn = _("4. A sheet for each coder"), _preview(session)
    if isinstance(drawn, Problem) or not study["coders"].strip(", "):
        waiting = _("Name the coders and set the sample above, and the sheets appear here.")
        return card(title, tag("p.hint", waiting), id="sheets")
    if trouble := study_codebook.trouble(session):
        return card(title, notice(trouble), id="sheets")
    handed, now = study["handed"], _signature(session, drawn)
    stale = [name for name in drawn.coders if handed.get(name, now) != now]

    def download(coder: str) -> Html:
        taken = handed.get(coder) == now
        words = (
            tag("span", "✓", aria_hidden="true") if taken else None,
            _("Download {name}", name=_file_name(coder, drawn.round, _)),
        )
        return button(words, does("study_sample.hand_out", coder=coder), "" if taken else "primary")

    changed = _(
        "The sample or the codebook has changed since you downloaded the sheets of {names}. "
        "Download them again, so that everyone has the same.",
        names=_.listed(stale),
    )
    free = not study_codebook.rows(session)
    return card(
        title,
        tag("p", _("Send each coder only their own file. It is an ordinary workbook, with no macros.")),
        notice(_("There is no codebook, so coders will type their own codes.")) if free else None,
        notice(changed) if stale else None,
        row(map(download, drawn.coders)),
        id="sheets",
    )


def _file_name(coder: str, its_round: int, _: Language) -> str:
    """A later round's must not overwrite the first's in her folder of downloads."""
    return f"{coder}.xlsx" if its_round == 1 else f"{coder} ({_('Round {n}', n=its_round)}).xlsx"


def _sampled(session: Session, codebook: list[list[str]]) -> Sample:
    study = session.kept("study")
    if (seed := study["seed"].strip()) and not (seed.isascii() and seed.isdigit() and len(seed) < 16):
        raise InputError("bad_seed", given=(seed,))
    return sample(
        answers_of(session),
        coders=study["coders"].replace(";", ",") if study["coders"].strip(", ") else "A,B",
        size=study["size"],
        unit=study["unit"],
        text=list(filter(None, [study["context"], study["text"]])),
        codebook=codebook,
        by=study["by"],
        exclude=list(map(session.path, study["exclude"])),
        seed=int(seed) if seed else None,
        lang=session.language.code,
    )


def _preview(session: Session) -> Sample | Problem:
    """Without the codebook, so that typing one draws nothing anew."""
    study = session.kept("study")
    key = json.dumps([session.language.code, *(study[name] for name in ("answers", "exclude", *SETTINGS))])
    try:
        return session.cached("sample", key, lambda: _sampled(session, []))
    except InputError as error:
        return error.problem


def _signature(session: Session, drawn: Sample) -> int:
    """Of what must be the same in every coder's sheet."""
    study, codes = session.kept("study"), [cells[:3] for cells in study_codebook.rows(session)]
    facts = drawn.units, study["text"], study["context"], codes or session.language.code
    return zlib.crc32(repr(facts).encode())


@action
def exclude(session: Session) -> None:
    """With no files, none is left out any more."""
    study = session.kept("study")
    if not (records := earlier_rounds(list(map(session.path, session.files)))):
        study["exclude"] = []
        return
    answers_of(session).rows_of(latest := records[-1])
    study.update(
        exclude=[*study["exclude"], *session.files], handed={}, unit=latest.unit, text=latest.texts[-1]
    )
    if not study_codebook.rows(session):
        study_codebook.keep(session, latest.codebook)


@action
def hand_out(session: Session, coder: str) -> None:
    _, study, drawn = session.language, session.kept("study"), _sampled(session, study_codebook.rows(session))
    content = drawn.workbook(coder)
    study_codebook.fix_names(session)
    study["handed"][coder] = _signature(session, drawn)
    study["last"] = session.new_file(f"{_('Round {n}', n=drawn.round)}.xlsx", content)
    session.download(_file_name(coder, drawn.round, _), content)
