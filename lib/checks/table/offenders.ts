// Reads the offending rows of a table: to apply waivers, to name the first few, or to list all.

import { excerptOf } from "../../evidence/excerpt.ts";
import type { Waiver } from "../../project/definitions.ts";
import type { CommonValue } from "../../results/outcome/common_values.ts";
import type { WaiverCounts } from "../../results/outcome/measured.ts";
import type { ShownOffender } from "../../results/outcome/offenders.ts";
import {
  headRowsFor,
  selectFrom,
  type Selection,
  type TableOffenders,
} from "../../tables/offenders.ts";
import { every, rawSql, type Sql, sql } from "../../tables/sql.ts";
import { byCodePoint, valueKey } from "../../values/compare.ts";
import { rowToMap, type Value } from "../../values/value.ts";
import type { CheckContext } from "../judgement.ts";
import type { OffenderSink } from "../listing.ts";
import { countCommonValues } from "./common_values.ts";
import type { MeasuredTable } from "./measure.ts";
import { type FetchedRow, RowNamer } from "./row_namer.ts";
import { TableWaivers } from "./waivers.ts";

/** How many streamed offenders are shown together. A barcode is told from a card by the others. */
const BATCH = 100;

/** Up to this many offenders are all read when waivers apply, so that one query settles the count. */
const READ_WHOLE = 1000;

/** Some offenders, and what waivers have left of them. */
interface Remaining {
  offenders: TableOffenders;
  count: number;
  /** The first of them, if they have been read already. */
  rows?: FetchedRow[];
}

/** The offenders of one check on a table. */
export class OffendingTableRows {
  readonly #namer: RowNamer;
  readonly #waivers: TableWaivers;
  readonly #columns: string[];
  readonly #cap: number;
  #remaining: Remaining[] = [];

  constructor(private readonly measured: MeasuredTable, private readonly context: CheckContext) {
    const { check, table: { rows: { relation } } } = measured;
    this.#namer = new RowNamer(check, relation, context);
    this.#waivers = new TableWaivers(check.waive, relation, context.now);
    const { candidates, settingNames } = this.#namer;
    this.#columns = [...new Set([...candidates, ...settingNames, ...this.#waivers.columns])];
    this.#cap = context.session.settings.evidenceCap;
  }

  /** Applies the check's own waivers and then those of the waiver file. Returns how many remain. */
  async applyWaivers(): Promise<number> {
    for (const offenders of this.measured.found.offenders) {
      this.#remaining.push(await this.#unwaived(offenders));
    }
    return this.#remaining.reduce((sum, { count }) => sum + count, 0);
  }

  /** What became of each of the check's own waivers. */
  waiverCounts(): Partial<WaiverCounts> {
    return this.#waivers.tally.measured(({ key }: Waiver) => this.#namer.showKey(key));
  }

