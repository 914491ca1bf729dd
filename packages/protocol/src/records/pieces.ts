/**
 * The most that a record keeps alive beside its own bytes. Smaller pieces cost more CPU, and larger ones would come from
 * fresh pages of the operating system instead of the allocator's heap.
 */
const PIECE_BYTES = 64 * 1024;

export const NO_PIECE: Buffer = /* @__PURE__ */ Buffer.alloc(0);

let markAsUntransferable: ((memory: ArrayBufferLike) => void) | undefined;

/** Copies the record of `recordBytes` at `start`, and what follows it, into memory that records may view for ever. */
export function copyPiece(records: Buffer, start: number, recordBytes: number): Buffer {
  // A record that a piece cuts is copied twice, so guess that the next ones are of the same size.
  const guess = Math.max(1, Math.floor(PIECE_BYTES / recordBytes)) * recordBytes;
  const rest = records.length - start;
  const piece = Buffer.allocUnsafe(rest <= PIECE_BYTES ? rest : Math.min(guess, rest));
  records.copy(piece, 0, start);
  // Several records share a piece, so a transfer to a worker would empty the others. Node guards its own pool likewise.
  markAsUntransferable ??= process.getBuiltinModule('node:worker_threads').markAsUntransferable;
  markAsUntransferable(piece.buffer);
  return piece;
}
