// A graph with one of each defect, beside data that only looks like one. `$n` is the number of shops.

/** The value on the shops with these numbers, and on all others. */
const on = (numbers: number[], bad: string, usual: string) =>
  `CASE WHEN i IN [${numbers}] THEN ${bad} ELSE ${usual} END`;

// Numbers that do not follow the order of loading.
const MIXED = "i * 7919 % 1009";
const OPENED = `date('2015-01-01') + duration({days: ${MIXED}})`;

/** A property of `Shop`, its value on shop `i`, and what is found. A count of `n` is every shop. */
const PROPERTIES: [name: string, value: string, found?: string][] = [
  ["id", "i"],
  ["name", on([101, 121], "'Twin'", "'Shop ' + i"), "same_thing 2"],
  ["city", on([101, 121], "'Town 1'", "'Town ' + i % 40")],
  [
    "serial",
    `${on([3, 4], "'S-0'", on([5, 6], "'N/A'", "'S-' + i"))}`,
    "duplicates 2, placeholder 2",
  ],
  [
    "latitude",
    on([7], "441.5", on([8], "0.0", `40 + ${MIXED} / 100.0`)),
    "impossible_value 1, default_value 1",
  ],
  ["longitude", on([8], "0.0", `-5 + ${MIXED} / 97.0`)],
  [
    "price",
    on([9], "-4.5", on([10], "0.0 / 0.0", `1 + ${MIXED} / 3.0`)),
    "impossible_value 1, placeholder 1",
  ],
  ["staff", on([11, 12, 13], "9999", `1 + ${MIXED} % 60`), "default_value 3"],
  ["floor_space", on([14], "90000000", `50 + ${MIXED} % 200`), "far_out 1"],
  ["visits", `toInteger(1000000.0 / (1 + ${MIXED}) ^ 1.5)`],
  ["change", `${MIXED} % 21 - 10`],
  ["opened", OPENED],
  [
    "closed",
    on([15, 16], "date('2014-12-01')", `${OPENED} + duration('P90D')`),
    "end_before_start 2",
  ],
  [
    "audited",
    on(
      [17, 18],
      "datetime('1970-01-01T00:00Z')",
      `datetime('2020-01-01T00:00Z') + duration({hours: ${MIXED}})`,
    ),
    "default_value 2",
  ],
  [
    "created",
    on([19], "'2090-05-05'", "'2001-03-1' + i % 10"),
    "impossible_value 1, date_as_text n",
  ],
  [
    "licensed",
    on(
      [20, 21, 22, 23, 24, 25],
      "date('1970-01-01')",
      `date('1950-01-02') + duration({days: i * 7919 % 8500 * 2 + 1})`,
    ),
    "default_value 6",
  ],
  [
    "rent",
    on([26], "'99999'", on([27], "'ask'", `toString(100 + ${MIXED} % 300) + '.5'`)),
    "default_value 1, number_as_text n, odd_shape 1",
  ],
  [
    "owner",
    on([28], "'ZÃ¼rich AG'", on([29], "'Caf\\ufffd'", on([30], "'A &amp; B'", "'Owner ' + i"))),
    "garbled_text 2, garbled_text 1",
  ],
  [
    "story",
    on(
      [31],
      "reduce(s = '', k IN range(1, 60) | s + CASE k WHEN 30 THEN 'Ã©' ELSE 'Words. ' END)",
      "reduce(s = 'São ', k IN range(1, 60) | s + 'Words. ')",
    ),
    "garbled_text 1",
  ],
  ["brands", on([32, 33], `"['a', 'b']"`, "'Brand ' + i % 7"), "list_as_text 2"],
  [
    "genres",
    "['Art', 'Food', 'Toys'][i % 3] + CASE i % 2 WHEN 0 THEN '|' + ['Food', 'Toys', 'Art'][i % 3] ELSE '' END",
    "list_as_text half",
  ],
  [
    "chain",
    on([34], `'"North"'`, on([35], "'North '", on([36], "'NORTH'", "['North', 'South'][i % 2]"))),
    "quoted_text 1, whitespace 1, case_variants 1",
  ],
  ["tags", on([37, 38], "['new', 'None']", "['new', 'NAN']"), "list_items 2"],
  ["colours", on([39], "['red', ' blue']", on([40], "['']", "['red']")), "list_items 2"],
  ["rank", on([41], "'3'", "i % 9"), "mixed_types 1"],
  ["manager", on([42, 43], "null", "'Manager ' + i % 30")],
  ["deputy", on([42, 43], "null", "'Deputy ' + i % 30"), "missing 2"],
  ["maneger", on([42], "'Manager 1'", "null"), "stray_property 1"],
  ["Rank", on([44], "1", "null"), "name_variants 1"],
  ["`\ufeffsize`", "i % 3", "invisible_name n"],
  [
    "airport",
    on(
      [45],
      "';;'",
      on(
        [46],
        "'NAN'",
        on(
          [47],
          "'NAT'",
          "['A', 'B', 'C', '7', 'E'][i % 5] + ['XY', 'Z1', 'QR', 'ST', 'UV', 'WX', 'KL'][i % 7]",
        ),
      ),
    ),
    "odd_shape 1",
  ],
  ["van", on([48, 49], "'911'", "['Golf', 'Polo', 'Transit'][i % 3]")],
  ["area_code", on([50], "'A-9'", "'A-' + i % 20")],
  ["team_id", "i % 25"],
  ["team_name", on([51], "'Team 7'", "'Team ' + i % 25"), "disagreement 1"],
  [
    "aisles",
    `CASE WHEN i % 25 = 0 THEN 9999 ELSE 10000 + 20 * (${MIXED}) - 9990 END`,
    "default_value 4%",
  ],
  [
    "logo",
    "CASE WHEN i % 25 = 1 THEN 'blank.png' ELSE 'logo' + i + '.png' END",
    "default_value 4%",
  ],
  ["altitude", on([52], "-800", `500 + ${MIXED}`), "far_out 1"],
  ["tilt", on([53], "9.5", `(${MIXED} - 500) / 1000.0`), "far_out 1"],
  ["upc", `9500 + ${MIXED}`, "code_as_number n"],
  [
    "district",
    on([54], "'St Paul'", on([55], "'Sao Tome'", "['St. Paul', 'São Tomé', 'A-', 'A'][i % 4]")),
    "spelling_variants 2",
  ],
  [
    "round",
    "CASE WHEN i % 25 = 0 THEN 'finals' ELSE ['final', 'heat'][i % 2] END",
    "spelling_variants 4%",
  ],
  ["is_open", "['true', 'false'][i % 2]", "boolean_as_text n"],
  ["fascia", on([56], "'Neon  sign'", "['Paint', 'Glass'][i % 2]"), "whitespace 1"],
  ["flooring", on([57], "'Concrette'", "['Concrete', 'Timber'][i % 2]"), "spelling_variants 1"],
  ["site", on([58], "'Corner.org'", "['a', 'b-', 'c.d'][i % 3] + i + '.org'"), "odd_form 1"],
  ["goods", on([59], "['tea', 'jam', 'tea']", "['tea', 'jam']"), "repeated_items 1"],
  ["embedding", "[i / 2.0, 0.0]"],
];

