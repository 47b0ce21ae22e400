import type { Measurement } from "./measure.ts";
import type { Row } from "./row.ts";

const COLUMNS = ["Row", "Nodes", "graphcheck", "Peak memory", "GraphCheck", "Ratio", "Goal"];
const widthOf = (column: number): number => column === 0 ? 16 : 11;

function line([name, ...figures]: string[]): string {
  const cells = figures.map((figure, i) => figure.padStart(widthOf(i + 1)));
  return `| ${[name.padEnd(widthOf(0)), ...cells].join(" | ")} |`;
}

/** The first two lines of a Markdown table. */
export const HEADING: string = [COLUMNS, COLUMNS.map((_, i) => "-".repeat(widthOf(i)))]
  .map(line).join("\n");

/** A row's line in that table, followed by the reasons if it has no figures. */
export function tableLine(
  { name, graph, goal }: Row,
  { seconds: [ours, theirs], megabytes, problems }: Measurement,
): string {
  const figure = (value: number | undefined, digits: number, unit: string): string =>
    value ? value.toFixed(digits) + unit : "";
  const cells = [
    name,
    graph.nodes.toLocaleString("en"),
    problems.length > 0 ? "refused" : figure(ours, 3, " s"),
    figure(megabytes, 0, " MB"),
    figure(theirs, 3, " s"),
    figure(theirs / ours, 1, "x"),
    figure(goal, 0, "x"),
  ];
  return [line(cells), ...problems.map((problem) => `    ${problem}`)].join("\n");
}
