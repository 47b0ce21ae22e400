import config from "../deno.json" with { type: "json" };

/** The version of this package. */
export const VERSION: string = config.version;

/** The version of the Neo4j driver in it. */
export const DRIVER_VERSION: string = config.imports["neo4j-driver"].split("@")[1];
