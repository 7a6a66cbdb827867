# Writes one simulated cohort as R users keep it, and as two CSV files to compare with.
# Run in this folder: Rscript make.R. Needs Biobase, SummarizedExperiment, edgeR, haven, data.table.
suppressMessages({
  library(Biobase)
  library(SummarizedExperiment)
})
set.seed(7)
genes <- c("AURKA", "ESR1", "MKI67", "LOX", "CDH2", "CKS2", "KIF11", "TP53", "EGFR", "GAPDH")
ids <- sprintf("P%02d", 1:40)
expr <- matrix(round(rnorm(400, 8), 3), 10, dimnames = list(genes, ids))
expr[2, 5] <- NA
days <- round(rexp(40, exp(expr["AURKA", ] - 8) / 900)) + 10
diagnosed <- as.Date("2010-01-01") + sample(900, 40)
clin <- data.frame(
  days = days,
  status = factor(sample(c("Alive", "Dead"), 40, TRUE), c("Dead", "Alive")),
  diagnosed = diagnosed,
  last_seen = as.POSIXct(format(diagnosed + days), tz = "Asia/Tokyo"),
  age = c(NA, sample(40:80, 39, TRUE)),
  smoker = c(sample(c(TRUE, FALSE), 39, TRUE), NA),
  stage = factor(c(sample(c("I", "II", "III"), 38, TRUE), NA, "I"), ordered = TRUE),
  site = c(NA, sample(c("Z\u00fcrich", "Oslo"), 39, TRUE)),
  row.names = ids
)
write.csv(expr, "expression.csv")
write.csv(clin, "clinical.csv", fileEncoding = "UTF-8")

saveRDS(expr, "matrix.rds")
saveRDS(expr, "matrix_ascii.rds", ascii = TRUE, compress = FALSE)
saveRDS(as.data.frame(expr), "frame.rds", compress = "bzip2")
saveRDS(t(expr), "samples_in_rows.rds", version = 2)
saveRDS(Matrix::Matrix(expr, sparse = TRUE), "sparse.rds")
saveRDS(tibble::as_tibble(expr, rownames = "gene"), "tibble.rds")
saveRDS(clin, "clinical.rds")
saveRDS(data.table::as.data.table(clin, keep.rownames = "id"), "data_table.rds")
saveRDS(cbind(clin, t(expr)), "one_table.rds")
note <- "simulated"
save(expr, clin, note, file = "both.rda", compress = "xz")
saveRDS(list(exprs = expr, pheno = clin), "list.rds")
saveRDS(list(ours = list(x = expr, y = clin), theirs = list(x = expr + 1, y = clin)), "two.rds")

probes <- expr
rownames(probes) <- paste0(200001:200010, "_at")
features <- data.frame(`Gene Symbol` = genes, row.names = rownames(probes), check.names = FALSE)
eset <- ExpressionSet(probes, AnnotatedDataFrame(clin), AnnotatedDataFrame(features))
save(eset, file = "expression_set.RData")
saveRDS(list(GSE0_series_matrix.txt.gz = eset), "geoquery.rds")
saveRDS(SummarizedExperiment(expr, colData = clin), "summarized.rds")
ranges <- GRanges("chr1", IRanges(1:10 * 100, width = 50), gene_name = genes)
names(ranges) <- paste0("row", 1:10)
assays <- list(doubled = unname(2 * expr), logged = unname(expr))
with_lists <- DataFrame(clin, visits = IntegerList(as.list(1:40)))
saveRDS(SummarizedExperiment(assays, rowRanges = ranges, colData = with_lists), "ranged.rds")
counts <- matrix(c(NA, rpois(399, 50)), 10, dimnames = dimnames(expr))
saveRDS(counts, "counts.rds")
write.csv(counts, "counts.csv")
counts[1] <- 0L
saveRDS(edgeR::DGEList(counts, samples = clin), "dge_list.rds")

with_surv <- clin["age"]
with_surv$os <- survival::Surv(clin$days, clin$status == "Dead")
with_surv$span <- as.difftime(clin$days / 7, units = "weeks")
saveRDS(with_surv, "surv.rds")
odd <- data.frame(id = c("a", "b", "c"), seen = as.Date(c("9999-12-31", "2010-02-01", NA)))
odd$seen[3] <- -Inf
odd$months <- as.difftime(c(45, 90, NA), units = "days") / 30
halves <- c(80L, 0L, -2L, -1L, 0L, NA) # of bit64's 80, -2 and NA
odd$big <- structure(readBin(writeBin(halves, raw()), "double", 3), class = "integer64")
spss <- c("haven_labelled_spss", "haven_labelled", "vctrs_vctr", "double")
odd$grade <- structure(c(2, 8, -3), na_values = 8, na_range = c(-9, -1), class = spss)
odd$flags <- matrix(TRUE, 3, 2)
saveRDS(odd, "odd_columns.rds")
saveRDS(structure(list(a = 1:2, b = 1:3), class = "data.frame"), "ragged.rds")
numbered <- clin[-(1:3), ]
row.names(numbered) <- 104:140
numbered$grade <- as.character(c(NA, rep(1:3, 12)))
saveRDS(numbered, "numbered.rds")
write.csv(numbered, "numbered.csv", na = "", fileEncoding = "UTF-8")
saveRDS(lm(days ~ age, clin), "model.rds")
saveRDS(ranges, "granges.rds")

stata <- cbind(id = ids, clin)
stata$last_seen <- diagnosed + days
haven::write_dta(stata, "clinical.dta")
haven::write_dta(stata, "clinical_old.dta", version = 12)
haven::write_dta(cbind(stata, t(expr)), "one_table.dta")
stata$status <- haven::labelled(as.integer(clin$status == "Dead"), c(Alive = 0L, Dead = 1L))
stata$age <- haven::labelled(c(999L, clin$age[-1]), c(unknown = 999L))
haven::write_dta(stata, "labelled.dta")
