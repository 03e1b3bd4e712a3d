library(testthat)
library(xlkappa)

test_check("xlkappa")
