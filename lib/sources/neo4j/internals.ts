// What we use of the driver beyond its public API.
import type { Buffer } from "node:buffer";
import type { Session } from "neo4j-driver";
import type { Structure } from "./times.ts";

/** One connection to a server. */
export interface DriverConnection {
  run(text: string, params: object, config: object): void;
  close(): Promise<void>;
  protocol(): Protocol;
}

/** The bytes of a message, and how many of them have been read. */
export interface Message {
  _buffer?: Buffer;
  position: number;
}

/** How a connection decodes the messages that it receives. */
interface Protocol {
  unpack(message: Message): unknown;
  unpacker(): { unpack(message: Message, decode: (structure: Structure) => unknown): unknown };
  transformer: { fromStructure(structure: Structure): unknown };
}

interface SessionInternals {
  _readConnectionHolder: { getConnection(): Promise<DriverConnection | null> };
}

/** The connection on which a session runs its statement, or null once that has ended. */
export function connectionOf(session: Session): Promise<DriverConnection | null> {
  return (session as unknown as SessionInternals)._readConnectionHolder.getConnection();
}
