\name{cohen_kappa}
\alias{cohen_kappa}
\alias{kripp_alpha}
\title{Cohen's Kappa and Krippendorff's Alpha}
\description{
One coefficient with its 95\% interval. \code{NA} means that a unit was not coded; the label
\code{"NA"} is a category. The \command{xlkappa} command must be on the path, or be named in
\code{options(xlkappa.command = )}.
}
\usage{
cohen_kappa(a, b, weights = NULL, order = NULL, lang = NULL)

kripp_alpha(ratings, level = "nominal", order = NULL, lang = NULL)
}
\arguments{
  \item{a, b}{The two coders' codes: vectors or factors of one length.}
  \item{ratings}{A data frame or matrix with a row for each unit and a column for each coder.}
  \item{weights}{\code{"linear"} or \code{"quadratic"}.}
  \item{level}{\code{"nominal"}, \code{"ordinal"}, \code{"interval"} or \code{"ratio"}.}
  \item{order}{The categories from lowest to highest. By default, the levels of an ordered factor.
    Text is never ordered alphabetically.}
  \item{lang}{\code{"es"} or \code{"en"}. By default, the user's language.}
}
\value{
A list with \code{value}, \code{low}, \code{high}, the interval's \code{method}, \code{se}, \code{po},
\code{pe}, \code{z}, \code{p}, \code{n}, \code{band} and \code{findings}. An undefined number is
\code{NA}, and \code{findings} says why. Codes that cannot give a trustworthy number raise an error of
class \code{xlkappa_error}.
}
\examples{
if (nzchar(Sys.which("xlkappa"))) {
  ana <- rep(c("yes", "yes", "no", "no"), c(20, 5, 10, 15))
  bea <- rep(c("yes", "no", "yes", "no"), c(20, 5, 10, 15))
  print(cohen_kappa(ana, bea))
  print(kripp_alpha(data.frame(ana, bea)))
}
}
