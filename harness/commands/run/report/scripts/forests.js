// The leaderboard, the comparison, and the drawing of any forest plot from rows that Python made.

const { data, table, rows } = Report;
const { sweep, cellAt, cohortOf, metricsOf, select, widget, chartPlace, show, sayInstead } = Sweep;
const { marksKey, marked, shownOf, openCell } = Sweep;
const [PAGE, MOST_POINTS] = [25, 1500];

/** The values with only the first `count` headings. An empty one at an offset would take room. */
function withColumns(values, count) {
  const cleared = [0, 1, 2, 3, 4].slice(count).flatMap((at) => [[`heading${at}`, ""], [`offset${at}`, 0]]);
  return { ...values, ...Object.fromEntries(cleared) };
}

function showForest(place, values, lines, where, title, onClick) {
  const left = 8 + Math.max(...lines.map(({ label, minor }) => Sweep.textWidth([label]) + 14 * Boolean(minor)));
  lines = lines.map((line, position) => ({ ...line, position, indent: 14 * Boolean(line.minor) - left }));
  const ticks = values.ticks && Sweep.ratioTicks(lines.flatMap(({ low, estimate, high }) => [low, estimate, high]));
  const key = marksKey(lines.map(({ marks }) => marks));
  const narrowest = values.narrowest - values.left + left; // Python allowed for every row's label
  return show(place, values.layout, { ...values, ticks, narrowest, rows: lines }, where, [...title, key], onClick);
}

/** A signature's line for each cohort, as `_cohort_rows` in forests.py. */
function cohortLines(cells, signature, { cohorts, full }) {
  const pooled = full ? cells.pooled_full_coverage : cells.pooled;
  return cohorts.flatMap((cohort) => {
    const at = cellAt(signature, cohort);
    return rows(cells, (row) => row === at && !Number.isNaN(cells.estimate[at])).map((cell) => ({
      signature, cohort, label: marked(cohortOf(cohort).name, cell.marks), marks: cell.marks,
      estimate: cell.estimate, low: cell.ci_low, high: cell.ci_high, minor: true, hollow: cell.trained,
      text0: cell.interval, text1: pooled[at] ? "" : "left out",
    }));
  });
}

const metric = select("Metric", metricsOf("hr", "c", "auc", "other"), "c_index");
const [leaders, rivals] = ["leaders", "rivals"].map(chartPlace);
const opened = new Set(sweep.signatures.length === 1 ? [sweep.signatures[0].id] : []);

const refresh = widget("leaders", [metric], [leaders], async (choice, page) => {
  const [held, cells] = [await table(`rows:leaders:${metric.value}`), await table(`cells:${metric.value}`)];
  const viewed = (view) => rows(held, (at) => held.pool[at] === choice.at && held.view[at] === view);
  const [all, found] = [viewed(choice.full ? "full" : "all"), new Set(choice.found.map(({ signature }) => signature))];
  const wanted = all.filter(({ signature }) => found.has(signature));
  const onPage = page(wanted, PAGE);
  if (!onPage.length) return sayInstead(leaders);
  const heads = all.filter((head) => onPage.includes(head) || head.highlight || (head.pinned && !choice.searching));
  const summaries = opened.size && !choice.full ? viewed("within") : [];
  const lines = heads.flatMap(({ signature, label, ...head }) => {
    const line = { ...head, signature, label: `${opened.has(signature) ? "▾" : "▸"} ${label}` };
    if (!opened.has(signature)) return [line];
    return [line, ...cohortLines(cells, signature, choice), ...summaries.filter((each) => each.signature === signature)];
  });
  const values = data(`leaders:${metric.value}`);
  const title = `${choice.full ? "Ranks on cells with all their genes" : "Leaderboard"}: ${choice.title}`;
  const heading = [title, shownOf(heads.length, wanted.length)];
  return showForest(leaders, choice.full ? withColumns(values, 3) : values, lines, choice, heading, (line) => {
    if (line.cohort) return openCell(line.signature, line.cohort);
    if (!line.signature || line.minor) return;
    if (!opened.delete(line.signature)) opened.add(line.signature);
    refresh();
  });
});

widget("rivals", [], [rivals], async (choice, page) => {
  const values = data(`comparison:${choice.at}:${choice.shown.some(({ aside }) => aside) ? "all" : "own"}`);
  const scored = choice.shown.filter((each) => each.scored).map(({ signature }) => signature);
  const onPage = new Set(page(values ? scored : [], Math.max(PAGE, Math.floor(MOST_POINTS / (choice.cohorts.length + 1)))));
  if (!onPage.size) return sayInstead(rivals, "No reference or leader has a rival with these choices.");
  const held = await table(`rows:comparison:${choice.at}`);
  const lines = rows(held, (at) => held.highlight[at] || onPage.has(held.signature[at]));
  const cut = shownOf(new Set(lines.map(({ signature }) => signature)).size, values.signatures);
  const title = [values.title.text, cut, ...values.title.subtitle];
  return show(rivals, values.layout, { ...values, rows: lines }, values, title, ({ signature, cohort }) =>
    cohort && openCell(signature, cohort));
});

Sweep.showForest = showForest;
