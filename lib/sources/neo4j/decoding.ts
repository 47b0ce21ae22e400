// The driver has no option for how values are decoded, so this uses its internals. It changes only
// our own connections, and so no other user of the driver in the same program.
import type { Session } from "neo4j-driver";
import { connectionOf, type Message } from "./internals.ts";
import { type Structure, timeOfStructure } from "./times.ts";

// The first byte of a value in Bolt's PackStream. A tiny value has its size in the low four bits.
const TINY_STRING = 0x80;
const TINY_LIST = 0x90;
const FLOAT = 0xc1;
const INT_16 = 0xc9;
const INT_32 = 0xca;
const TINY_SIZE = 0x0f;

const FIRST_NON_ASCII = 0x80;

/** Takes over the slow parts of decoding, on the connection of a session that has begun a statement. */
export async function decodeOurselves(session: Session): Promise<void> {
  const protocol = (await connectionOf(session))?.protocol();
  if (!protocol || Object.hasOwn(protocol, "unpack")) return;
  const unpacker = protocol.unpacker();
  const { fromStructure } = protocol.transformer;
  const hydrate = (structure: Structure): unknown =>
    timeOfStructure(structure) ?? fromStructure(structure);
  // The driver tests each value for one type after another. The commonest are read here.
  const unpackAny = Object.getPrototypeOf(unpacker).unpack.bind(unpacker);
  unpacker.unpack = (message, decode) => readScalar(message) ?? unpackAny(message, decode);
  protocol.unpack = (message) => unpacker.unpack(message, hydrate);
}

/** Reads a float, an integer of up to 32 bits or a short ASCII text. It leaves any other value. */
function readScalar(message: Message): bigint | number | string | undefined {
  // A message that came in several pieces has no single buffer.
  const { _buffer: bytes, position } = message;
  if (!bytes) return undefined;
  const marker = bytes[position];
  const start = position + 1;
  if (marker < TINY_STRING) {
    message.position = start;
    return BigInt(marker);
  }
  if (marker < TINY_LIST) {
    const end = start + (marker & TINY_SIZE);
    let text = "";
    for (let at = start; at < end; at++) {
      if (bytes[at] >= FIRST_NON_ASCII) return undefined;
      text += String.fromCharCode(bytes[at]);
    }
    message.position = end;
    return text;
  }
  switch (marker) {
    case FLOAT:
      message.position = start + 8;
      return bytes.readDoubleBE(start);
    case INT_16:
      message.position = start + 2;
      return BigInt(bytes.readInt16BE(start));
    case INT_32:
      message.position = start + 4;
      return BigInt(bytes.readInt32BE(start));
  }
}