/** The statements that load it. */
export const FLAWED: string[] = [
  `UNWIND range(0, 19) AS k
  CREATE (:Postcode {id: k + 500})-[:LIES_IN]->(:Area {
    code: 'A-' + k, region: CASE k WHEN 3 THEN 'Far west ' ELSE 'Region ' + k END})`,
  `UNWIND range(1, $n) AS i
  MATCH (p:Postcode {id: i % 20 + 500})-[:LIES_IN]->(a)
  CREATE (s:Shop {${
    PROPERTIES.map(([name, value]) => `${name}: ${value}`).join()
  }, region: a.region})
  CREATE (s)-[:IN_AREA]->(a), (s)-[:HAS]->(p)`,
  `MATCH (s:Shop {id: 60})-[old:HAS]->(), (p:Postcode {id: 505}) DELETE old CREATE (s)-[:HAS]->(p)`,
  `MATCH (s:Shop {id: 61}), (p:Postcode {id: 505}) CREATE (s)-[:HAS]->(p)`,
  `MATCH (s:Shop {id: 62})-[old:HAS]->() DELETE old`,
  `MATCH (s:Shop) WITH s ORDER BY s.id WITH collect(s) AS shops
  UNWIND range(0, 299) AS i
  WITH i, shops[i % 100] AS a, shops[CASE i WHEN 9 THEN 9 ELSE 100 + i * 7 % 199 END] AS b
  CREATE (a)-[:SUPPLIES {supplier_id: CASE i WHEN 20 THEN 777 ELSE a.id END}]->(b)`,
  `UNWIND range(1, 60) AS i
  CREATE (t:Item {id: i, maker: CASE WHEN i < 3 THEN 'NULL' ELSE 'Maker ' + i END})
  FOREACH (_ IN CASE WHEN i % 2 = 0 THEN [1] ELSE [] END | SET t:Tool, t.grip = 'rubber')
  FOREACH (_ IN CASE WHEN i % 2 = 1 THEN [1] ELSE [] END | SET t:Toy)
  CREATE (box:Box {id: i})
  FOREACH (_ IN CASE i WHEN 5 THEN [] WHEN 6 THEN [1, 2] ELSE [1] END | CREATE (box)-[:HOLDS]->(t))
  FOREACH (_ IN CASE i WHEN 5 THEN [1] ELSE [] END | CREATE (t)-[:HOLDS]->(box))`,
  "CREATE (), ({left: 'behind'})",
];

/** What a scan of it must find, as `kind place count`. */
export function flawsOf(shops: number): string[] {
  const ofProperties = PROPERTIES.flatMap(([name, , found]) =>
    found?.split(", ").map((it) =>
      it.replace(/ n$/, ` ${shops}`).replace(/ half$/, ` ${shops / 2}`)
        .replace(/ 4%$/, ` ${shops / 25}`)
        .replace(" ", ` Shop.${name.replaceAll("`", "")} `)
    ) ?? []
  );
  return [
    ...ofProperties,
    "whitespace Area.region 1",
    "disagreement IN_AREA 1",
    "disagreement Shop 1",
    "extra_rels Shop 1",
    "orphans Shop 1",
    "self_loops SUPPLIES 1",
    "disagreement SUPPLIES.supplier_id 1",
    "placeholder Item.maker 2",
    "duplicate_rels HOLDS 2",
    "reversed_rels HOLDS 1",
    "unlabelled undefined 2",
  ].sort();
}
