import { AREA_BYTES, wasm } from '../wasm/module.ts';
import { type Allocate, BoundedOutput, OutputLimitError } from './codec.ts';

/** Lets a batch's blocks gather in the module's output area, so that they leave it in one copy. */
export class WasmOutput extends BoundedOutput {
  #gathered = 0;
  #hasPieces = false;

  /** Where in the output area a block of at most `bytes` may go. */
  reserve(bytes: number): number {
    if (this.#gathered + bytes > AREA_BYTES) this.#flush();
    return this.#gathered;
  }

  /** The block has been written there. */
  advance(bytes: number): void {
    if (bytes > this.room) throw new OutputLimitError();
    this.room -= bytes;
    this.#gathered += bytes;
  }

  override add(piece: Uint8Array): void {
    this.#flush();
    this.#hasPieces = true;
    super.add(piece);
  }

  override join(allocate?: Allocate): Buffer {
    if (allocate && !this.#hasPieces) {
      const output = allocate(this.#gathered);
      wasm().output.copy(output);
      return output;
    }
    this.#flush();
    return super.join();
  }

  #flush(): void {
    if (this.#gathered === 0) return;
    this.#hasPieces = true;
    this.room += this.#gathered;
    super.add(Buffer.from(wasm().output.subarray(0, this.#gathered)));
    this.#gathered = 0;
  }
}
