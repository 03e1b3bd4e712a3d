"""A study, step by step. Each step is in a module of its own."""

from xlkappa.hosts.app.markup import Html, does, html, tag
from xlkappa.hosts.app.screens import study_codebook
from xlkappa.hosts.app.screens.study_answers import answers_card, answers_of, guess_columns
from xlkappa.hosts.app.screens.study_return import return_card
from xlkappa.hosts.app.screens.study_sample import SETTINGS, sample_card, sheets_card
from xlkappa.hosts.app.session import Session, action
from xlkappa.hosts.app.widgets import drop_zone, file_button, heading, row
from xlkappa.language import Language


def draw(session: Session) -> Html:
    _, study = session.language, session.kept("study")
    if "answers" not in study:
        return _welcome(_)
    form = tag(
        "form.stack",
        answers_card(session),
        study_codebook.editor(session),
        sample_card(session),
        data_live=True,
        autocomplete="off",
        id="study-form",
        **does("study.update"),
    )
    lead = _("All that you set here is kept, so you can close this page while the coders work.")
    return html(heading(_("Your study"), lead), form, sheets_card(session), return_card(session))


def _welcome(_: Language) -> Html:
    steps = (
        _("Bring your answers and your codebook, and get a random sample."),
        _("Each coder gets a sheet with drop-downs, and sees nobody else's codes."),
        _("Bring the sheets back for kappa, and decide each disagreement."),
        _("Get your own file back, with a final code for each coded answer."),
    )
    hint = _("Excel, CSV, SPSS or Stata, with a row for each answer. Your file is never changed.")
    return html(
        heading(_("Start a study"), _("From your open answers to one final coding.")),
        tag("ol.study-steps", (tag("li", text) for text in steps)),
        drop_zone(_("Drop your file of answers here"), does("study_answers.give"), _, hint),
        row(
            tag("p", _("Already coded?")),
            file_button(_("Bring the coders' sheets"), does("study_return.bring_back")),
        ),
    )


@action
def update(session: Session) -> None:
    study = session.kept("study")
    before = answers_of(session).sheet.name
    study.update({name: session.fields[name] for name in SETTINGS if name in session.fields})
    if answers_of(session).sheet.name != before:
        guess_columns(session)
    study_codebook.keep_typed(session)
