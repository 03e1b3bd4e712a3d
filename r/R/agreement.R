cohen_kappa <- function(a, b, weights = NULL, order = NULL, lang = NULL) {
  found <- report_on_coders(list(a, b), order, c(flag("weights", weights), flag("lang", lang)))
  as_coefficient(found$coefficients$kappa, found)
}

kripp_alpha <- function(ratings, level = "nominal", order = NULL, lang = NULL) {
  found <- report_on_coders(as_columns(ratings), order, c(flag("level", level), flag("lang", lang)))
  as_coefficient(found$coefficients$alpha, found)
}

agreement_report <- function(data, coders = NULL, unit = NULL, long = NULL, level = NULL, weights = NULL,
                             order = NULL, missing = NULL, keep = NULL, merge_lookalikes = FALSE,
                             split = NULL, sheet = NULL, output = NULL, force = FALSE, lang = NULL,
                             answers = NULL, as_given = FALSE, plan = NULL) {
  arguments <- c(
    list_flag("coders", coders), flag("unit", unit), list_flag("long", long),
    if (as_given) "--as-given", if (length(plan)) flag("plan", path.expand(plan)),
    flag("level", for_each_variable(level)), flag("weights", for_each_variable(weights)),
    flag("missing", as_items(missing)), flag("keep", as_items(keep)),
    if (merge_lookalikes) "--merge-lookalikes", flag("split", split), flag("sheet", sheet),
    if (length(output)) flag("output", path.expand(output)), if (force) "--force", flag("lang", lang), answers
  )
  variables <- if (is.character(data) && is.null(dim(data))) {
    run_report(c(arguments, flag("order", order), "--", path.expand(data)))
  } else {
    columns <- as_columns(data)
    if (is.null(names(columns))) names(columns) <- seq_along(columns)
    # The order of some other column, such as schooling, says nothing about the codes.
    scaled <- length(c(level, weights)) > 0
    report_on_columns(if (scaled) columns else lapply(columns, without_order), order, arguments)
  }
  reports <- lapply(variables, as_report)
  if (length(reports) == 1) {
    return(reports[[1]])
  }
  structure(reports, names = vapply(reports, `[[`, "", "variable"))
}

# c(tono = "ordinal") gives the level of one variable.
for_each_variable <- function(values) {
  if (is.null(names(values))) values else paste0(names(values), ifelse(nzchar(names(values)), "=", ""), values)
}

without_order <- function(column) if (is.ordered(column)) as.character(column) else column
