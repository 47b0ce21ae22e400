import { excerptOf } from "../../evidence/excerpt.ts";
import { isSecretSetting } from "../../evidence/holders.ts";
import { type DeclaredKey, Namer, pick } from "../../evidence/naming.ts";
import {
  amongRows,
  forColumns,
  showAmong,
  showMap,
  type ShowOptions,
  showParts,
} from "../../evidence/show.ts";
import { nodes, type Population } from "../../graph/population.ts";
import type { Suite, TableCheck } from "../../project/definitions.ts";
import type { ShownOffender, ShownParts } from "../../results/outcome/offenders.ts";
import type { Relation } from "../../tables/relation.ts";
import { mapValues, type Value, type ValueMap } from "../../values/value.ts";
import type { CheckContext } from "../judgement.ts";

/** An offending row, as far as it was fetched. */
export interface FetchedRow {
  /** By the table's own names for them, the columns that may name it or that waivers ask for. */
  columns: ValueMap;
  value: Value;
  /** The column that the value comes from, if it is one. */
  property?: string;
  /** For a check of types, that of the value. */
  type?: string;
}

/** Names and masks a table's rows as a graph's nodes are: by `show`, a key, or a likely column. */
export class RowNamer {
  /** The columns to fetch for it. */
  readonly candidates: string[];
  /** The columns that may say of a row's value that it is a secret, as a setting's name does. */
  readonly settingNames: string[];
  readonly #namer: Namer;
  readonly #population: Population;
  readonly #chosen: string[];
  readonly #show: ShowOptions;

  constructor(check: TableCheck, table: Relation, { suite, show }: CheckContext) {
    const name = table.path.at(-1)!;
    const columns = table.shape.columns.map((it) => it.name);
    const constraints = table.shape.uniqueKeys.map((properties) => (
      { name, type: "UNIQUENESS", kind: "node" as const, labelsOrTypes: [name], properties }
    ));
    const catalog = {
      nodes: 0,
      relationships: 0,
      labels: [],
      types: [],
      propertyKeys: columns,
      constraints,
    };
    this.#population = nodes(name);
    this.#namer = new Namer(catalog, declaredKeys(suite, check, table, this.#population));
    this.#chosen = (check.show ?? []).map((it) => table.column(it).name);
    this.candidates = [...new Set([...this.#chosen, ...this.#namer.candidates])];
    this.settingNames = columns.filter((it) => columns.some((value) => namesSetting(it, value)));
    this.#show = { ...forColumns(show, columns), owners: [name] };
  }

  /** A row's key as it is stored, unmasked. It is for matching, and must never be shown. */
  keyOf({ columns }: FetchedRow): ValueMap {
    const present = Object.fromEntries(
      Object.entries(pick(columns, this.candidates)).filter(([, value]) => value !== null),
    );
    const names = this.#chosen.some((name) => Object.hasOwn(present, name))
      ? this.#chosen
      : this.#namer.keyNames([this.#population], present, this.#show);
    return pick(columns, names);
  }

  /** A function that shows one of these rows, masked as is right among them all. */
  showerOf(rows: FetchedRow[]): (row: FetchedRow) => Omit<ShownOffender, "id"> {
    const among = rows.map(({ columns, value, property = "" }) => ({
      ...columns,
      [property]: value,
    }));
    const options = amongRows(this.#show, among);
    return (row) => ({
      ...showParts({
        key: (it) => showMap(mapValues(this.keyOf(row), excerptOf), it),
        value: (it) => showAmong(row.columns, row.value, row.property ?? "", it),
      }, options),
      ...row.type !== undefined && { type: row.type },
    });
  }

  /** The key of a waiver, masked as that of a row would be. */
  showKey(key: ValueMap): ShownParts["key"] {
    return showMap(key, this.#show);
  }
}

/** Whether what a row has in one column can make a secret of what it has in another. */
export function namesSetting(column: string, valueColumn: string): boolean {
  return isSecretSetting({ [column]: "password" }, valueColumn);
}

// The keys that the suite's other checks assert of the same table.
function declaredKeys(
  { checks }: Suite,
  own: TableCheck,
  table: Relation,
  population: Population,
): DeclaredKey[] {
  return checks.flatMap((check) => {
    const isAlike = check.kind === "table" && check.table === own.table &&
      check.profile === own.profile;
    const key = isAlike ? check.rule.key?.(check.options) : undefined;
    const columns = key?.map((name) => table.find(name)?.name);
    return columns?.every((name) => name !== undefined)
      ? [{ population, properties: columns }]
      : [];
  });
}
