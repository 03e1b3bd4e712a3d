"""What can go wrong only in the app, or in building it."""

from xlkappa.language import N_

MESSAGES = {
    "plan_without_data": (
        N_("That is a saved plan: it says how to read a file, and holds no codes."),
        N_("Open it together with your data."),
    ),
    "nothing_pasted": (
        N_("That is not a table of cells."),
        N_(
            "In your spreadsheet, select the columns of codes with their headings, copy them, and paste here."
        ),
    ),
    "several_segment_files": (
        N_("Segments are read from one file, with at most one other for the documents' lengths."),
        N_("Put every coder's segments in one table or project, and remove the other files."),
    ),
    "scores_outside_ends": (
        N_("Those cannot be the scale's ends: the experts gave {labels}."),
        N_(
            "Give the lowest and the highest score that they could choose, on a scale of up to {most} points."
        ),
    ),
    "page_needs": (
        N_("Building the page needs npm, and a connection the first time. {program} failed: {reason}"),
        N_("Install Node.js 20 or later, and try again."),
    ),
}