  /** The first offenders that `applyWaivers` has left, up to the cap, in the order of their keys. */
  async first(): Promise<ShownOffender[]> {
    let room = this.#cap;
    const lists = this.#remaining.map((remaining) => {
      const wanted = Math.min(room, remaining.count);
      room -= wanted;
      return this.#firstOf(remaining, wanted);
    });
    const rows = (await Promise.all(lists)).flatMap((it) => this.#sorted(it));
    const show = this.#namer.showerOf(rows);
    return rows.map((row, at) => ({ id: `row:${at + 1}`, ...show(row) }));
  }

  /** Their commonest values, if the database can count them: the client applies the waivers. */
  async commonValues(): Promise<CommonValue[] | undefined> {
    const [only, ...others] = this.#remaining.filter(({ count }) => count > 0);
    if (others.length > 0 || only.count !== only.offenders.count) return undefined;
    const { table: { rows }, found: { population } } = this.measured;
    if (population > (rows.relation.dialect.maxRowsToRecount ?? Infinity)) return undefined;
    return await countCommonValues(rows, only.offenders, this.#namer);
  }

  /** Gives `sink` every offender that the check's own waivers do not excuse, and keeps only a batch. */
  async listAll(sink: OffenderSink): Promise<void> {
    let batch: FetchedRow[] = [];
    let listed = 0;
    const flush = (): void => {
      const rows = batch;
      batch = [];
      let shower: ReturnType<RowNamer["showerOf"]> | undefined;
      for (const row of rows) {
        const id = `row:${++listed}`;
        const show = (): ShownOffender => ({ id, ...(shower ??= this.#namer.showerOf(rows))(row) });
        sink({ key: this.#namer.keyOf(row), show });
      }
    };
    for (const offenders of this.measured.found.offenders.filter(({ count }) => count > 0)) {
      await this.#read(offenders, offenders.all, (row) => {
        if (!this.#waivers.matches(row.columns) && batch.push(row) >= BATCH) flush();
      });
    }
    flush();
  }

  /** For each kind of offender, the query that lists them, waived or not. */
  plainQueries(): Sql[] {
    return this.measured.found.offenders.map((offenders) => {
      const cells = new Map(this.#cellsOf(offenders).map((it) => [it.key(), it]));
      return selectFrom([...cells.values()], offenders.all);
    });
  }

  async #unwaived(offenders: TableOffenders): Promise<Remaining> {
    const { recorded } = this.context;
    const { count, all } = offenders;
    const waivers = this.#waivers;
    if (count === 0 || !(recorded || waivers.isActive)) return { offenders, count };
    if (!recorded && count > READ_WHOLE) {
      let waived = 0;
      const candidates = { ...all, filter: every(all.filter, waivers.mayMatch()) };
      await this.#read(offenders, candidates, ({ columns }) => {
        if (waivers.excuses(columns)) waived++;
      });
      return { offenders, count: Math.max(0, count - waived) };
    }
    const left = { offenders, count: 0, rows: [] as FetchedRow[] };
    await this.#read(offenders, all, (row) => {
      if (waivers.excuses(row.columns) || recorded?.excuses(this.#namer.keyOf(row))) return;
      if (++left.count <= this.#cap) left.rows.push(row);
    });
    return left;
  }

  async #firstOf({ offenders, count, rows }: Remaining, wanted: number): Promise<FetchedRow[]> {
    if (rows || wanted === 0) return (rows ?? []).slice(0, wanted);
    const waived = offenders.count - count;
    const selection = waived === 0 ? offenders.first ?? offenders.all : offenders.all;
    const { rows: table } = this.measured.table;
    // With more offenders than that, a query of their own soon has enough and stops.
    if (offenders.count <= this.#cap && selection.from === table.relation.from) {
      const cells = this.#cellsOf(offenders);
      const few = await table.few({ cells, filter: selection.filter, count });
      return few.slice(0, wanted).map((row) => this.#fetched(offenders, row));
    }
    const inHead = waived === 0 ? await this.#inHead(offenders, wanted) : [];
    if (inHead.length === wanted) return inHead;
    const found: FetchedRow[] = [];
    await this.#read(offenders, selection, (row) => {
      if (found.length < wanted && !this.#waivers.matches(row.columns)) found.push(row);
    }, wanted + waived);
    return found;
  }

  // The pass has told how common they are. If they cluster further on, too few come back.
  async #inHead(offenders: TableOffenders, wanted: number): Promise<FetchedRow[]> {
    const { table: { rows, filtered }, found: { population } } = this.measured;
    const { all, count } = offenders;
    const headRows = headRowsFor(rows.relation, wanted, { count, population });
    if (headRows === undefined || filtered || all.from !== rows.relation.from) return [];
    const cells = this.#cellsOf(offenders);
    const few = await rows.few({ cells, filter: all.filter, count: wanted, headRows });
    return few.slice(0, wanted).map((row) => this.#fetched(offenders, row));
  }

  #read(
    offenders: TableOffenders,
    selection: Selection,
    sink: (row: FetchedRow) => void,
    limit?: number,
  ): Promise<void> {
    const query = selectFrom(this.#cellsOf(offenders), selection);
    const limited = limit === undefined ? query : sql`${query}\nLIMIT ${rawSql(limit)}`;
    return this.measured.table.rows.stream(
      limited,
      (cells) => sink(this.#fetched(offenders, cells)),
    );
  }

  #fetched({ value }: TableOffenders, cells: Value[]): FetchedRow {
    const own = cells.slice(this.#columns.length);
    return {
      columns: rowToMap(this.#columns, cells),
      // A value may be many megabytes, so only its start is kept.
      value: excerptOf(value.of(own)),
      property: value.property,
      type: value.typeOf?.(own),
    };
  }

  #cellsOf({ value }: TableOffenders): Sql[] {
    const { relation } = this.measured.table.rows;
    return [...this.#columns.map((name) => relation.selected(name)), ...value.cells];
  }

  // A database gives rows in any order, and a report should not change when the data has not.
  #sorted(rows: FetchedRow[]): FetchedRow[] {
    const keyed = rows.map((row) => ({ row, key: Object.values(this.#namer.keyOf(row)) }));
    return keyed.sort((a, b) => byKey(a.key, b.key)).map(({ row }) => row);
  }
}

function byKey(a: Value[], b: Value[]): number {
  const [first, second] = [a[0], b[0]];
  const areIntegers = typeof first === "bigint" && typeof second === "bigint";
  return (areIntegers && Number(first - second)) || byCodePoint(valueKey(a), valueKey(b));
}
