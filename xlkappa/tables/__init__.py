"""Which cells are the ratings: `propose` makes a plan and its questions, and `read` follows a plan.

What goes in: `sources` gives sheets (`returned`, a study's), and `choices` holds what she has said.

`propose` guesses in this order, and stops at the first step that has a question:

1. `rows/`: the header, and the rows that are no units. That makes a sheet a `grid`.
2. `columns/`: the layout, and each column's role. That makes a `plan`, and `said` adds her levels and labels.
   With a saved plan, `refit` stands for both steps.
3. `checks/`: what shows only once that plan is read, about the rows, the coders and the labels.

They share `headings` and `likeness`, for evidence, and `answers`.

`read` never guesses. It gives each `variable`, whose `parts` are columns of codes. `gather` takes their cells
(`records` joins them by id, and `lists` splits them), and `notes` says what was done.
"""
