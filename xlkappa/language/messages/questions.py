"""What is asked about a table, and each answer. A host adds how to give the answer."""

from xlkappa.language import N_

_WHICH_ARE_CODERS = N_("Which are the coders?")
_HOW_TO_READ = N_("How should it be read?")

MESSAGES = {
    "unasked": (N_("{question}"), N_("The cells were taken as they stand.")),
    # Rows
    "which_separator": (
        N_("The file can be cut into columns in more than one way."),
        N_("What separates them?"),
    ),
    "is_separator": (N_("The separator is {labels}"), ""),
    "suspect_header": (N_("The first row looks like a header: {labels}."), N_("Is it one?")),
    "is_header": (N_("It is the header"), ""),
    "is_unit": (N_("It is a unit like the others"), ""),
    "under_header": (N_("The row under the header does not look like a unit: {labels}."), _HOW_TO_READ),
    "totals_in_range": (N_("The last row looks like totals: {cells}."), N_("Should it be left out?")),
    "other_rows": (N_("Something other than units seems to start at {cells}: {labels}."), _HOW_TO_READ),
    "skip_rows": (N_("Leave out these rows: {rows}"), ""),
    "skip_heading": (N_("Leave out only its heading; the rest are units"), ""),
    "keep_rows": (N_("Every row is a unit"), ""),
    "rows_repeat": (N_("Some rows repeat an earlier one, id and all, from {cells} on."), _HOW_TO_READ),
    "ids_restart": (N_("The ids start again at {cells}, as if another table began."), _HOW_TO_READ),
    "only_rows": (N_("Read only these rows: {rows}"), ""),
    # Layouts
    "count_matrix": (N_("This small square of whole numbers looks like a count matrix."), _HOW_TO_READ),
    "counts_by_category": (
        N_("These columns add up to about the same in every row, as counts do: {columns}."),
        N_("What do they hold?"),
    ),
    "counts_in_rows": (N_("{name} may say how many coders gave each code to each unit."), _HOW_TO_READ),
    "frequency_column": (N_("{name} may say how many units each row stands for."), N_("Does it?")),
    "coders_in_rows": (
        N_("With {rows} rows and {columns} columns, the coders seem to be in rows."),
        _HOW_TO_READ,
    ),
    "long_range": (N_("{name} seems to name the coders, with a row for each rating."), _HOW_TO_READ),
    "ids_repeat": (N_("The ids in {name} repeat, as if each rating had a row."), _HOW_TO_READ),
    "layout_wide": (N_("A row for each unit, and a column for each coder"), ""),
    "layout_long": (N_("A row for each rating: the unit, the coder and the code"), ""),
    "layout_stacked": (N_("A row for each rating, with no coder's name"), ""),
    "layout_rows": (N_("A row for each coder, and a column for each unit"), ""),
    "layout_counts": (N_("A column for each category, with how many coders chose it"), ""),
    "layout_long_counts": (N_("A row for each unit and category, with how many coders chose it"), ""),
    "layout_crosstab": (N_("A crosstab of two coders (the first one, if there are several)"), ""),
    "is_frequency": (N_("It says how many units each row stands for"), ""),
    # Columns
    "which_coders": (
        N_("It is not clear where the codes are. The columns are: {columns}."),
        _WHICH_ARE_CODERS,
    ),
    "other_labels": (
        N_("These columns have other labels, but may be coders too: {columns}."),
        _WHICH_ARE_CODERS,
    ),
    "id_column": (
        N_("The column that starts at {cells} hardly repeats a value: it looks like unit ids or free text."),
        _WHICH_ARE_CODERS,
    ),
    "derived_column": (
        N_("{labels} may be no coder, but a decision or a figure made from the others' codes."),
        _WHICH_ARE_CODERS,
    ),
    "gold_column": (N_("{labels} may hold the right answers, and not a coder's."), _WHICH_ARE_CODERS),
    "agree_in_groups": (
        N_("The columns agree in separate groups, as several variables would."),
        _WHICH_ARE_CODERS,
    ),
    "odd_column": (N_("{labels} stands apart from the other coders."), _WHICH_ARE_CODERS),
    "own_labels": (N_("{labels} shares no label with the other coders."), _WHICH_ARE_CODERS),
    "several_variables": (
        N_("The headings seem to name several variables, and a formula takes one."),
        _WHICH_ARE_CODERS,
    ),
    "crossed_headings": (
        N_("These headings can be read in more than one way: {columns}."),
        _WHICH_ARE_CODERS,
    ),
    "are_coders": (N_("The coders are {labels}"), ""),
    "coders_of_each": (N_("The coders are {labels}, and the variables are {variables}"), ""),
    "one_variable": (N_("Each column is another coder of one variable"), ""),
    "are_variables": (N_("There are several variables: {labels}"), ""),
    "same_codes": (N_("They are the same codes under other names: {pairs}"), ""),
    "is_gold": (N_("{labels} is the gold standard: check each coder against it"), ""),
    "which_units": (N_("The columns hold more than one kind of answer."), N_("Which are the units?")),
    "are_units": (N_("{columns}"), ""),
    "ids_misaligned": (
        N_("Two columns of ids are not in the same order: {cells}."),
        N_("How do the rows match?"),
    ),
    "match_by_id": (N_("Match them by id"), ""),
    "match_by_row": (N_("Match them row by row"), ""),
    "numbered_columns": (N_("The columns {labels} have the same codes."), N_("What do they hold?")),
    "numbered_codes": (N_("Several codes for one answer, in any order"), ""),
    "numbered_variables": (N_("A different variable each"), ""),
    "numbered_items": (N_("A different unit each, of one variable"), ""),
    # A row for each rating
    "which_names_coders": (
        N_("The table may have a row for each rating. The columns are: {columns}."),
        N_("Which one says who coded?"),
    ),
    "names_coders": (N_("{name} names the coders: {labels}"), ""),
    "which_names_units": (N_("The columns are: {columns}."), N_("Which one says what was coded?")),
    "names_units": (N_("{name} names the units: {labels}"), ""),
    "names_variables": (N_("{name} names the units, and {other} the variables"), ""),
    "which_codes": (N_("The columns are: {columns}."), N_("Which one holds the codes?")),
    "holds_codes": (N_("{name} holds the codes: {labels}"), ""),
    "same_for_all": (N_("The coders never differ on {labels}."), N_("Did they code it?")),
    "are_facts": (N_("No: it describes the units, so leave it out"), ""),
    "are_agreed_codes": (N_("Yes: they coded it, and always agreed"), ""),
    "nameless_rating": (N_("A row has a code but no unit or no coder: {cells}."), _HOW_TO_READ),
    "marker_for_id": (N_("Some rows have {labels} in place of a unit's id: {cells}."), _HOW_TO_READ),
    "are_ids": (N_("{labels} is a real id"), ""),
    "skip_nameless": (N_("Leave out those rows"), ""),
    "as_above": (N_("It is the same as in the row above"), ""),
    "coders_look_alike": (N_("These coders may be one person: {labels}."), N_("Are they the same?")),
    "units_look_alike": (N_("These ids may be one unit: {labels}."), N_("Are they the same?")),
    "are_one": (N_("They are the same: join all that look alike"), ""),
    "are_several": (N_("They are different"), ""),
    "conflicting_repeat": (
        N_(
            "Coder {coder} gave unit {unit} two codes, {labels}, at {cells}. Such repeats in all: "
            "{conflicts}."
        ),
        N_("Which of them counts?"),
    ),
    "first_counts": (N_("The first row counts"), ""),
    "last_counts": (N_("The last row counts"), ""),
    "absent_rows": (N_("Times that a coder has no row for a unit: {n}."), N_("What does that mean?")),
    "none_applies": (N_("She read the unit, and no code applies"), ""),
    "not_read": (N_("She did not code that unit"), ""),
    # Several tables
    "coders_or_variables": (N_("The sheets or files are laid out alike."), _WHICH_ARE_CODERS),
    "tables_are_coders": (N_("Each sheet or file is one coder: {labels}"), ""),
    "columns_are_coders": (N_("Each is a variable or a round, and the coders are {labels}"), ""),
    "may_be_batches": (N_("{labels} have the same coders and codes, and different units."), _HOW_TO_READ),
    "join_batches": (N_("They are batches of one study: give one result"), ""),
    "keep_apart": (N_("They are rounds or variables: give a result for each"), ""),
    "unlike_tables": (N_("These do not hold codes like those of the others: {labels}."), _WHICH_ARE_CODERS),
    "how_to_match": (
        N_("It is not clear which rows of each coder are the same unit. The columns are: {columns}."),
        N_("How do the rows match?"),
    ),
    "match_by": (N_("Match them by {name}"), ""),
    # Labels
    "missing_labels": (
        N_("These labels may mean “not coded”: {spellings}; see {cells}."),
        N_("Are they blanks or codes?"),
    ),
    "are_blank": (N_("Read {labels} as not coded"), ""),
    "some_blank": (N_("Read only {labels} as not coded"), ""),
    "are_codes": (N_("Count {labels} as real codes"), ""),
    "only_ticks": (
        N_("The only code is {labels}, and the other cells are blank."),
        N_("What does a blank mean?"),
    ),
    "blank_is_no": (N_("It means “no”: every row is a unit that was coded"), ""),
    "empty_units_unseen": (
        N_("If a blank means “no”, an empty row may be a unit, and it is not clear which rows are."),
        N_("In a formula, select just the rows of the units. In a file, add a column of ids."),
    ),
    "listed_codes": (N_("Some cells seem to list several codes: {labels}; see {cells}."), N_("Do they?")),
    "several_codes": (N_("A unit may have several codes, in any order"), ""),
    "one_code": (N_("Each cell is one code, just as it is written"), ""),
    "number_spelt_twice": (
        N_("{labels} and {number} are one number but two categories; see {cells}."),
        N_("Are they the same?"),
    ),
    "other_key": (
        N_("{coder} uses {labels}, and {other} uses {others}."),
        N_("Did they write the same codes in different ways?"),
    ),
    "recode": (N_("Yes: for {coder}, read {pairs}"), ""),
    "labels_differ": (N_("No: each label means the same for all, though one may score higher"), ""),
    "may_be_scores": (
        N_("There are {categories} different numbers, and the coders mostly miss narrowly."),
        N_("Are they scores or categories?"),
    ),
    "are_scores": (N_("Scores: a near miss counts in part"), ""),
    "are_categories": (N_("Categories with no order: only the same code counts"), ""),
    "in_order": (N_("From lowest to highest: {labels}"), ""),
    "has_decimals": (N_("Those are decimals"), ""),
    "has_thousands": (N_("Those are thousands"), ""),
}
