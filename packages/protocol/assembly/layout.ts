// The module's memory. Pages that are never touched cost nothing.

/** Sixteen tables of 256 checksums. */
export const CRC_TABLES: usize = 0;
/** 8,192 positions of 16 bits. */
export const MATCH_TABLE: usize = 16 << 10;
/** The bytes that are left after folding. */
export const CRC_TAIL: usize = 32 << 10;
/** Where the caller puts its bytes. The 4 KiB before it stay zero, for the CRC to fold in. */
export const INPUT: usize = 40 << 10;
/** After LZ4's largest block, and slack for reads of a whole word. */
export const OUTPUT: usize = INPUT + (4 << 20) + 64;
