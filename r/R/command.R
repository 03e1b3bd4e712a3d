# Data goes to the command line as a CSV file, and comes back as JSON.

find_command <- function() {
  command <- getOption("xlkappa.command", Sys.which("xlkappa"))
  if (!nzchar(Sys.which(command[[1]]))) {
    stop(
      "The xlkappa command was not found. Install the Python package, or give its path with ",
      "options(xlkappa.command = \"...\").",
      call. = FALSE
    )
  }
  command
}

# Gives the JSON's variables.
run_report <- function(arguments) {
  command <- find_command()
  output <- tempfile()
  errors <- tempfile()
  on.exit(unlink(c(output, errors)))
  status <- system2(
    command[[1]], shQuote(c(command[-1], "report", "--json", arguments)),
    stdout = output, stderr = errors
  )
  if (status != 0) {
    reason <- paste(readLines(errors, encoding = "UTF-8", warn = FALSE), collapse = "\n")
    doubts <- if (isTRUE(file.size(output) > 0)) read_doubts(output)
    if (length(doubts)) reason <- paste(vapply(doubts, describe_doubt, ""), collapse = "\n")
    stop(errorCondition(sub("^Error: ", "", reason), doubts = doubts, class = "xlkappa_error"))
  }
  jsonlite::read_json(output, simplifyVector = TRUE, simplifyDataFrame = FALSE)$variables
}

read_doubts <- function(path) {
  jsonlite::read_json(path, simplifyVector = TRUE, simplifyDataFrame = FALSE, simplifyMatrix = FALSE)$doubts
}

# The question, and what to add to the call for each choice.
describe_doubt <- function(doubt) {
  said <- function(choice) paste0("  ", choice$label, "  answers = ", deparse1(choice$flags))
  paste(c(doubt$message, vapply(doubt$choices, said, "")), collapse = "\n")
}

# One `--name=value` for each value, and nothing for NULL.
flag <- function(name, values) {
  if (length(values)) paste0("--", name, "=", as_cells(values))
}

list_flag <- function(name, values) {
  if (length(values)) flag(name, paste(if (length(values) > 1) as_items(values) else as_cells(values), collapse = ","))
}

quoted <- function(values) sprintf("\"%s\"", gsub("\"", "\"\"", as_cells(values), fixed = TRUE))

# The command line would cut "No sabe, no contesta" in two.
as_items <- function(values) ifelse(grepl("[,\"]", values), quoted(values), as_cells(values))

# NA becomes an empty cell. The label "NA" stays a label.
as_cells <- function(column) {
  text <- if (is.logical(column)) {
    as.character(as.integer(column))
  } else if (is.numeric(column)) {
    sprintf("%.15g", as.double(column))
  } else {
    enc2utf8(as.character(column))
  }
  text[is.na(column)] <- ""
  text
}

# As UTF-8 in any locale, which write.csv() does not promise.
write_columns <- function(columns, path) {
  if (!all(vapply(columns, is.atomic, TRUE))) {
    stop("Each column must be a plain vector or a factor.", call. = FALSE)
  }
  if (length(unique(lengths(columns))) > 1) {
    stop("The columns differ in length: ", toString(lengths(columns)), ".", call. = FALSE)
  }
  rows <- do.call(paste, c(unname(lapply(columns, quoted)), sep = ","))
  writeLines(c("sep=,", paste(quoted(names(columns)), collapse = ","), rows), path, useBytes = TRUE)
}

# The levels of the ordered factors, which must not contradict each other.
declared_order <- function(columns) {
  orders <- lapply(Filter(is.ordered, columns), levels)
  if (!length(orders)) {
    return(NULL)
  }
  longest <- orders[[which.max(lengths(orders))]]
  if (!all(vapply(orders, function(order) identical(intersect(longest, order), order), TRUE))) {
    stop("The ordered factors have different orders. Give them the same levels, or pass `order`.", call. = FALSE)
  }
  if (length(longest) > 1) longest
}

report_on_columns <- function(columns, order, arguments) {
  path <- tempfile(fileext = ".csv")
  on.exit(unlink(path))
  write_columns(columns, path)
  order <- if (is.null(order)) declared_order(columns) else order
  run_report(c("--header=1", flag("order", order), arguments, path))
}

# Every column is a coder.
report_on_coders <- function(columns, order, arguments) {
  headings <- if (is.null(names(columns))) character(length(columns)) else names(columns)
  usable <- all(grepl("^[^,[:space:]]([^,]*[^,[:space:]])?$", headings)) && !anyDuplicated(headings)
  names(columns) <- if (usable) headings else seq_along(columns)
  report_on_columns(columns, order, c("--as-given", list_flag("coders", names(columns)), arguments))[[1]]
}

as_columns <- function(ratings) {
  if (is.matrix(ratings)) as.list(as.data.frame(ratings, stringsAsFactors = FALSE)) else as.list(ratings)
}
