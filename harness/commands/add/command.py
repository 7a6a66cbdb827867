"""The command ``add``."""

from harness.commands.declaration import Command

ADD = Command(
    name="add",
    description="Write a cohort's or a signature's YAML from the files that you have.",
    examples=(
        "add expression=tpm.csv clinical=patients.xlsx id=ours cancer=breast",
        "add geo=GSE2549 cancer=mesothelioma",
        "add table=table_s2.xlsx cancer=breast trained_on=GSE2034",
        "add gmt=sets.gmt up=risk trained_on=unknown",
        "add scores=predictions.csv cancer=breast trained_on=GSE2034",
        "add formula='0.12 * CDH2 - 0.59 * KRT19' id=two_genes trained_on=TCGA-ESCA",
    ),
    python_example='harness.add(expression="tpm.csv", clinical="patients.xlsx", id="ours")',
    returns="list[Added]: Each new file, with the evidence for it. Where the files leave a doubt "
    "nothing is written, and the InputError has questions.",
    prints_as_it_works=True,
    # A workspace's usual cancer or endpoint says nothing about a new file.
    config_name="none",
    analysis="analysis:add_entries",
    summary="summary:add",
)
