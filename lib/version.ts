// Literals, because a packed package has no deno.json. A test holds them to it.

/** The version of this package. */
export const VERSION = "0.1.0";

/** The version of the Neo4j driver in it. */
export const DRIVER_VERSION = "6.3.2";
