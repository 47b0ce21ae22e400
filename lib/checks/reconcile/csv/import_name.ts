/** What a column's name says in a file for `neo4j-admin database import`. */
export interface ImportName {
  /** The property, or else the role, as for `:START_ID(Shop)`. */
  name: string;
  /** In lower case, such as `int`, `id` or `label`. */
  type: string;
  isArray: boolean;
  /** The zone of times that name none. */
  timezone?: string;
}

const TYPES = "id|start_id|end_id|label|type|ignore|byte|short|int|long|float|double|boolean|" +
  "char|string|point|date|localtime|time|localdatetime|datetime|duration";

/** Such as `shopId:ID(Shop)`, `tags:string[]` or `at:datetime{timezone:Europe/Paris}`. */
const TYPED = new RegExp(String.raw`^(.*?):(${TYPES})(\[\])?(?:\([^()]*\))?(\{[^{}]*\})?$`, "i");

/** Reads a column's name, or gives undefined if it declares no type. */
export function importName(heading: string): ImportName | undefined {
  const parts = TYPED.exec(heading);
  if (!parts) return undefined;
  const [, property, written, brackets, options = ""] = parts;
  const type = written.toLowerCase();
  return {
    name: property || type,
    type,
    isArray: brackets !== undefined || type === "label",
    timezone: /timezone\s*:\s*['"]?([^'",}\s]+)/i.exec(options)?.[1],
  };
}
