// The driver has no option for how values are decoded, so this uses its internals. It changes only
// our own connections, and so no other user of the driver in the same program.
import type { Session } from "neo4j-driver";
import { connectionOf } from "./internals.ts";
import { type Structure, timeOfStructure } from "./times.ts";

/** Has the connection of a session that has begun a statement give times as our own values. */
export async function decodeTimesOurselves(session: Session): Promise<void> {
  const protocol = (await connectionOf(session))?.protocol();
  if (!protocol || Object.hasOwn(protocol, "unpack")) return;
  const unpacker = protocol.unpacker();
  const { fromStructure } = protocol.transformer;
  const decode = (structure: Structure): unknown =>
    timeOfStructure(structure) ?? fromStructure(structure);
  protocol.unpack = (message) => unpacker.unpack(message, decode);
}
