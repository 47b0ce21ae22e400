/**
 * The kinds of finding, worst first: those that make a query's answer wrong, then those that hide
 * data from a query, then untidiness.
 */
export const FINDING_KINDS = [
  "duplicates",
  "duplicate_rels",
  "reversed_rels",
  "impossible_value",
  "end_before_start",
  "disagreement",
  "default_value",
  "mixed_types",
  "garbled_text",
  "invisible_name",
  "name_variants",
  "unlabelled",
  "no_provenance",
  "bad_embedding",
  "same_thing",
  "odd_shape",
  "extra_rels",
  "self_loops",
  "placeholder",
  "list_items",
  "number_as_text",
  "date_as_text",
  "boolean_as_text",
  "code_as_number",
  "list_as_text",
  "quoted_text",
  "far_out",
  "orphans",
  "missing",
  "case_variants",
  "spelling_variants",
  "odd_form",
  "repeated_items",
  "whitespace",
  "stray_property",
  "rare_names",
  "personal_data",
] as const;

/** A kind of finding. */
export type FindingKind = typeof FINDING_KINDS[number];

/** The kinds that rest only on what most members do, to which there may be rightful exceptions. */
export const BY_HABIT: ReadonlySet<FindingKind> = new Set([
  "disagreement",
  "same_thing",
  "odd_shape",
  "extra_rels",
  "self_loops",
  "far_out",
  "orphans",
  "missing",
  "spelling_variants",
  "odd_form",
  "repeated_items",
  "stray_property",
  "personal_data",
]);
